package tiles

import (
	"cmp"
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
)

// The rows above and below a board of a race. In the lowest window, a message gets only one.
const headRows, footRows = 3, 2

// Draw shows one board with its panel, the two of a race side by side, or the result.
func (w *watchScreen) Draw(f *stage.Frame) {
	game := w.Frame(f)
	switch {
	case w.result != nil && game.Over:
		c := f.Middle(76, 17)
		w.result.drawScores(c.Sub(1, max(w.result.drawHead(c, f.Theme, game), 8), c.W-2, 8), f.Theme, game)
	case len(w.boards) == 1:
		w.boards[0].drawAlone(f, game)
	default:
		w.drawRace(f, game)
	}
}

func (f *watchedBoard) drawAlone(frame *stage.Frame, game app.Snapshot) {
	room, panel := splitFrame(frame, f.rules)
	scene, _ := f.scene()
	if f.covered == "" {
		scene = f.withMultiplier(scene, f.timeLeft(game))
		f.drawBoard(room, scene)
	} else {
		drawCover(room.Middle(cardWidth, 7), frame.Theme, f.covered)
	}
	shown := f.display
	if idle := narrate.IdleReason(game, f.view.Seat); idle != "" && game.Ended == nil {
		shown.setMessage(idle)
	}
	shown.drawPanel(panel, frame.Theme, scene, f.timeLeft(game))
}

func drawCover(c canvas.Canvas, theme stage.Theme, why string) {
	c = c.Box(theme.Line)
	c.Middle(c.W-4, len(canvas.Lines(why, c.W-4))).CentreWrap(0, why, theme.Plain)
}

// drawRace gives each run a column that suits every level, so that nothing jumps about.
func (w *watchScreen) drawRace(f *stage.Frame, game app.Snapshot) {
	half := f.Sub(0, 0, f.W/2-2, f.H-headRows-1)
	width, height := 0, 0
	for _, level := range w.boards[0].rules.Levels {
		layout := board.FitToWatch(half, level.Size)
		width, height = max(width, layout.W), max(height, layout.H)
	}
	width = max(width, min(half.W, cardWidth))
	both := f.Middle(min(2*width+6, f.W-2), min(headRows+height+footRows, f.H))
	for i, feed := range w.boards {
		feed.drawRun(both.Sub(i*(both.W-width), 0, width, both.H), f.Theme, game, height)
	}
}

func (f *watchedBoard) drawRun(c canvas.Canvas, theme stage.Theme, game app.Snapshot, boardRows int) {
	scene, moving := f.scene()
	if f.covered == "" {
		scene = f.withMultiplier(scene, f.timeLeft(game))
	}
	f.drawStanding(c, theme, game, scene)
	room, idle := c.Sub(0, headRows, c.W, boardRows), stage.ShortenNames(narrate.IdleReason(game, f.run), game)
	if f.covered == "" {
		f.drawBoardAs(board.FitToWatch(room, f.view.Spec.Size), room, scene)
	} else {
		drawCover(room.Middle(room.W-2, 7), theme, f.covered)
	}
	shown := f.display
	if !moving {
		shown.setMessage(cmp.Or(idle, stage.ShortenNames(f.message, game)))
	}
	shown.drawMessage(c.Below(headRows+boardRows), theme, scene)
}

// drawStanding takes three rows: who leads, the level with its limit, and a bar of its points.
func (f *watchedBoard) drawStanding(c canvas.Canvas, theme stage.Theme, game app.Snapshot, scene board.Scene) {
	view, run, ink, points := f.view, f.result.Seats[f.run-1], theme.Seat(f.run), f.view.Points+scene.Points
	total := run.Score
	if run.Run == games.RunOpen {
		total += points
	}
	c.Text(0, 0, canvas.Fit(f.name(f.run), c.W-12), ink.Strong())
	c.Right(0, fmt.Sprint("Total ", total), theme.Strong)
	switch left := f.timeLeft(game); {
	case run.Run != games.RunOpen:
	case view.MillisAllowed > 0:
		c.Right(1, fmt.Sprint("Time Left: ", int(left.Seconds())), urgency(theme, left < lowTime))
	case view.Spec.Moves > 0:
		c.Right(1, fmt.Sprint("Moves left: ", view.MovesLeft), urgency(theme, view.MovesLeft <= fewMoves))
	}
	if view.Rules.Blitz {
		if scene.Multiplier > 0 {
			c.Text(0, 1, fmt.Sprint("Multiplier x", scene.Multiplier), canvas.Style{FG: board.MultiplierColour(scene.Multiplier), Bold: true})
		}
		c.Bar(2, float64(points)/float64(max(game.Side(1).Points, game.Side(2).Points, 1)), ink, theme.Line)
		return
	}
	c.Text(c.Text(0, 1, fmt.Sprintf("Level %d: ", view.Level), theme.Muted), 1, fmt.Sprint(points, "/", view.Spec.Target), theme.Plain)
	if points >= view.Spec.Target {
		ink = theme.Good
	}
	c.Bar(2, float64(points)/float64(view.Spec.Target), ink, theme.Line)
}
