package app

import (
	"fmt"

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
