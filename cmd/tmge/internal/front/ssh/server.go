// Package ssh is the club's SSH server. It authenticates members, limits what a client can use, and hands each session to the
// commands as a [Visit].
package ssh

import (
	"context"
	"io"
	"log/slog"
	"net"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/fault"
	"tmge/repo"
)

// Visit is one command line of a member.
type Visit struct {
	// Key is the key that signed in, with its player.
	Key           repo.ClubKey
	Args, Environ []string
	// Endpoint is the club's address, for the commands that messages suggest.
	Endpoint app.Endpoint
	// Greeting is the welcome printed for a member who has just joined. The full screen covers it, and so shows it again.
	Greeting []string
	// All three streams are one [*Terminal] if the client asked for one.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// OnPanic ends the visit for a panic that the command has caught itself.
	OnPanic func(*fault.Error)
}

// Config is what a server works with.
type Config struct {
	Register app.Registry
	// HostKey is the server's private key, in PEM.
	HostKey  []byte
	Endpoint app.Endpoint
	// Open lets anyone join.
	Open   bool
	Limits Limits
	Log    *slog.Logger
	// WatchKey calls lapsed if a key stops signing in its player before the context ends.
	WatchKey func(ctx context.Context, key repo.ClubKey, lapsed func())
	// Run runs a visit until it is done or its context ends, and returns its exit status.
	Run func(context.Context, Visit) int
}

type server struct {
	Config
	conns     *connTracker
	spareKeys spareKeys
	// ctx is cancelled when the server stops, which ends every connection and session.
	ctx context.Context
}

// Serve serves the club until ctx ends. It then tells everyone, and returns within four seconds.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	serving, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(errStopping)
	s := &server{Config: config, conns: newConnTracker(config.Limits), ctx: serving}
	transport, err := s.newTransport()
	if err != nil {
		return err
	}
	failed := make(chan error, 1)
	go func() { failed <- transport.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	// Closing the connections first would leave their terminals in the alternate screen.
	listener.Close()
	stop(errStopping)
	s.conns.awaitEmpty(closeGrace + time.Second/2)
	transport.Close()
	return err
}

// newTransport returns a server with one kind of channel, and so with no forwarding of any kind.
func (s *server) newTransport() (*ssh.Server, error) {
	transport := &ssh.Server{
		Version: "tmge", HandshakeTimeout: s.Limits.SignInTimeout, ConnCallback: s.accept,
		ServerConfigCallback: func(ctx ssh.Context) *gossh.ServerConfig { return s.signInConfig(connectionOf(ctx)) },
		ChannelHandlers:      map[string]ssh.ChannelHandler{"session": s.openSession},
		RequestHandlers:      map[string]ssh.RequestHandler{},
	}
	return transport, transport.SetOption(ssh.HostKeyPEM(s.HostKey))
}
