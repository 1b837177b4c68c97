package tiles

import (
	"errors"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/board"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

type phase int

const (
	playing  phase = iota
	handOver       // a card that waits for the next player
	timeUp         // a moment in which late keys do nothing
	paused
	resigning
	lost // the game was changed elsewhere
)

const (
	clockTick  = 100 * time.Millisecond
	timeUpSpan = 900 * time.Millisecond
	// A level's last board is shown for bannerSpan, and the computer's next swap for a glance.
	bannerSpan = 700 * time.Millisecond
	glance     = 400 * time.Millisecond
)

// Game is the screen on which a match is played.
type Game struct {
	table
	hand
	match *play.Match
	phase phase
	// landing is the move being shown, until it has come to rest.
	landing *match3.Event
	// ended is the level that ended last, for the hand-over.
	ended    *match3.Ending
	timeUpAt time.Time
	skipping bool // the computer's turn
}

// Play returns the screen of a new or resumed match.
func Play(s *stage.Stage, match *play.Match) *Game {
	g := &Game{table: table{stage: s, names: match.Record().Players}, match: match}
	g.catchUp()
	g.cursor = match3.Cell{Row: g.view.Spec.Size / 2, Col: g.view.Spec.Size / 2}
	if g.phase = handOver; g.view.MillisAllowed == 0 {
		g.begin()
	}
	if swap, ok := match.StandingHint(); ok {
		g.hint = &swap
	}
	s.Note(narrate.Practice(match))
	return g
}

// catchUp shows the game as it stands.
func (g *Game) catchUp() {
	g.view, g.result = g.match.View(), g.match.State().Result()
	g.cursor = board.Clamp(g.cursor, g.view.Spec.Size)
}

// begin starts the turn that the hand-over announced.
func (g *Game) begin() {
	g.phase = playing
	g.animate(board.Deal(g.view.Board))
	if g.say(""); len(g.result.Levels) == 0 {
		g.say("Line up three of a kind. Pick a tile and a direction, or drag it.")
	}
}

// play hands the driver a person's move, and says whether it was made.
func (g *Game) play(text string) bool {
	event, err := g.match.Play(text)
	return g.show(event, err, nil)
}

// show starts to show what a move did, after a lead-in if there is one.
func (g *Game) show(played games.Event, err error, leadIn func(match3.Event) board.Motion) bool {
	if err != nil {
		if g.complain(err); errors.Is(err, repo.ErrConflict) {
			g.phase = lost
		}
		return false
	}
	event := played.(match3.Event)
	g.landing, g.picked, g.hint = &event, false, nil
	motion := board.Follow(event)
	if motion != nil && event.Ended != nil {
		motion = append(motion, board.Hold(settled(g.view, event).Board, event.Points, bannerSpan)...)
	}
	g.view.MovesLeft = settled(g.view, event).MovesLeft // spent at once, while the points come step by step
	if leadIn != nil && motion != nil {
		motion = append(leadIn(event), motion...)
	}
	if g.motion = nil; !g.skipping {
		g.animate(motion)
	}
	return true
}

// land ends any motion, and goes on to whatever follows the move it showed.
func (g *Game) land() {
	event := g.landing
	if g.motion, g.landing = nil, nil; event == nil {
		return
	}
	g.say(g.tell(*event))
	switch {
	case event.Ended == nil:
		if g.catchUp(); event.Kind == match3.KindHint {
			g.hint = &event.Swap
		}
	case event.Kind == match3.KindTimeout && !g.computersSeat():
		g.phase, g.ended, g.timeUpAt = timeUp, event.Ended, g.stage.Now
	default:
		g.ended = event.Ended
		g.endTurn()
	}
}

func (g *Game) endTurn() {
	g.phase, g.skipping = handOver, false
	g.catchUp()
	if g.say(""); g.match.Over() {
		g.stage.Replace(newFinish(g.stage, g.match, *g.ended))
	}
}

func (g *Game) computersSeat() bool { return g.view.Seat == 2 && g.match.Record().Setup.Computer }

// Tick moves animations, the computer and the clock on.
func (g *Game) Tick() time.Duration {
	if g.moving() {
		return stage.NextFrame
	}
	g.land()
	if g.phase != lost && g.match.Lost() {
		g.phase = lost
		g.complain(repo.ErrConflict)
	}
	switch {
	case g.phase == timeUp:
		if wait := timeUpSpan - g.stage.Now.Sub(g.timeUpAt); wait > 0 {
			return wait
		}
		g.endTurn()
	case g.phase != playing:
	case g.match.ComputerToMove():
		event, err := g.match.PlayComputer()
		return g.force(g.show(event, err, func(e match3.Event) board.Motion {
			return board.Hold(e.Before, 0, glance, board.MarkSwap(board.Picked, e.Swap)...)
		}))
	default:
		return g.runClock()
	}
	return stage.Still
}

func (g *Game) runClock() time.Duration {
	g.match.StartClock()
	if g.view.MillisAllowed == 0 {
		return stage.Still
	}
	if left := g.match.TimeLeft(); left > 0 {
		return g.match.RealTime(min(left, clockTick))
	}
	return g.force(g.play(match3.MoveTimeout))
}

// force follows a move that nobody chose. If that was refused, the game has no way on.
func (g *Game) force(made bool) time.Duration {
	if !made {
		g.phase = lost
	}
	return 0
}

// Hide stops the clock while the board cannot be seen.
func (g *Game) Hide() { g.match.StopClock() }

// Close leaves the match, so that it can be resumed.
func (g *Game) Close() {
	g.match.Leave()
	g.stage.Note(narrate.Left(g.match))
	if record := g.match.Record(); record.Setup.Daily && g.match.Over() {
		g.stage.Keep(narrate.Share(g.match, g.stage.ASCII)...)
	}
}

// Draw shows the board or the card that hides it, and the panel.
func (g *Game) Draw(f *stage.Frame) {
	f.Title, f.Aside, f.Keys = narrate.LevelHeading(g.view), g.aside(), g.keys()
	room, panel := split(f, g.view.Rules)
	scene, moving := g.scene()
	if !moving && g.phase == playing && !g.computersSeat() {
		scene.Marks = g.marks()
	}
	if g.phase == playing || g.phase == timeUp {
		g.drawBoard(room, scene)
	}
	g.drawCard(room, f.Theme)
	g.drawPanel(panel, f.Theme, scene, g.timeLeft())
}

// timeLeft is the clock of the turn being shown, which the driver may already have left.
func (g *Game) timeLeft() time.Duration {
	switch {
	case g.phase == timeUp:
		return 0
	case g.landing != nil && g.landing.Ended != nil:
		return time.Duration(g.view.MillisAllowed-g.landing.Ended.MillisUsed) * time.Millisecond
	}
	return g.match.TimeLeft()
}

func (g *Game) aside() string {
	record := g.match.Record()
	aside := strings.Join(g.names, " v ")
	if record.Setup.Daily {
		aside += " · daily challenge"
	}
	if record.Relaxed {
		aside += " · relaxed"
	}
	return aside
}
