package tiles

import (
	"slices"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

// maxQueuedMoves is how many moves may queue for animation. Beyond that, animations are skipped to catch up.
const maxQueuedMoves = 2

// watchScreen is the screen of a game that others play.
type watchScreen struct {
	stage.WatcherBase
	stage *stage.Stage
	// boards has one for each run of a race, and otherwise one for both seats.
	boards []*watchedBoard
	// result is the table of levels, once the last move of the game has been shown.
	result *endScreen
}

// watchedBoard is one board as a watcher sees it, with the moves that are still to be animated.
type watchedBoard struct {
	display
	rules match3.Rules
	// run is the seat that it follows, or 0 for whichever is to move.
	run int
	// covered says why there is no board. The view then has only the level and its points.
	covered string
	waiting []app.Step
	// animating is the move whose animation is running, or nil.
	animating *app.Step
}

// Watch returns the screen for a watcher's seat.
func Watch(s *stage.Stage, seat *app.Seat) stage.Screen {
	game := seat.Snapshot()
	w, runs := &watchScreen{WatcherBase: s.NewWatcherBase(seat), stage: s}, []int{0}
	if game.Record.Setup.Race {
		runs = []int{1, 2}
	}
	for _, run := range runs {
		f := &watchedBoard{display: display{stage: s, numbered: true}, rules: kinds.TileRules(game.Kind.Game, game.Record.Setup.Rules), run: run}
		f.refreshView(game)
		w.boards = append(w.boards, f)
	}
	return w
}

// Tick shows the moves that have been made, each board at its own pace.
func (w *watchScreen) Tick() time.Duration {
	game := w.Poll() // taken before the steps, so that it cannot be newer than a step that is still to be shown
	for step, ok := w.Seat.Next(); ok; step, ok = w.Seat.Next() {
		f := w.boards[min(step.Seat, len(w.boards))-1]
		f.waiting = append(f.waiting, step)
	}
	busy := false
	for _, f := range w.boards {
		moreToCome := f.advance(game)
		busy = busy || moreToCome
	}
	switch {
	case busy:
		return stage.NextFrame
	case game.Over && game.Record.Setup.Level == 0:
		if w.result == nil {
			w.result = &endScreen{stage: w.stage, opened: w.stage.Now}
		}
		return w.result.Tick()
	}
	w.result = nil
	wait := stage.NoTick
	for _, side := range game.Sides {
		if side.Timed && side.Running && w.boards[0].rules.Blitz {
			return clockTick
		} else if side.Timed && side.Running {
			wait = side.TimeLeft%time.Second + time.Millisecond // when the figure changes
		}
	}
	return wait
}

// advance animates the next queued move or, if there is none, shows the current game. It reports whether there is more to come.
func (f *watchedBoard) advance(game app.Snapshot) (busy bool) {
	if side := game.Side(f.view.Seat); side.WhyHidden != "" { // a pause covers the board at once
		inLevel := func(step app.Step) bool { return step.Event.(match3.Event).Level == side.Level }
		f.waiting = slices.DeleteFunc(f.waiting, inLevel)
		if f.animating != nil && inLevel(*f.animating) {
			f.motion, f.animating = nil, nil
		}
	}
	if f.moving() && len(f.waiting) <= maxQueuedMoves {
		return true
	}
	if f.animating == nil && len(f.waiting) == 0 {
		f.refreshView(game)
		return false
	}
	f.finishAnimation()
	for len(f.waiting) > 0 && f.animating == nil {
		step := f.waiting[0]
		f.waiting, f.animating = f.waiting[1:], &step
		if len(f.waiting) < maxQueuedMoves {
			f.animateMove(step.Event.(match3.Event))
		}
		if f.motion == nil {
			f.finishAnimation()
		}
	}
	return true
}

// animateMove starts a move's animation, if its level is the one on show.
func (f *watchedBoard) animateMove(event match3.Event) {
	motion := moveAnimation(event)
	if motion == nil || f.covered != "" || event.Level != f.view.Level || event.Seat != f.view.Seat {
		return
	}
	f.view.MovesLeft = kinds.ViewAfter(f.view, event).MovesLeft
	f.animate(motion)
}

func (f *watchedBoard) finishAnimation() {
	step := f.animating
	f.motion, f.animating = nil, nil
	if step == nil {
		return
	}
	f.refreshView(step.After)
	f.setMessage(narrate.WatchedMove(f.name(step.Seat), step.Event.(match3.Event)))
}

// refreshView shows a snapshot.
func (f *watchedBoard) refreshView(game app.Snapshot) {
	seat := max(f.run, 1)
	if f.run == 0 && len(game.Sides) == 2 && game.Side(2).MayMove {
		seat = 2
	}
	side := game.Side(seat)
	f.names, f.result, f.covered = game.Record.Players, game.Record.Result, side.WhyHidden
	if seen, ok := side.View.(kinds.Board); ok {
		f.view = seen.View
		if game.Over && f.hasGoals() {
			f.view.Points = f.result.Seats[0].Score // with the finale
		}
		return
	}
	f.view = match3.View{
		Rules: match3.Rules{Levels: f.rules.Levels, Blitz: f.rules.Blitz}, Level: side.Level, Seat: seat, Points: side.Points,
		Spec: match3.Level{Target: max(side.Target, 1)},
	}
	if side.Timed {
		f.view.MillisAllowed = max(int64(f.rules.Levels[side.Level-1].Seconds)*1000, side.TimeLeft.Milliseconds())
	}
}

// timeLeft is the clock of the level on show, which the player may already have left.
func (f *watchedBoard) timeLeft(game app.Snapshot) time.Duration {
	if side := game.Side(f.view.Seat); side.Level == f.view.Level {
		return side.TimeLeft
	}
	return time.Duration(f.view.MillisLeft) * time.Millisecond
}
