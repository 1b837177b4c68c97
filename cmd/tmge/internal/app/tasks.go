package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
)

// TaskKind is the sort of thing that waits for a player.
type TaskKind string

// The kinds of task.
const (
	TaskChallenge TaskKind = "challenge"
	// TaskTurn is a run of a race, or a move that is owed.
	TaskTurn TaskKind = "turn"
	// TaskFixture is an event's fixture, or an attempt in a sprint.
	TaskFixture TaskKind = "fixture"
	// TaskMatch is an unfinished match, which a new challenge resumes.
	TaskMatch TaskKind = "match"
	// TaskEvent is an event that can be signed up for, or in which it is somebody else's turn at a shared keyboard.
	TaskEvent TaskKind = "event"
)

// Task is something for a player to do, such as a challenge to answer. Kind says which of the last five fields is set.
type Task struct {
	Kind TaskKind
	Text string
	// DueAt is its deadline, if it has one.
	DueAt time.Time

	Challenge Challenge
	Open      OpenGame
	Turn      Turn
	Match     Match
	Event     string
}

// Agenda is some people's tasks, as of the last read of the ledger.
type Agenda struct {
	client  *Client
	stored  []Task
	matches []Match
	// signUps are the least urgent, and are listed last.
	signUps []Task
}

// ReadAgenda reads what waits for these people. What cannot be read is left out.
func (c *Client) ReadAgenda(ctx context.Context, people ...Person) Agenda {
	a := Agenda{client: c}
	a.stored, _ = c.readTasks(ctx, c.InClub(), people...)
	var turns []Turn
	for _, task := range a.stored {
		if task.Kind == TaskFixture {
			turns = append(turns, task.Turn)
		}
	}
	a.signUps = c.SignUps(ctx, turns)
	if c.InClub() {
		a.matches = c.Lobby.Matches()
		return a
	}
	ongoing, _ := c.Events.UnderWay(ctx)
	for _, e := range ongoing {
		entered := slices.ContainsFunc(people, func(person Person) bool { return e.SeedOf(person.ID) != 0 })
		called := slices.ContainsFunc(turns, func(turn Turn) bool { return turn.Event.Key == e.Key })
		if forAll := e.Kind == events.Sprint && e.SignUp; !called && !forAll && (entered || len(people) == 0) {
			text := fmt.Sprintf("%s: %s to play", phrase.Sanitize(e.Name), phrase.Count(e.Playable, "fixture"))
			a.stored = append(a.stored, Task{Kind: TaskEvent, Text: text, Event: e.Name})
		}
	}
	return a
}

// readTasks returns the fixtures, sprints and turns that wait for these people.
func (c *Client) readTasks(ctx context.Context, inClub bool, people ...Person) (tasks []Task, err error) {
	next, err := c.Events.NextTurns(ctx, people...)
	for _, turn := range next {
		tasks = append(tasks, fixtureTask(turn))
	}
	owed, failure := c.process.Hall.Turns(people...)
	for _, open := range owed {
		if !slices.ContainsFunc(next, func(turn Turn) bool { return turn.Fixture.Game == open.Record.ID }) {
			tasks = append(tasks, c.taskFor(ctx, open, len(people) == 1, inClub))
		}
	}
	return tasks, cmp.Or(err, failure)
}

func fixtureTask(turn Turn) Task {
	return Task{Kind: TaskFixture, Text: turn.String(), DueAt: turn.Fixture.DueAt, Turn: turn}
}

// TaskFor returns the task of taking a turn in an unfinished game, with its deadline if it has one. With you, its text
// says "you" in place of the player's name.
func (c *Client) TaskFor(ctx context.Context, open OpenGame, you bool) Task {
	return c.taskFor(ctx, open, you, c.InClub())
}

// taskFor takes inClub because only in a club does a turn outside events have a deadline.
func (c *Client) taskFor(ctx context.Context, open OpenGame, you, inClub bool) Task {
	task := Task{Kind: TaskTurn, Text: narrate.YourTurn(open, you), Open: open}
	if open.Event != "" {
		if turn, found := c.Events.TurnIn(ctx, open); found {
			return fixtureTask(turn)
		}
	} else if inClub && !open.Record.Setup.Computer {
		task.DueAt = lobby.DueAt(open)
		task.Text += "; due " + dates.Near(task.DueAt, c.Now())
	}
	return task
}

// Tasks returns the agenda's tasks and the pending challenges, the most urgent first. It does not read the ledger.
func (a Agenda) Tasks() []Task {
	if a.client == nil {
		return nil
	}
	tasks, received := slices.Clone(a.stored), []Challenge(nil)
	if a.client.InClub() {
		received = a.client.Lobby.Received()
		for _, match := range a.client.Lobby.Unchallenged(a.matches) {
			tasks = append(tasks, Task{Kind: TaskMatch, Text: narrate.UnfinishedMatch(match), Match: match})
		}
	}
	return append(a.client.byUrgency(tasks, received), a.signUps...)
}

// byUrgency adds challenges to tasks and sorts them: first a rival who sits waiting, then a challenger
// who is here, then by deadline, with none last, then fixtures against those who cannot connect, and at the
// end the challenges that are open to anyone.
func (c *Client) byUrgency(tasks []Task, challenges []Challenge) []Task {
	for _, challenge := range challenges {
		task := Task{Kind: TaskChallenge, Text: narrate.ReceivedChallenge(challenge), DueAt: challenge.ExpiresAt, Challenge: challenge}
		i := slices.IndexFunc(tasks, func(other Task) bool { // a rival who is seated and waiting replaces the task for that fixture
			return challenge.ID == 0 && other.Kind == TaskFixture && other.Turn.Opponent().ID == challenge.From.ID && other.Turn.Event.Name == challenge.Event
		})
		if i >= 0 {
			task.DueAt, tasks = tasks[i].DueAt, slices.Delete(tasks, i, i+1)
		}
		tasks = append(tasks, task)
	}
	var here map[int64]bool
	if len(challenges) > 0 {
		here = c.whoIsHere()
	}
	place := func(task Task) int {
		switch challenge := task.Challenge; {
		case challenge.AtTable:
			return 0
		case task.Kind == TaskChallenge && challenge.Open():
			return 5
		case task.Turn.OpponentOutside:
			return 4
		case here[challenge.From.ID]:
			return 1
		case !task.DueAt.IsZero():
			return 2
		}
		return 3
	}
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Or(cmp.Compare(place(a), place(b)), a.DueAt.Compare(b.DueAt)) })
	return tasks
}

// whoIsHere returns the IDs of the connected members. Outside the server, they come from the file that it writes..
func (c *Client) whoIsHere() map[int64]bool {
	if !c.InClub() {
		return members.ConnectedTo(c.process.Ledger().Path())
	}
	here := map[int64]bool{}
	for _, member := range c.Lobby.Here() {
		here[member.ID] = true
	}
	return here
}

// ResumedBy returns the half-played match that a challenge goes on with, if any.
func (a Agenda) ResumedBy(challenge Challenge) (match Match, resumes bool) {
	if i := slices.IndexFunc(a.matches, func(match Match) bool { return match.ResumedBy(challenge) }); i >= 0 {
		return a.matches[i], true
	}
	return match, false
}

// OpenTask goes to the game that a task is for. A [TaskEvent] leads to no game, but to its event.
func (c *Client) OpenTask(ctx context.Context, task Task) (*Wait, error) {
	switch task.Kind {
	case TaskChallenge:
		return c.Lobby.Accept(task.Challenge)
	case TaskTurn:
		return completedWait(c.Resume(task.Open.Record.ID, task.Open.Run))
	case TaskFixture:
		return completedWait(c.Events.Sit(ctx, task.Turn))
	case TaskMatch:
		return c.Start(task.Match.Challenge.Options())
	}
	return nil, fmt.Errorf("choose a fixture of %s first", task.Event)
}
