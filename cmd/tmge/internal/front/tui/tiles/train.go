package tiles

import (
	"context"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

// training shows a player's missed positions one after another, and then a summary.
type training struct {
	backgroundJob
	stage  *stage.Stage
	person app.Person
	set    app.Training
	// answers says of each position that has been left behind whether it was answered rightly.
	answers []bool
	// attempt is nil before the first position and after the last.
	attempt *attempt
}

// Train returns the training of a person.
func Train(s *stage.Stage, person app.Person) stage.Screen {
	t := &training{stage: s, person: person}
	t.start(s, func(ctx context.Context, progress app.ReviewProgress) (func(), error) {
		set, err := s.Client.Tutor.Train(ctx, person, progress)
		return func() {
			t.set = set
			t.setNext()
		}, err
	})
	return t
}

func (t *training) setNext() {
	t.attempt = nil
	if len(t.answers) == len(t.set.Exercises) {
		return
	}
	s, exercise := t.stage, t.set.Exercises[len(t.answers)]
	a := newAttempt(s, exercise.Miss, narrate.ExerciseSource(exercise, s.Zone()))
	a.judge = func(swap *match3.Swap) (app.Grade, error) {
		if swap == nil {
			return s.Client.Tutor.GiveUp(exercise), nil
		}
		return s.Client.Tutor.Answer(s.Context, exercise, *swap)
	}
	a.nextLabel, a.next = "go on", func() {
		t.answers = append(t.answers, a.grade.Right())
		t.setNext()
	}
	t.attempt = a
}

func (t *training) Tick() time.Duration { return t.nextTick(t.attempt != nil && t.attempt.moving()) }

func (t *training) Point(mouse stage.Mouse) {
	if t.attempt != nil {
		t.attempt.Point(mouse)
	}
}

func (t *training) Key(key stage.Key) {
	switch {
	case t.attempt != nil:
		t.attempt.Key(key)
	case key.Is("y") && t.hasMore():
		t.stage.Replace(Train(t.stage, t.person))
	case key.Is("p") && t.offersPuzzles():
		t.stage.Replace(Puzzles(t.stage, t.person))
	case key.Leaves(), t.ended && (key.Confirms() || key.Is("n")):
		t.stage.Pop()
	}
}

func (t *training) hasMore() bool { return t.set.More > 0 || t.set.Unreviewed > 0 }

func (t *training) offersPuzzles() bool { return t.succeeded() && t.person.ID != 0 }

func (t *training) score() string {
	right := 0
	for _, answer := range t.answers {
		if answer {
			right++
		}
	}
	return narrate.TrainingScore(t.set, right, len(t.answers))
}

func (t *training) Draw(f *stage.Frame) {
	switch {
	case !t.succeeded():
		t.backgroundJob.draw(f)
	case t.attempt != nil:
		t.attempt.Draw(f)
		f.Subtitle = fmt.Sprintf("Position %d of %d", len(t.answers)+1, len(t.set.Exercises))
	default:
		t.drawSummary(f)
	}
	f.Title = "Training"
	if t.person.Name != "" {
		f.Title += ": " + t.person.Name
	}
}

func (t *training) drawSummary(f *stage.Frame) {
	f.Keys = stage.Hints("Enter leave")
	if t.hasMore() {
		f.Keys = stage.Hints("y train on", "n leave")
	}
	if t.offersPuzzles() {
		f.Keys = append(f.Keys, stage.Hints("p puzzles")...)
	}
	c, text := f.Middle(64, 9), narrate.NothingToTrain(t.set)
	if len(t.answers) > 0 {
		text = t.score()
		drawAnswers(c.Row(0).Middle(2*len(t.answers)-1, 1), f.Theme, t.answers)
	}
	f.Buttons(c.Row(c.CentreWrap(2, text, f.Plain)+1), t, f.Keys...)
}

func drawAnswers(row canvas.Canvas, theme stage.Theme, answers []bool) {
	for i, right := range answers {
		if right {
			row.Text(2*i, 0, "✓", theme.Good.Strong())
		} else {
			row.Text(2*i, 0, "✗", theme.Bad.Strong())
		}
	}
}
