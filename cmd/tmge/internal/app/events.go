package app

import (
	"context"
	"slices"

	clubevents "tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
)

// Of events.
type (
	EventService = clubevents.Service
	EventPlan    = clubevents.Plan
)

// KeepTime does what has fallen due in events, for a command that has no client.
func (p *Process) KeepTime(ctx context.Context) error {
	_, err := clubevents.KeepTime(ctx, p.Ledger(), p.Hall.Clock().Now())
	return err
}

// SignUps calls to the events that can be entered, other than those of these turns.
func (c *Client) SignUps(ctx context.Context, turns []Turn) (calls []Call) {
	toEnter, _ := c.Events.ToEnter(ctx)
	for _, e := range toEnter {
		call := Call{Kind: CallEvent, Event: e.Name}
		switch sprint := e.Kind == events.Sprint; {
		case e.Undrawn && !sprint && !e.Imported && e.SeedOf(c.MemberID()) == 0:
			call.Text, call.DueAt = phrase.Sanitize(e.Name)+": sign up by "+dates.Near(e.StartsAt, c.Now()), e.StartsAt
		case !e.Undrawn && !c.InClub() && !slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Event.Key == e.Key }):
			call.Text, call.DueAt = phrase.Sanitize(e.Name)+": a sprint, in which anyone may play", e.EndsAt
		default:
			continue
		}
		calls = append(calls, call)
	}
	return calls
}
