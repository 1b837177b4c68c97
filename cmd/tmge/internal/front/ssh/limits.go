package ssh

import "time"

// Limits bound what clients can make the server hold or do.
type Limits struct {
	// Connections limits those of all members together. PerMember limits one member's connections, and also their sessions.
	Connections, PerMember int
	// Strangers limits the connections that have not signed in.
	Strangers int
	// SignInTimeout is the timeout of the handshake, which includes typing a passphrase. Naming is the time to choose a name.
	SignInTimeout, NameTimeout time.Duration
	// Keepalive is how long a connection may be silent before it is asked for a sign of life.
	// It is closed after three such intervals, and so is one that runs nothing.
	Keepalive time.Duration
	// WriteTimeout is how long a client may leave its output unread.
	WriteTimeout time.Duration
	// Typing limits a terminal's input; a session that sends more is ended.
	Typing Rate
	// Traffic limits all that a connection sends; more is slowed down.
	Traffic Rate
}

// Rate is a token bucket, in bytes.
type Rate struct{ Burst, PerSecond int }

// DefaultLimits are well above what a club of 200 needs. docs/club.md states them.
func DefaultLimits() Limits {
	return Limits{
		Connections: 1000, PerMember: 16, Strangers: 256,
		SignInTimeout: 2 * time.Minute, NameTimeout: 5 * time.Minute,
		Keepalive: 20 * time.Second, WriteTimeout: 30 * time.Second,
		Typing:  Rate{Burst: 256 << 10, PerSecond: 16 << 10},
		Traffic: Rate{Burst: 1 << 20, PerSecond: 64 << 10},
	}
}

const (
	// maxAuthTries lets an agent offer all its other keys first.
	maxAuthTries = 32
	// closeGrace is how long an ended session has to restore the client's terminal.
	closeGrace = 3 * time.Second
	// probeTimeout is how long a connection has to answer a keepalive before it is closed to make room for a new one.
	probeTimeout = time.Second
)
