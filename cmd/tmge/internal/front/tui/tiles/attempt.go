package tiles

import (
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

// attempt is a position from a game, in which the player looks for the best swap.
type attempt struct {
	display
	selection
	// played is the review of the swap that the game had.
	played  bots.SwapReview
	heading string
	// judge grades a swap, or the giving up if there is none. It runs as a job.
	judge func(*match3.Swap) (app.Grade, error)
	// next is what Enter does once there is a grade, and nextLabel names it.
	next      func()
	nextLabel string

	judging, gaveUp bool
	grade           *app.Grade
}

func newAttempt(s *stage.Stage, played bots.SwapReview, heading string) *attempt {
	middle := played.View.Spec.Size / 2
	return &attempt{
		display: display{stage: s, view: played.View, numbered: true}, selection: selection{cursor: match3.Cell{Row: middle, Col: middle}},
		played: played, heading: heading,
	}
}

// retry returns the screen on which a swap of a review is tried again. Nothing of it is stored.
func retry(s *stage.Stage, played bots.SwapReview) stage.Screen {
	a := newAttempt(s, played, swapHeading(played))
	a.next, a.nextLabel = s.Pop, "back to the review"
	a.judge = func(swap *match3.Swap) (app.Grade, error) {
		if swap == nil {
			return app.Grade{SwapReview: played}, nil
		}
		return s.Client.Tutor.Try(s.Context, played.Position, *swap)
	}
	return a
}

func (a *attempt) Tick() time.Duration {
	if a.moving() {
		return stage.NextFrame
	}
	return stage.NoTick
}

func (a *attempt) Key(key stage.Key) {
	wasMoving := a.moving()
	a.motion = nil
	choosing := a.grade == nil && !a.judging
	switch {
	case choosing && a.handles(key):
		if swap, swaps := a.press(key, a.view.Spec.Size); swaps {
			a.answer(swap)
		}
	case key.Leaves():
		a.stage.Pop()
	case choosing && key.Is("g"):
		a.submit(nil)
	case a.grade == nil, wasMoving: // the key that skips the cascade must not skip the grade too
	case key.Confirms():
		a.next()
	case key.Is("v"):
		a.showBest(a.grade.SwapReview)
	case key.Is("r") && a.grade.BackIn == 0:
		a.grade = nil
	}
}

// Point swaps by two clicks or by a drag.
func (a *attempt) Point(mouse stage.Mouse) {
	if a.grade != nil || a.judging {
		return
	}
	if swap, swaps := a.point(mouse, &a.display); swaps {
		a.answer(swap)
	}
}

func (a *attempt) answer(swap match3.Swap) {
	event, err := a.played.Try(swap)
	if err != nil {
		a.showError(err)
		a.animate(board.Bounce(a.view.Board, swap))
		return
	}
	a.animate(board.AnimateMove(event))
	a.submit(&swap)
}

func (a *attempt) submit(swap *match3.Swap) {
	a.judging, a.gaveUp, a.picked = true, swap == nil, false
	a.setMessage("")
	a.stage.Go(func() func() {
		grade, err := a.judge(swap)
		return func() {
			a.judging = false
			if err != nil {
				a.showError(err)
			} else {
				a.grade = &grade
			}
		}
	})
}

func (a *attempt) keys() []stage.Hint {
	if a.grade == nil {
		return stage.Hints("←↑↓→ move", "Space pick", "Shift+→ swap", "g give up", "q leave")
	}
	keys := stage.Hints("Enter " + a.nextLabel)
	if a.grade.BackIn == 0 {
		keys = append(keys, stage.Hints("r try again")...)
	}
	if a.stage.Animate {
		keys = append(keys, stage.Hints("v see best")...)
	}
	return append(keys, stage.Hints("q leave")...)
}

func (a *attempt) Draw(f *stage.Frame) {
	f.Title, f.Keys = "Find the best swap", a.keys()
	marks := a.marks()
	if a.grade != nil {
		marks = verdictMarks(a.grade.SwapReview)
	}
	c := a.drawPosition(f, a.played.Position, marks)
	y := c.Wrap(0, a.heading, f.Strong)
	y = drawStatus(c, y, a.view, f.Plain) + 1
	switch {
	case a.isError:
		c.Wrap(y, a.message, f.Bad)
		return
	case a.grade == nil && !a.judging:
		c.Wrap(y, "Which swap is best here? Take your time: no clock runs.", f.Muted)
		return
	case a.grade == nil:
		return
	case a.gaveUp:
		y = drawVerdict(c, y, f.Theme, a.played, false)
	case a.grade.Right():
		y = c.Wrap(y, narrate.Judgement(*a.grade), f.Good.Strong())
	default:
		y = c.Wrap(y, narrate.Judgement(*a.grade), f.Bad.Strong())
	}
	y = c.Wrap(y+1, narrate.Lesson(*a.grade, a.played), f.Plain)
	if a.grade.BackIn > 0 {
		c.Wrap(y+1, narrate.NextDue(*a.grade), f.Muted)
	}
}
