package plain

import (
	"errors"

	"tmge/cmd/tmge/internal/app"
)

const (
	// taskKey goes to the most urgent of what is waiting, as on the full screen.
	taskKey = "g"
	taskTip = "Type " + taskKey + " for what is most urgent."
)

// tasks returns what waits for a member, or for those who are playing at a keyboard.
func (s *Screens) tasks(playing []app.Person) []app.Task {
	if member, isMember := s.Client.Member(); isMember {
		playing = []app.Person{member}
	}
	return s.Client.ReadAgenda(s.ctx, playing...).Tasks()
}

// offerTask tells a person of the key. A pipe reads what it always has.
func (s *Screens) offerTask(playing []app.Person) {
	if s.Terminal && len(s.tasks(playing)) > 0 {
		s.println(taskTip)
	}
}

// mostUrgent returns the menu's choice that answers the first task.
func (s *Screens) mostUrgent(playing []app.Person) (run func() error, err error) {
	tasks := s.tasks(playing)
	if len(tasks) == 0 {
		return nil, errors.New("nothing waits for you")
	}
	return func() error { return s.answerTask(tasks[0], playing) }, nil
}

// answerTask asks before it accepts a challenge, unless its challenger is counting the seconds.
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
	err := s.playWhenDealt(s.Client.OpenTask(s.ctx, task))
	if !s.Client.InClub() {
		return err
	}
	return s.offerRematches(err)
}
