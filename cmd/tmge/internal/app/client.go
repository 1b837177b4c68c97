package app

import (
	"context"
	"sync/atomic"

	"tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

// Client is one keyboard, SSH session or browser. It holds who is asking and what they may do, and
// decides for every front end what starting, accepting and playing again mean.
type Client struct {
	*play.Session
	Tutor  Tutor
	Events *events.Service
	// Lobby is nil at a keyboard.
	Lobby *lobby.Visitor

	process *Process
	// reader is nil until a member has entered.
	reader *news.Reader
	// celebrated is the ID of the game that [Client.Celebrations] was last asked about.
	celebrated atomic.Int64
}

// Keyboard returns the client of whoever runs tmge. It may seat anyone, and change players and events.
// What has fallen due in events since tmge last ran is done first, or else by the watcher during play.
func (p *Process) Keyboard(ctx context.Context) *Client {
	c := p.clientOf(p.Hall.Keyboard(ctx))
	c.Events.RunDue(ctx)
	return c
}

// SignIn returns a client that acts as the owner of a key or a device, and as nobody else. If ctx
// ends during a game, the link has dropped, and the seat is kept.
func (p *Process) SignIn(ctx context.Context, key repo.ClubKey) *Client {
	return p.clientOf(p.Hall.SignIn(ctx, key))
}

func (p *Process) clientOf(session *play.Session) *Client {
	c := &Client{Session: session, Tutor: p.coach.For(session), Events: events.NewService(p.Hall, session), process: p}
	if club := p.club.Load(); club != nil && session.MemberID() != 0 {
		c.Lobby = club.lobby.Visitor(session)
	}
	return c
}

// InClub says that the client is a member's, and has a lobby.
func (c *Client) InClub() bool { return c.Lobby != nil }

// Enter counts a member among those who are here, and has them told what happens, until the client is closed.
func (c *Client) Enter() {
	if c.InClub() && c.reader == nil {
		c.reader = c.process.club.Load().inbox.Open(c.Session)
		c.Lobby.Enter(c.reader)
	}
}

// BeginVisit begins a member's visit, as the menu opens: it gathers what has happened since the last one for [Client.RecentNews].
func (c *Client) BeginVisit() {
	if c.Enter(); c.InClub() {
		c.reader.BeginVisit()
	}
}

// TakeNews returns what has happened since it was last asked, the oldest first.
func (c *Client) TakeNews() []Happening {
	if c.reader == nil {
		return nil
	}
	return c.reader.Take()
}

// RecentNews returns what has happened since the member's last visit and is still true, the newest first. It reads no ledger.
func (c *Client) RecentNews() []Happening {
	if c.reader == nil {
		return nil
	}
	return c.reader.Recent()
}

// Close leaves the game in progress, and the club.
func (c *Client) Close() {
	if c.InClub() {
		c.Lobby.Leave()
	}
	if c.reader != nil {
		c.reader.Close()
	}
	c.Session.Close()
}

// completedWait turns the result of sitting down into a wait that is over.
func completedWait(seat *Seat, err error) (*Wait, error) {
	if err != nil {
		return nil, err
	}
	return lobby.Seated(seat), nil
}

// needsChallenge says that starting a game with these options takes another member's consent.
func (c *Client) needsChallenge(options Options) bool {
	return c.InClub() && options.Against && options.Bot == "" && options.Fixture == ""
}

// Start deals a game or goes on with the one that the options lead back to, as `tmge play` does.
// Between members it makes or accepts a challenge, and the seat may have to be waited for.
func (c *Client) Start(options Options) (*Wait, error) {
	if len(options.People) == 0 {
		if member, isMember := c.Member(); isMember {
			options.People = []Person{member}
		}
	}
	if c.needsChallenge(options) {
		return c.Lobby.Challenge(options)
	}
	return completedWait(c.Sit(options))
}

// OffersAgain says that another game may follow a seat's. None follows an event's, or one that is only watched.
func OffersAgain(game Snapshot) bool { return game.Seat != 0 && game.Record.Fixture == "" }

// Rematch returns the rival's challenge to play a seat's game again, if there is one.
func (c *Client) Rematch(seat *Seat) (challenge Challenge, offered bool) {
	if options := seat.Options(); OffersAgain(seat.Snapshot()) && c.needsChallenge(options) {
		return c.Lobby.Rematch(options)
	}
	return challenge, false
}

// Again starts the next game of the same players. Between members that accepts the rival's rematch, on their terms, or else offers one.
func (c *Client) Again(seat *Seat) (*Wait, error) {
	options := seat.Options()
	if !OffersAgain(seat.Snapshot()) || !c.needsChallenge(options) {
		return completedWait(seat.Again())
	}
	if rematch, offered := c.Rematch(seat); offered {
		options.Wins, options.Relaxed = rematch.Wins, rematch.Relaxed
	}
	return c.Lobby.Challenge(options)
}
