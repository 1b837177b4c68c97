package ssh

import "time"

// Limits bound what clients can make the server hold or do.
type Limits struct {
	// Connections counts those of all members. PerMember counts one member's connections,
	// and also the screens and commands that run on them.
	Connections, PerMember int
	// Strangers counts the connections that have not signed in.
	Strangers int
	// SignIn leaves time to accept the host key and type a passphrase, and Naming to choose a name.
	SignIn, Naming time.Duration
	// Keepalive is how long a connection may be silent before it is asked for a sign of life.
	// It is closed after three such intervals, and so is one that runs nothing.
	Keepalive time.Duration
	// Stall is how long a client may leave its output unread.
	Stall time.Duration
	// Typing is the input of a terminal; a session that sends more is ended.
	Typing Rate
	// Traffic is all that a connection sends; one that sends more is read no faster.
	Traffic Rate
}

// Rate is so many bytes at once, and from then on so many a second.
type Rate struct{ Burst, PerSecond int }

// DefaultLimits are well above what a club of 200 needs. docs/club.md states them.
func DefaultLimits() Limits {
	return Limits{
		Connections: 1000, PerMember: 16, Strangers: 256,
		SignIn: 2 * time.Minute, Naming: 5 * time.Minute,
		Keepalive: 20 * time.Second, Stall: 30 * time.Second,
		Typing:  Rate{Burst: 256 << 10, PerSecond: 16 << 10},
		Traffic: Rate{Burst: 1 << 20, PerSecond: 64 << 10},
	}
}

const (
	// maxAuthTries lets an agent offer all its other keys first.
	maxAuthTries = 32
	// closeGrace is how long an ended session has to give the terminal back.
	closeGrace = 3 * time.Second
	// probeTimeout is how long a connection has to answer when its place is wanted.
	probeTimeout = time.Second
)
