package app

import (
	"context"

	"tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/play"
)

// Client is one keyboard, SSH session or browser: who is asking, and what they may do.
type Client struct {
	*play.Session
	Tutor  Tutor
	Events *events.Service
	// Lobby is nil at a keyboard, and until [Client.Enter].
	Lobby   *lobby.Visitor
	process *Process
}

// Keyboard returns the client of whoever runs tmge. It may seat anyone, and change players and events.
func (p *Process) Keyboard(ctx context.Context) *Client { return p.clientOf(p.Hall.Keyboard(ctx)) }

// Connect returns a client that acts as one member alone. If ctx ends during a game, the link has
// dropped, and the seat is kept.
func (p *Process) Connect(ctx context.Context, member Person) *Client {
	return p.clientOf(p.Hall.Connect(ctx, member))
}

func (p *Process) clientOf(session *play.Session) *Client {
	return &Client{Session: session, Tutor: p.coach.For(session), Events: events.NewService(p.Hall, session), process: p}
}

// Enter counts a member among those who are here, until the client is closed.
func (c *Client) Enter() {
	if c.MemberID() != 0 && c.Lobby == nil {
		c.Lobby = c.process.Lobby.Enter(c.Session)
	}
}

// Close leaves the game in progress, and the club.
func (c *Client) Close() {
	if c.Lobby != nil {
		c.Lobby.Leave()
	}
	c.Session.Close()
}
