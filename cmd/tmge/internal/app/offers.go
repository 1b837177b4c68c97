package app

import (
	"context"
	"fmt"

	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/players/events"
	"tmge/reports"
)

// Key tells a call from all others, for a front end that keeps nothing between showing it and taking its answer.
func (call Call) Key() string {
	switch call.Kind {
	case CallChallenge:
		return fmt.Sprintf("challenge %d %d %s", call.Challenge.ID, call.Challenge.From.ID, call.Challenge.Kind.ID)
	case CallTurn:
		return fmt.Sprintf("turn %d", call.Open.Record.ID)
	case CallFixture:
		return "fixture " + call.Turn.Event.FixtureKey(call.Turn.Fixture.Pair())
	case CallMatch:
		return fmt.Sprintf("match %d %s", call.Match.Challenge.To.ID, call.Match.Challenge.Kind.ID)
	}
	return "event " + call.Event
}

// Entry is what to offer a member about being in an event. Joining and leaving are checked as they are done.
type Entry struct {
	Join, Leave bool
	// Forfeits says that leaving gives up fixtures, and so should be asked twice.
	Forfeits bool
}

// EntryIn returns the member's offers in an event.
func (c *Client) EntryIn(e reports.Event) Entry {
	own := e.SeedOf(c.MemberID())
	if e.Over || !e.SignUp || e.Imported || e.Kind == events.Sprint || own != 0 && e.Withdrawn(own) {
		return Entry{}
	}
	return Entry{Join: own == 0, Leave: own != 0, Forfeits: !e.Undrawn}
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
