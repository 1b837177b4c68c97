package tiles

import (
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

type phase int

const (
	playing  phase = iota
	handOver       // a card announces the next player or level
	timeUp         // a moment, or the finale of a Blitz, in which late keys do nothing
	paused
	resigning
	aborted // the game was changed elsewhere
)

const (
	clockTick  = 100 * time.Millisecond
	timeUpSpan = 900 * time.Millisecond
	// bannerSpan is how long a level's last board is shown, and glance how long the computer's next swap is marked.
	bannerSpan        = 700 * time.Millisecond
	computerSwapPause = 400 * time.Millisecond
)

// Game is the screen on which a game, or one run of a race, is played.
type Game struct {
	display
	selection
	stage.PlayerBase
	phase phase
	// animating is the move whose animation is running, or nil.
	animating *match3.Event
	// ended is the level that ended last, for the card before the next.
	ended    *match3.Ending
	timeUpAt time.Time
	skipping bool // the computer's turn
	// finish, if set, makes the end screen in place of the usual one.
	finish func(*app.Seat) stage.Screen
	// demo is shown on the card before a level that brings in something new.
	demo *elementDemo
}

// Play returns the screen of a new or resumed game.
func Play(s *stage.Stage, seat *app.Seat) stage.Screen { return open(s, seat, false) }

// open shows a card before any clock starts, unless the player is ready.
func open(s *stage.Stage, seat *app.Seat, ready bool) stage.Screen {
	game := seat.Snapshot()
	if !game.Own().MayMove && !game.ComputerToMove() {
		return newEndScreen(s, seat, nil, nil)
	}
	g := newGame(s, seat)
	if g.view.MillisAllowed == 0 || game.Own().Running || ready {
		g.begin()
	}
	if g.view.Rules.Blitz {
		s.Go(func() func() {
			bests := s.Client.BestScores(s.Context, game)
			return func() { g.bests = bests }
		})
	}
	s.Note(narrate.PracticeWarning(game))
	return g
}

// PlayAttempt returns the screen of an attempt at a campaign's level, with the card that
// introduces it if asked to. finish makes the screen that follows.
func PlayAttempt(s *stage.Stage, seat *app.Seat, introduce bool, finish func(*app.Seat) stage.Screen) stage.Screen {
	g := newGame(s, seat)
	g.finish = finish
	if !introduce || !g.view.Fresh {
		g.begin()
		return g
	}
	g.demo = newElementDemo(s, g.view)
	if g.demo != nil {
		g.setMessage(narrate.StarThresholds(g.view.Puzzle)) // its card has no room for them
	}
	return g
}

func newGame(s *stage.Stage, seat *app.Seat) *Game {
	g := &Game{display: display{stage: s, names: seat.Snapshot().Record.Players}, PlayerBase: s.NewPlayerBase(seat), phase: handOver}
	g.refreshView()
	g.cursor = match3.Cell{Row: g.view.Spec.Size / 2, Col: g.view.Spec.Size / 2}
	return g
}

// refreshView loads the view from the game's current state.
func (g *Game) refreshView() {
	game := g.Seat.Snapshot()
	seen := game.Own().View.(kinds.Board)
	g.view, g.hint, g.result = seen.View, seen.Hint, game.Record.Result
	g.cursor = board.Clamp(g.cursor, g.view.Spec.Size)
}

// begin dismisses the card before a turn, and deals the board.
func (g *Game) begin() {
	g.phase, g.demo = playing, nil
	g.animate(board.Deal(g.view.Board))
	g.setMessage("")
	switch {
	case len(g.result.Levels) == 0 && g.view.Level == 1:
		g.setMessage("Line up three of a kind. Pick a tile and a direction, or drag it.")
	case g.hasGoals() && g.view.Fresh:
		g.setMessage(g.view.Puzzle.Idea)
	}
}

// play hands the table a person's move, and reports whether it was made.
func (g *Game) play(text string) bool {
	if err := g.Seat.Play(text); err != nil {
		g.showError(err)
		return false
	}
	return g.showNext()
}

// showNext starts to show the next move, and reports whether there was one.
func (g *Game) showNext() bool {
	step, ok := g.Seat.Next()
	if !ok {
		return false
	}
	event := step.Event.(match3.Event)
	g.phase, g.animating, g.picked, g.hint = playing, &event, false, nil
	if outOfTime := event.Kind == match3.KindTimeout || g.view.Rules.Blitz && board.HasFinale(event); outOfTime && !g.computersSeat() {
		g.phase, g.timeUpAt = timeUp, g.stage.Now
	}
	motion := moveAnimation(event)
	if event.Kind == match3.KindSwap && g.computersSeat() {
		motion = append(board.Hold(event.Before, 0, computerSwapPause, board.MarkSwap(board.Picked, event.Swap)...), motion...)
	}
	g.view.MovesLeft = kinds.ViewAfter(g.view, event).MovesLeft // spent at once, while the points come step by step
	g.motion = nil
	if !g.skipping {
		g.animate(motion)
	}
	return true
}

// finishAnimation skips to the end of any animation, and then updates the view or ends the turn.
func (g *Game) finishAnimation() {
	event := g.animating
	g.motion, g.animating = nil, nil
	if event == nil {
		return
	}
	g.setMessage(g.describeMove(*event))
	switch {
	case event.Ended == nil:
		g.refreshView()
	case g.phase == timeUp:
		g.view, g.ended = kinds.ViewAfter(g.view, *event), event.Ended
	default:
		g.ended = event.Ended
		g.endTurn()
	}
}

func (g *Game) endTurn() {
	g.phase, g.skipping = handOver, false
	g.refreshView()
	g.setMessage("")
	switch game := g.Seat.Snapshot(); {
	case game.Own().MayMove || game.ComputerToMove():
	case g.finish != nil:
		g.stage.Replace(g.finish(g.TransferSeat()))
	default:
		g.stage.Replace(newEndScreen(g.stage, g.TransferSeat(), g.ended, g.bests))
	}
}

func (g *Game) computersSeat() bool {
	return g.view.Seat == 2 && g.Seat.Snapshot().Record.Setup.Computer
}

// Tick moves animations on, and shows the moves that the table has made.
func (g *Game) Tick() time.Duration {
	if g.moving() || g.demo.moving(g.stage.Now) {
		return stage.NextFrame
	}
	g.finishAnimation()
	if g.stage.Top() != g {
		return stage.NoTick
	}
	if g.phase == timeUp {
		if wait := timeUpSpan - g.stage.Now.Sub(g.timeUpAt); wait > 0 {
			return wait
		}
		g.endTurn()
		return stage.NoTick
	}
	// The computer moves only when asked for the next step, so do not ask while a card is showing.
	if g.phase == playing || !g.computersSeat() {
		shown := g.showNext()
		if shown {
			return 0
		}
	}
	if g.phase == playing {
		g.Seat.StartClock()
	}
	game := g.Seat.Snapshot()
	switch own := game.Own(); {
	case game.Ended != nil:
		g.phase = aborted
		g.showError(game.Ended)
	case own.Timed && own.Running:
		return clockTick
	}
	return stage.NoTick
}

// Hide stops the clock while the board cannot be seen.
func (g *Game) Hide() { g.Seat.PauseClock() }

// CanPause reports whether a clock is in play which may be stopped.
func (g *Game) CanPause() bool {
	return g.phase == playing && g.view.MillisAllowed > 0 && !g.Seat.Snapshot().NoPause
}

// Draw shows the board or the card that hides it, and the panel.
func (g *Game) Draw(f *stage.Frame) {
	game := g.Seat.Snapshot()
	if game.Record.Setup.Race {
		g.rival = rivalOf(game)
	}
	f.Title, f.Subtitle, f.Keys = narrate.LevelTitle(g.view), subtitle(game), g.keys()
	room, panel := splitFrame(f, g.view.Rules)
	scene, moving := g.scene()
	scene = g.withMultiplier(scene, g.timeLeft(game))
	// In Blitz the next swap is aimed while the tiles still fall, so the cursor stays in view.
	if (!moving || g.view.Rules.Blitz && scene.Marks == nil) && g.phase == playing && !g.computersSeat() {
		scene.Marks = g.marks()
	}
	if g.phase == playing || g.phase == timeUp {
		g.drawBoard(room, scene)
	}
	g.drawCard(room, f.Theme)
	g.drawPanel(panel, f.Theme, scene, g.timeLeft(game))
}

// timeLeft is the clock of the turn being shown, which the driver may already have left.
func (g *Game) timeLeft(game app.Snapshot) time.Duration {
	switch {
	case g.phase == timeUp:
		return 0
	case g.animating != nil && g.animating.Ended != nil:
		return time.Duration(g.view.MillisAllowed-g.animating.Ended.MillisUsed) * time.Millisecond
	}
	return game.Side(g.view.Seat).TimeLeft
}

func subtitle(game app.Snapshot) string {
	aside, record := narrate.PlayersAndWatchers(game), game.Record
	if record.Setup.Daily {
		aside += " · daily challenge"
	}
	if record.Setup.Race {
		aside += " · race"
	}
	if record.Unrated {
		aside += " · unrated"
	}
	if record.Relaxed {
		aside += " · relaxed"
	}
	return aside
}
