package lobby

import (
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

const (
	// expiryAge is how long a challenge waits for an answer, and a race or a correspondence game for a move.
	expiryAge = 7 * 24 * time.Hour
	// maxChallenges is how many of one member's may wait for an answer.
	maxChallenges = 20
)

// Challenge is one member's offer of a game.
type Challenge struct {
	// ID is 0 if no challenge is stored, and the rival is just seated and waiting, as at an event's fixture.
	ID int64
	// To is the zero Person in an open challenge, which anyone may accept.
	From, To  play.Person
	Kind      *kinds.Kind
	Wins      int
	Relaxed   bool
	ExpiresAt time.Time
	// AtTable says that the challenger is seated, and waits no longer than [play.MaxWait].
	AtTable bool
	// Event is set if they wait at a fixture.
	Event string
}

// DueAt returns when a turn in a game outside events times out.
func DueAt(turn play.OpenGame) time.Time { return turn.OwedSince.Add(expiryAge) }

// Games returns those that two members can play, in the order of the menu.
func Games() []*kinds.Kind {
	return slices.DeleteFunc(kinds.All(), func(kind *kinds.Kind) bool { return play.Options{Kind: kind, Against: true}.Check() != nil })
}

// challengeOf converts a stored challenge. It returns false for a game that this version of tmge does not have.
func challengeOf(row repo.Challenge) (c Challenge, known bool) {
	kind, err := kinds.Find(row.Game)
	return Challenge{
		ID: row.ID, From: row.From, To: row.To, Kind: kind, Wins: row.Wins, Relaxed: row.Relaxed, ExpiresAt: row.MadeAt.Add(expiryAge),
	}, err == nil
}

// Unexpired returns the stored challenges that have not expired, the oldest first. It needs no server.
func Unexpired(r *repo.Reader, now time.Time) (standing []Challenge, err error) {
	rows, err := r.Challenges()
	for _, row := range rows {
		if c, known := challengeOf(row); known && now.Before(c.ExpiresAt) {
			standing = append(standing, c)
		}
	}
	return standing, err
}

// Open reports whether anyone may take it.
func (c Challenge) Open() bool { return c.To.ID == 0 }

// NeedsBoth reports whether the game is played only while both are here.
func (c Challenge) NeedsBoth() bool { return c.Options().Format(true).NeedsBoth() }

// between reports whether the challenge is from either of two people to the other, for this game.
func (c Challenge) between(kind *kinds.Kind, a, b play.Person) bool {
	return c.Kind == kind && (c.From.ID == a.ID && c.To.ID == b.ID || c.From.ID == b.ID && c.To.ID == a.ID)
}

// options returns the options with which first sits down to play second.
func (c Challenge) options(first, second play.Person) play.Options {
	return play.Options{Kind: c.Kind, Lineup: play.Lineup{People: []play.Person{first, second}}, Against: true, Wins: c.Wins, Relaxed: c.Relaxed}
}

// Options returns what [Visitor.Challenge] makes the challenge from.
func (c Challenge) Options() play.Options {
	options := c.options(c.From, c.To)
	if c.Open() {
		options.People = options.People[:1]
	}
	return options
}

// Terms returns the game and how it is to be played.
func (c Challenge) Terms() news.Terms {
	return news.Terms{Game: c.Kind.ID, Wins: c.Wins, Relaxed: c.Relaxed, Event: c.Event}
}

// meetingWith returns the challenge's terms with a rival's name, for a news item.
func (c Challenge) meetingWith(rival play.Person) news.Meeting {
	return news.Meeting{Rival: rival.Name, Terms: c.Terms()}
}
