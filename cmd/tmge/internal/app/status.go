package app

import (
	"context"
	"slices"

	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

// Status returns the challenges, turns, fixtures and sprints that wait for these people, the most urgent
// first. It needs no server. If there are several people, each line begins with whose it is.
func (c *Client) Status(ctx context.Context, people ...Person) (lines []render.StatusLine, err error) {
	keys, challenges, err := c.readClub(ctx)
	if err != nil {
		return nil, err
	}
	// An open challenge waits for nobody in particular.
	challenges = slices.DeleteFunc(challenges, func(challenge Challenge) bool { return challenge.Open() || IndexOf(people, challenge.To) < 0 })
	var tasks []Task
	for _, person := range people {
		isMember := slices.ContainsFunc(keys, func(key repo.ClubKey) bool { return key.Player.ID == person.ID })
		own, err := c.readTasks(ctx, isMember, person)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, own...)
	}
	for _, task := range c.byUrgency(tasks, challenges) {
		line := task.statusLine()
		if task.Kind == TaskChallenge && !task.DueAt.IsZero() {
			line.Text += "; answer by " + dates.Near(task.DueAt, c.Now())
		}
		if len(people) > 1 {
			line.Text = line.Player + ": " + line.Text
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func (c *Client) readClub(ctx context.Context) (keys []repo.ClubKey, challenges []Challenge, err error) {
	err = c.process.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		if keys, err = r.ClubKeys(); err == nil {
			challenges, err = lobby.Unexpired(r, c.Now())
		}
		return err
	})
	if c.InClub() {
		challenges = c.Lobby.Received() // the lobby also knows who is already seated and waiting
	}
	return keys, challenges, err
}

func (task Task) statusLine() render.StatusLine {
	line := render.StatusLine{Kind: string(task.Kind), DueAt: task.DueAt, Text: task.Text}
	switch task.Kind {
	case TaskChallenge:
		c := task.Challenge
		line.Player, line.Opponent, line.Game, line.Event = c.To.Name, c.From.Name, c.Kind.ID, c.Event
		if c.Event != "" {
			line.Kind = string(TaskFixture)
		}
	case TaskTurn:
		game, seat := task.Open.Record, task.Open.Run
		line.Player, line.Opponent, line.Game, line.Event = game.Players[seat-1], game.Players[2-seat], game.Game, task.Open.Event
	case TaskFixture:
		t := task.Turn
		line.Player, line.Opponent, line.Game, line.Event = t.Player().Name, t.Opponent().Name, t.Event.Game, t.Event.Name
		if t.IsSprint() {
			line.Kind = "sprint"
		}
	}
	return line
}
