//go:build unix

package main

import (
	"bufio"
	"crypto/ed25519"
	"encoding/json"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/ssh"
)

// server is `tmge serve` on a loopback port, with the organiser's home.
type server struct {
	*home
	cmd     *exec.Cmd
	address string
	// announced is what it printed on starting.
	announced string
}

func (h *home) serve(args ...string) *server {
	h.t.Helper()
	s := &server{home: h, cmd: h.command(h.serverProgram, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)}
	log, err := os.Create(filepath.Join(h.dir, "serve.log"))
	h.ok(err)
	defer log.Close()
	s.cmd.Stderr = log
	out, err := s.cmd.StdoutPipe()
	h.ok(err)
	h.ok(s.cmd.Start())
	h.t.Cleanup(s.kill)
	for lines := bufio.NewScanner(out); !strings.Contains(s.announced, "Ctrl-C"); s.announced += lines.Text() + "\n" {
		if !lines.Scan() {
			h.t.Fatalf("the server did not start:\n%s", s.log())
		}
	}
	first, _, _ := strings.Cut(s.announced, "\n")
	s.address = strings.TrimPrefix(first, "Listening on ")
	return s
}

func (s *server) kill() {
	s.cmd.Process.Kill()
	s.cmd.Wait()
}

func (s *server) log() string { return readFile(s.t, filepath.Join(s.dir, "serve.log")) }

// computer is someone's key, with which they run the real ssh program away from the user's own settings.
type computer struct {
	*server
	key        ssh.Signer
	keyFile    string
	sshOptions []string
}

func (s *server) computer() *computer {
	_, private, err := ed25519.GenerateKey(nil)
	s.ok(err)
	block, err := ssh.MarshalPrivateKey(private, "")
	s.ok(err)
	c := &computer{server: s, keyFile: filepath.Join(s.t.TempDir(), "key")}
	s.ok(os.WriteFile(c.keyFile, pem.EncodeToMemory(block), 0o600))
	c.key, err = ssh.NewSignerFromKey(private)
	s.ok(err)
	return c
}

func (s *server) member(name string) *computer {
	c := s.computer()
	s.tmge(string(ssh.MarshalAuthorizedKey(c.key.PublicKey())), "club", "add", name, "-")
	return c
}

func (s *server) codeIn(invitation string) string {
	var parsed struct{ Code string }
	s.ok(json.Unmarshal([]byte(invitation), &parsed))
	return parsed.Code
}

func (c *computer) sshCommand(user, terminal, line string) *exec.Cmd {
	needs(c.t, "ssh")
	host, port, _ := net.SplitHostPort(c.address)
	args := []string{"-F", os.DevNull, "-i", c.keyFile, "-p", port, terminal}
	// The default key exchange takes the client a tenth of a second.
	for _, option := range append([]string{
		"IdentitiesOnly=yes", "IdentityAgent=none", "KexAlgorithms=curve25519-sha256", "SendEnv=LANG", "StrictHostKeyChecking=accept-new",
		"UserKnownHostsFile=" + filepath.Join(c.dir, "known_hosts"), "GlobalKnownHostsFile=" + os.DevNull,
	}, c.sshOptions...) {
		args = append(args, "-o", option)
	}
	return c.command("ssh", append(args, "--", user+"@"+host, line)...)
}

// sshAs runs a command line without a terminal, under an SSH user name.
func (c *computer) sshAs(user, input, line string) outcome {
	c.t.Helper()
	return c.finish(c.sshCommand(user, "-T", line), input)
}

func (c *computer) ssh(input, line string) outcome {
	c.t.Helper()
	return c.sshAs("anyone", input, line)
}

// sshOnScreen runs a command line in a terminal emulator.
func (c *computer) sshOnScreen(line string) *screen {
	return c.onScreen(c.sshCommand("anyone", "-t", line), false)
}

func (c *computer) dial() *ssh.Client {
	c.t.Helper()
	client, err := ssh.Dial("tcp", c.address, &ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(c.key)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	c.ok(err)
	c.t.Cleanup(func() { client.Close() })
	return client
}

// run is ssh by a Go client, which is quicker where there are many commands.
func (c *computer) run(input, line string) outcome {
	c.t.Helper()
	client := c.dial()
	defer client.Close()
	session, err := client.NewSession()
	c.ok(err)
	var stdout, stderr strings.Builder
	session.Stdin, session.Stdout, session.Stderr = strings.NewReader(input), &stdout, &stderr
	status := 0
	err = session.Run(line)
	if exit, ok := err.(*ssh.ExitError); ok {
		status, err = exit.ExitStatus(), nil
	}
	c.ok(err)
	if all := stdout.String() + stderr.String(); strings.Contains(all, c.dir) {
		c.t.Errorf("%q names a path of the server:\n%s", line, all)
	}
	return outcome{stdout.String(), stderr.String(), status}
}
