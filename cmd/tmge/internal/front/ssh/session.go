package ssh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/words/phrase"
)

const (
	maxVariables      = 64
	maxVariableLength = 256
)

// session is one SSH channel, on which one command line runs. The library's own handler is not
// used, because it keeps any number of variables and does not say when the channel closes.
type session struct {
	*server
	c       *connection
	channel gossh.Channel
	ctx     context.Context
	end     context.CancelCauseFunc
	joined  bool

	environ  []string
	terminal *Terminal // nil unless the client asked for one
	// done is nil until the command starts, and closed when it has ended.
	done chan struct{}
}

func (s *server) openSession(_ *ssh.Server, _ *gossh.ServerConn, request gossh.NewChannel, transport ssh.Context) {
	c := connectionOf(transport)
	endSession, err := s.conns.beginSession(c)
	if err != nil {
		request.Reject(gossh.ResourceShortage, err.Error())
		return
	}
	defer endSession()
	channel, requests, err := request.Accept()
	if err != nil {
		return
	}
	v := &session{server: s, c: c, channel: channel, joined: c.joined}
	v.ctx, v.end = context.WithCancelCause(c.ctx)
	for request := range requests {
		v.handleRequest(request)
	}
	v.end(errDisconnected)
	if v.done != nil {
		<-v.done
	}
}

// handleRequest grants a terminal, its variables and size, and one command. That leaves out
// subsystems such as sftp, and agent and X11 forwarding.
func (v *session) handleRequest(request *gossh.Request) {
	var command struct{ Line string }
	granted, started := false, v.done != nil
	switch {
	case request.Type == "window-change":
		granted = v.resize(request.Payload)
	case started:
	case request.Type == "pty-req":
		granted = v.openTerminal(request.Payload)
	case request.Type == "env":
		granted = v.setVariable(request.Payload)
	case request.Type == "shell", request.Type == "exec" && gossh.Unmarshal(request.Payload, &command) == nil:
		granted, v.done = true, make(chan struct{})
	}
	request.Reply(granted, nil)
	if !started && v.done != nil {
		go v.run(command.Line)
	}
}

func (v *session) openTerminal(payload []byte) bool {
	var request struct {
		Term          string
		Columns, Rows uint32
		Rest          []byte `ssh:"rest"`
	}
	if v.terminal != nil || gossh.Unmarshal(payload, &request) != nil {
		return false
	}
	v.terminal = newTerminal(v.output(v.channel), request.Columns, request.Rows)
	v.addVariable("TERM", request.Term)
	return true
}

func (v *session) resize(payload []byte) bool {
	var request struct {
		Columns, Rows uint32
		Rest          []byte `ssh:"rest"`
	}
	if v.terminal == nil || gossh.Unmarshal(payload, &request) != nil {
		return false
	}
	v.terminal.resize(request.Columns, request.Rows)
	return true
}

// setVariable takes only what describes the client's terminal, and so never TMGE_DB or TZ.
func (v *session) setVariable(payload []byte) bool {
	var variable struct{ Name, Value string }
	known := []string{"LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "COLORFGBG", "NO_COLOR", "TERM_PROGRAM", "TMGE_PLAIN"}
	return gossh.Unmarshal(payload, &variable) == nil && slices.Contains(known, variable.Name) && v.addVariable(variable.Name, variable.Value)
}

func (v *session) addVariable(name, value string) bool {
	fits := len(v.environ) < maxVariables && len(value) <= maxVariableLength
	if fits {
		v.environ = append(v.environ, name+"="+value)
	}
	return fits
}

// run runs the command line, says why it was ended if it was, and closes the channel.
func (v *session) run(line string) {
	defer close(v.done)
	go v.closeIfStuck()
	visit := Visit{Environ: v.environ, OnPanic: v.fail, Stdin: input{v}, Stdout: v.output(v.channel), Stderr: v.output(v.channel.Stderr())}
	if v.terminal != nil {
		visit.Stdin, visit.Stdout, visit.Stderr = v.terminal, v.terminal, v.terminal
		go v.terminal.receive(input{v}, v.Limits.Typing, v.end)
	}
	var status int
	if caught := fault.Catch(func() { status = v.visit(visit, line) }); caught != nil {
		v.fail(caught)
	}
	if v.terminal != nil {
		v.terminal.finish()
	}
	switch cause := context.Cause(v.ctx); {
	case errors.Is(cause, errInterrupted):
		fmt.Fprintln(visit.Stderr, "^C")
		status = statusInterrupted
	case cause != nil && !errors.Is(cause, errDisconnected):
		printError(visit.Stderr, cause.Error())
		status = statusFailed
	}
	v.channel.CloseWrite()
	v.channel.SendRequest("exit-status", false, gossh.Marshal(struct{ Status uint32 }{uint32(status)}))
	v.channel.Close()
}

// closeIfStuck closes the connection if a cancelled session does not finish, as when its client has stopped reading.
func (v *session) closeIfStuck() {
	<-v.ctx.Done()
	select {
	case <-v.done:
	case <-time.After(closeGrace):
		v.c.Close()
	}
}

// fail ends the session for a panic, whose text may name a path and so goes only to the log.
func (v *session) fail(caught *fault.Error) {
	v.Log.Error("fault", "player", v.conns.keyOf(v.c).Player.Name, "cause", caught.Error(), "stack", caught.Stack)
	v.end(errFault)
}

func (v *session) visit(visit Visit, line string) int {
	var err error
	if visit.Key, err = v.memberKey(visit); err != nil {
		if v.ctx.Err() == nil {
			printError(visit.Stderr, publicMessage(err))
		}
		return statusFailed
	}
	visit.Endpoint = v.Endpoint
	if v.joined {
		visit.Greeting = v.greeting(visit.Key)
		fmt.Fprintln(visit.Stderr, strings.Join(visit.Greeting, "\n"))
		fmt.Fprintln(visit.Stderr, "If you named your key with -i, name it in the same way each time.")
	}
	if visit.Args, err = splitCommand(line); err != nil {
		printError(visit.Stderr, err.Error())
		return statusUsage
	}
	return v.Run(v.ctx, visit)
}

func printError(to io.Writer, reason string) {
	fmt.Fprintln(to, "tmge: "+phrase.Sanitize(reason))
}
