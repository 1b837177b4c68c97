package app

import (
	"context"
	"slices"
	"sync/atomic"

	"tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/club/inbox"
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
	// Lobby is nil unless the client is a member of a served club.
	Lobby *lobby.Visitor

	process *Process
	// reader delivers a member's news. It is nil until [Client.Enter].
	reader *inbox.Reader
	// celebrated is the ID of the game that [Client.Celebrations] was last asked about.
	celebrated atomic.Int64
}

// Keyboard returns the client of the local user, who may play as anyone and change players and events. It first runs
// the draws and deadlines that have fallen due since tmge last ran.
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

// InClub reports whether the client is a member's, and has a lobby.
func (c *Client) InClub() bool { return c.Lobby != nil }

// Enter shows a member as online in the lobby, and delivers their news until the client is closed.
func (c *Client) Enter() {
	if c.InClub() && c.reader == nil {
		c.reader = c.process.club.Load().inbox.Open(c.Session)
		c.Lobby.Enter(c.reader)
	}
}

// BeginVisit is called as a member's menu opens. It loads the news since their last visit, for [Client.RecentNews].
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

// Headline picks the news for a screen that has room for one item: the latest, but not a coming event while there is other
// news. A repeating event opens its next sign-up just as it calls its players.
func Headline(all []Happening) Happening {
	for _, happening := range slices.Backward(all) {
		if _, coming := happening.(news.EventOpened); !coming {
			return happening
		}
	}
	return all[len(all)-1]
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

// completedWait wraps a seat that is available at once in a [Wait].
func completedWait(seat *Seat, err error) (*Wait, error) {
	if err != nil {
		return nil, err
	}
	return lobby.Seated(seat), nil
}

// needsChallenge reports whether a game with these options is against another member, who must accept it first.
func (c *Client) needsChallenge(options Options) bool {
	return c.InClub() && options.Against && options.Bot == "" && options.Fixture == ""
}

// Start starts a new game or resumes the unfinished one that matches the options, as `tmge play` does. Between members
// it sends or accepts a challenge, so the seat may not be available at once.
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

// OffersAgain reports whether "play again" is offered after a game. It is not after an event's game, or to a watcher.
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
