package ssh

import (
	"bufio"
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

// rig is a server on loopback whose commands are those of [fakeCommand].
type rig struct {
	t        *testing.T
	register app.Registry
	address  string
	log      lockedText
	// stop stops the server and waits for it.
	stop func()
	// ended gets the first word of each command that has returned.
	ended chan string
}

type lockedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(data)
}

func (l *lockedText) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func newRig(t *testing.T, adjust func(*Config)) *rig {
	t.Parallel()
	r := &rig{t: t, ended: make(chan string, 100)}
	ledger, err := repo.Open(t.Context(), filepath.Join(t.TempDir(), "tmge.db"))
	r.ok(err)
	r.register = app.Registry{Ledger: ledger, Now: time.Now}
	hostKey, _, err := HostKey(ledger.Path())
	r.ok(err)
	listener, address, err := Listen("127.0.0.1:0", "")
	r.ok(err)
	r.address = address
	process := app.Open(app.Config{Ledger: ledger, Clock: play.SystemClock{}, SpareFolder: t.TempDir()})
	process.OpenClub(t.Context(), slog.New(slog.DiscardHandler))
	config := Config{
		WatchKey: process.WatchKey,
		Register: r.register, HostKey: hostKey, Endpoint: app.Endpoint{Address: address}, Limits: DefaultLimits(),
		Log: slog.New(slog.NewTextHandler(&r.log, nil)), Run: r.fakeCommand,
	}
	if adjust != nil {
		adjust(&config)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { Serve(ctx, listener, config) })
	r.stop = func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(func() {
		r.stop()
		process.Close()
		ledger.Close()
	})
	return r
}

// fakeCommand stands in for tmge's commands.
func (r *rig) fakeCommand(ctx context.Context, visit Visit) int {
	defer func() { r.ended <- visit.Args[0] }()
	switch visit.Args[0] {
	case "who":
		fmt.Fprint(visit.Stdout, visit.Key.Player.Name)
	case "env":
		fmt.Fprint(visit.Stdout, visit.Environ)
		fmt.Fprint(visit.Stderr, "a note")
		return 7
	case "cat":
		for lines := bufio.NewScanner(visit.Stdin); lines.Scan(); {
			fmt.Fprintf(visit.Stdout, "read %q\n", lines.Text())
		}
	case "screen":
		keys, remote := visit.Stdin.(*Terminal).Raw()
		go io.Copy(io.Discard, keys)
		for size := remote.Size; ctx.Err() == nil; {
			fmt.Fprint(visit.Stdout, size)
			select {
			case size = <-remote.Resizes:
			case <-ctx.Done():
			}
		}
		fmt.Fprint(visit.Stdout, "terminal given back")
	case "wait":
		fmt.Fprint(visit.Stdout, "waiting")
		<-ctx.Done()
	case "gush":
		for err := error(nil); err == nil; {
			_, err = visit.Stdout.Write(make([]byte, 1<<16))
		}
	case "panic":
		panic("a fault in /srv/secret")
	}
	return 0
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) want(got string, wanted ...string) {
	r.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			r.t.Fatalf("%q is missing from %q", want, got)
		}
	}
}

func newKey() gossh.Signer {
	_, private, _ := ed25519.GenerateKey(nil)
	key, _ := gossh.NewSignerFromKey(private)
	return key
}

func (r *rig) member(name string) gossh.Signer {
	key := newKey()
	_, _, err := r.register.Add(r.t.Context(), name, []app.PublicKey{{Fingerprint: gossh.FingerprintSHA256(key.PublicKey())}})
	r.ok(err)
	return key
}

// link is a client's end of a connection, which can fall silent as a pulled cable does.
type link struct {
	net.Conn
	cut chan struct{}
}

func (l link) Write(data []byte) (int, error) {
	select {
	case <-l.cut:
		return len(data), nil
	default:
		return l.Conn.Write(data)
	}
}

type client struct {
	*rig
	*gossh.Client
	link link
	// banners is what the server said while the client signed in.
	banners string
}

// dial signs in as OpenSSH would. Its error has the banners that were shown.
func (r *rig) dial(user string, keys ...gossh.Signer) (client, error) {
	return r.dialWith(user, gossh.PublicKeys(keys...), gossh.KeyboardInteractive(nil))
}

func (r *rig) dialWith(user string, methods ...gossh.AuthMethod) (client, error) {
	conn, err := net.Dial("tcp", r.address)
	r.ok(err)
	r.t.Cleanup(func() { conn.Close() })
	c := client{rig: r, link: link{conn, make(chan struct{})}}
	signedIn, channels, requests, err := gossh.NewClientConn(c.link, r.address, &gossh.ClientConfig{
		User: user, HostKeyCallback: gossh.InsecureIgnoreHostKey(),
		Auth: methods,
		BannerCallback: func(banner string) error {
			c.banners += banner
			return nil
		},
	})
	if err != nil {
		return c, errors.New(c.banners)
	}
	c.Client = gossh.NewClient(signedIn, channels, requests)
	return c, nil
}

func (r *rig) signIn(user string, keys ...gossh.Signer) client {
	r.t.Helper()
	c, err := r.dial(user, keys...)
	r.ok(err)
	return c
}

func (r *rig) refusal(user string, keys ...gossh.Signer) string {
	r.t.Helper()
	_, err := r.dial(user, keys...)
	if err == nil {
		r.t.Fatal("the client got in")
	}
	return err.Error()
}

// running is a command that a client has started.
type running struct {
	*rig
	*gossh.Session
	in     io.WriteCloser
	out    io.Reader
	heard  string
	stderr bytes.Buffer
}

// start starts a command, after the requests that prepare makes.
func (c client) start(command string, prepare ...func(*gossh.Session) error) *running {
	c.t.Helper()
	session, err := c.NewSession()
	c.ok(err)
	r := &running{rig: c.rig, Session: session}
	session.Stderr = &r.stderr
	r.in, _ = session.StdinPipe()
	r.out, _ = session.StdoutPipe()
	for _, request := range prepare {
		c.ok(request(session))
	}
	c.ok(session.Start(command))
	return r
}

func withTerminal(session *gossh.Session) error { return session.RequestPty("xterm", 0, 0, nil) }

func (r *running) await(text string) *running {
	r.t.Helper()
	for buffer := make([]byte, 4096); !strings.Contains(r.heard, text); {
		n, err := r.out.Read(buffer)
		r.heard += string(buffer[:n])
		if err != nil {
			r.want(r.heard, text)
		}
	}
	return r
}

func (r *running) send(text string) *running {
	io.WriteString(r.in, text)
	return r
}

// end returns the command's output, its standard error and its status, with a | between them.
func (r *running) end() string {
	rest, _ := io.ReadAll(r.out)
	status := 0
	if err := r.Wait(); err != nil {
		status = -1
		if exit, ok := errors.AsType[*gossh.ExitError](err); ok {
			status = exit.ExitStatus()
		}
	}
	return fmt.Sprintf("%s%s|%s|%d", r.heard, rest, &r.stderr, status)
}
