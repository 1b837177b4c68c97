package plain

import (
	"errors"

	"tmge/cmd/tmge/internal/app"
)

const (
	// taskKey opens the most urgent task, as on the full screen.
	taskKey = "g"
	taskTip = "Type " + taskKey + " for what is most urgent."
)

// tasks returns the challenges, turns and fixtures of the member, or of the players at a keyboard.
func (s *Screens) tasks(playing []app.Person) []app.Task {
	if member, isMember := s.Client.Member(); isMember {
		playing = []app.Person{member}
	}
	return s.Client.ReadAgenda(s.ctx, playing...).Tasks()
}

// offerTask mentions taskKey if there are tasks. Piped input gets no tip, so that scripts see unchanged output.
func (s *Screens) offerTask(playing []app.Person) {
	if s.Terminal && len(s.tasks(playing)) > 0 {
		s.println(taskTip)
	}
}

// mostUrgent returns the action that opens the most urgent task.
func (s *Screens) mostUrgent(playing []app.Person) (run func() error, err error) {
	tasks := s.tasks(playing)
	if len(tasks) == 0 {
		return nil, errors.New("nothing waits for you")
	}
	return func() error { return s.answerTask(tasks[0], playing) }, nil
}

// answerTask opens a task. It asks before accepting a challenge, unless the challenger is already waiting at the table.
func (s *Screens) answerTask(task app.Task, playing []app.Person) error {
	switch {
	case task.Kind == app.TaskEvent:
		return s.event(task.Event, playing)
	case task.Kind == app.TaskChallenge && !task.Challenge.AtTable:
		if sure, err := s.confirm(task.Text + ". Accept it now (Y or N)?"); err != nil || !sure {
			return err
		}
	default:
		s.println(task.Text + ".")
	}
	err := s.awaitAndPlay(s.Client.OpenTask(s.ctx, task))
	if !s.Client.InClub() {
		return err
	}
	return s.offerRematches(err)
}
