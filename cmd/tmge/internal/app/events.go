package app

import (
	"context"
	"slices"

	clubevents "tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
)

// The types by which a client reaches the club's events.
type (
	EventService = clubevents.Service
	EventPlan    = clubevents.Plan
)

// RunDueEvents runs the draws and deadlines that are due, for a command that has no client.
func (p *Process) RunDueEvents(ctx context.Context) error {
	_, err := clubevents.RunDue(ctx, p.Ledger(), p.Hall.Clock().Now())
	return err
}

// SignUps returns a task for each event that can be joined, except the events of these turns.
func (c *Client) SignUps(ctx context.Context, turns []Turn) (tasks []Task) {
	toEnter, _ := c.Events.Joinable(ctx)
	for _, e := range toEnter {
		task := Task{Kind: TaskEvent, Event: e.Name}
		switch sprint := e.Kind == events.Sprint; {
		case e.Undrawn && !sprint && !e.Imported && e.SeedOf(c.MemberID()) == 0:
			task.Text, task.DueAt = phrase.Sanitize(e.Name)+": sign up by "+dates.Near(e.StartsAt, c.Now()), e.StartsAt
		case !e.Undrawn && !c.InClub() && !slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Event.Key == e.Key }):
			task.Text, task.DueAt = phrase.Sanitize(e.Name)+": a sprint, in which anyone may play", e.EndsAt
		default:
			continue
		}
		tasks = append(tasks, task)
	}
	return tasks
}
