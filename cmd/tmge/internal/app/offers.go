package app

import (
	"context"
	"fmt"

	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/players/events"
	"tmge/reports"
)

// Key identifies a task, so that a web form can name it in a later request. A fixture keeps its key when the rival sits down.
func (task Task) Key() string {
	const fixtureKey = "fixture %d %s"
	switch task.Kind {
	case TaskChallenge:
		if task.Challenge.Event != "" {
			return fmt.Sprintf(fixtureKey, task.Challenge.From.ID, task.Challenge.Event)
		}
		return fmt.Sprintf("challenge %d %d %s", task.Challenge.ID, task.Challenge.From.ID, task.Challenge.Kind.ID)
	case TaskTurn:
		return fmt.Sprintf("turn %d", task.Open.Record.ID)
	case TaskFixture:
		return fmt.Sprintf(fixtureKey, task.Turn.Opponent().ID, task.Turn.Event.Name)
	case TaskMatch:
		return fmt.Sprintf("match %d %s", task.Match.Challenge.To.ID, task.Match.Challenge.Kind.ID)
	}
	return "event " + task.Event
}

// EntryOffers says whether to offer a member to join or leave an event. Both are checked again when they are done.
type EntryOffers struct {
	Join, Leave bool
	// Forfeits says that leaving gives up fixtures, and so should be asked twice.
	Forfeits bool
}

// EntryOffers returns the member's offers in an event.
func (c *Client) EntryOffers(e reports.Event) EntryOffers {
	own := e.SeedOf(c.MemberID())
	if e.Over || !e.SignUp || e.Imported || e.Kind == events.Sprint || own != 0 && e.Withdrawn(own) {
		return EntryOffers{}
	}
	return EntryOffers{Join: own == 0, Leave: own != 0, Forfeits: !e.Undrawn}
}

// AsRace returns the checked options of a game that was asked for as a race, against the computer or a person.
func AsRace(options Options) (Options, error) {
	if !options.Kind.Newest().Race {
		return options, fmt.Errorf("%s has no races", options.Kind.Title)
	}
	options.RaceComputer = !options.Against // two people always race
	return options, options.Check()
}

// Declinable reports whether a member may decline a challenge. An open one is left to others, and a fixture stays due.
func Declinable(challenge Challenge) bool { return challenge.ID != 0 && !challenge.Open() }

// AgainAt starts the player's next game at a level of a campaign or a ladder. Level 0 repeats a game that has none.
func (c *Client) AgainAt(seat *Seat, level int) (*Seat, error) {
	options := seat.Options()
	if level == options.Level {
		return seat.Again()
	}
	options.Level, options.Bot = level, "" // each level of a ladder has its own computer player
	return c.Sit(options)
}

// Departure returns what became of a game that the player has left.
func (c *Client) Departure(ctx context.Context, game Snapshot) narrate.Departure {
	return narrate.Departure{Game: game, FixtureClosed: c.Events.FixtureClosed(ctx, game.Record)}
}
