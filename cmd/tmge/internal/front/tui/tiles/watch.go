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

// mostBehind is how many moves may wait for their animation. A player who skips theirs is caught up with.
const mostBehind = 2

// watching is the screen of a game that others play.
type watching struct {
	stage.Gallery
	stage *stage.Stage
	// feeds has one for each run of a race, and otherwise one for both seats.
	feeds []*feed
	// result is the table of levels, once the last move of the game has been shown.
	result *finish
}

// feed is one board as a watcher sees it.
type feed struct {
	display
	rules match3.Rules
	// run is the seat that it follows, or 0 for whichever is to move.
	run int
	// covered says why there is no board. The view then has only the level and its points.
	covered string
	waiting []app.Step
	// landing is the move being shown, until it has come to rest.
	landing *app.Step
}

// Watch returns the screen for a watcher's seat.
func Watch(s *stage.Stage, seat *app.Seat) stage.Screen {
	game := seat.Snapshot()
	w, runs := &watching{Gallery: s.Watching(seat), stage: s}, []int{0}
	if game.Record.Setup.Race {
		runs = []int{1, 2}
	}
	for _, run := range runs {
		f := &feed{display: display{stage: s, numbered: true}, rules: kinds.TileRules(game.Kind.Game, game.Record.Setup.Rules), run: run}
		f.catchUp(game)
		w.feeds = append(w.feeds, f)
	}
	return w
}

// Tick shows the moves that have been made, each board at its own pace.
func (w *watching) Tick() time.Duration {
	game := w.Look() // before the steps, so that it is never ahead of one that is still to be shown
	for step, ok := w.Seat.Next(); ok; step, ok = w.Seat.Next() {
		f := w.feeds[min(step.Seat, len(w.feeds))-1]
		f.waiting = append(f.waiting, step)
	}
	busy := false
	for _, f := range w.feeds {
		moreToCome := f.advance(game)
		busy = busy || moreToCome
	}
	switch {
	case busy:
		return stage.NextFrame
	case game.Over && game.Record.Setup.Level == 0:
		if w.result == nil {
			w.result = &finish{stage: w.stage, opened: w.stage.Now}
		}
		return w.result.Tick()
	}
	w.result = nil
	wait := stage.Still
	for _, side := range game.Sides {
		if side.Timed && side.Running && w.feeds[0].rules.Blitz {
			return clockTick
		} else if side.Timed && side.Running {
			wait = side.TimeLeft%time.Second + time.Millisecond // when the figure changes
		}
	}
	return wait
}

// advance shows the next move or else the game as it stands, and says whether there is more to come.
func (f *feed) advance(game app.Snapshot) (busy bool) {
	if side := game.Side(f.view.Seat); side.WhyHidden != "" { // a pause covers the board at once
		inLevel := func(step app.Step) bool { return step.Event.(match3.Event).Level == side.Level }
		f.waiting = slices.DeleteFunc(f.waiting, inLevel)
		if f.landing != nil && inLevel(*f.landing) {
			f.motion, f.landing = nil, nil
		}
	}
	if f.moving() && len(f.waiting) <= mostBehind {
		return true
	}
	if f.landing == nil && len(f.waiting) == 0 {
		f.catchUp(game)
		return false
	}
	f.land()
	for len(f.waiting) > 0 && f.landing == nil {
		step := f.waiting[0]
		f.waiting, f.landing = f.waiting[1:], &step
		if len(f.waiting) < mostBehind {
			f.follow(step.Event.(match3.Event))
		}
		if f.motion == nil {
			f.land()
		}
	}
	return true
}

// follow starts a move's animation, if its level is the one on show.
func (f *feed) follow(event match3.Event) {
	motion := follow(event)
	if motion == nil || f.covered != "" || event.Level != f.view.Level || event.Seat != f.view.Seat {
		return
	}
	f.view.MovesLeft = kinds.ViewAfter(f.view, event).MovesLeft
	f.animate(motion)
}

func (f *feed) land() {
	step := f.landing
	f.motion, f.landing = nil, nil
	if step == nil {
		return
	}
	f.catchUp(step.After)
	f.say(narrate.Watched(f.name(step.Seat), step.Event.(match3.Event)))
}

// catchUp shows a snapshot.
func (f *feed) catchUp(game app.Snapshot) {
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
func (f *feed) timeLeft(game app.Snapshot) time.Duration {
	if side := game.Side(f.view.Seat); side.Level == f.view.Level {
		return side.TimeLeft
	}
	return time.Duration(f.view.MillisLeft) * time.Millisecond
}
