package tiles

import (
	"image"

	"tmge/cmd/tmge/internal/tui/board"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/games"
	"tmge/games/match3"
)

// hand is what the player is about to do. It is no part of the game.
type hand struct {
	cursor match3.Cell
	picked bool
	// dragging says that the mouse button went down on the cursor and is still held.
	dragging bool
	hint     *match3.Swap
}

func (h hand) marks() (marks []board.Mark) {
	if h.hint != nil {
		marks = board.MarkSwap(board.Advised, *h.hint)
	}
	if h.picked {
		return append(marks, board.Mark{Kind: board.Picked, At: h.cursor})
	}
	return append(marks, board.Mark{Kind: board.Cursor, At: h.cursor})
}

func (g *Game) keys() []stage.Hint {
	switch {
	case g.phase == timeUp:
		return stage.Hints("q leave")
	case g.phase == lost:
		return g.choices()
	case g.phase != playing:
		return append(g.choices(), stage.Hints("? rules", "q leave")...)
	case g.computersSeat():
		return stage.Hints("Space skip the computer's turn", "p pause", "? rules", "q leave")
	case g.picked:
		return stage.Hints("←↑↓→ swap that way", "Space put it back", "? rules", "q leave")
	}
	// There is room for one of these. Without hints, there is most likely a clock to pause.
	extra := "p pause"
	if g.view.Rules.Hints > 0 {
		extra = "i hint"
	}
	resign := "r resign"
	if g.rival != nil && g.rival.result.Run == games.RunResigned {
		resign = "r win"
	}
	return stage.Hints("←↑↓→ move", "Space pick", "Shift+→ swap", extra, resign, "? rules", "q leave")
}

// Key skips any animation, and then acts on the board as that left it.
func (g *Game) Key(key stage.Key) {
	switch {
	case key.Is("q"):
		g.stage.Pop()
	case key.Is("?") && g.phase != timeUp:
		g.stage.Push(help(g.stage, g.view))
	case g.phase != playing:
		g.answerCard(key)
	case g.computersSeat() && !key.Is("p", "esc"):
		g.skipping = true
		g.land()
	case g.skipAhead():
		g.keyOnBoard(key)
	}
}

// skipAhead ends any animation, and says whether the same turn goes on. A key meant for
// one board must not start the next player's clock.
func (g *Game) skipAhead() bool {
	g.land()
	return g.phase == playing
}

func (g *Game) keyOnBoard(key stage.Key) {
	direction, steers := key.Direction()
	switch {
	case steers && (g.picked || key.Shifted()):
		g.swap(direction)
	case steers:
		g.cursor = board.Clamp(match3.Swap{From: g.cursor, Direction: direction}.To(), g.view.Spec.Size)
	case key.Confirms():
		g.picked = !g.picked
	case key.Is("esc") && g.picked:
		g.picked = false
	case key.Is("p", "esc") && g.view.MillisAllowed > 0 && g.Seat.Snapshot().NoPause:
		g.say("In a club race the clock does not stop.")
	case key.Is("p", "esc"):
		g.interrupt(paused)
	case key.Is("r"):
		g.interrupt(resigning)
	case key.Is("i") && g.hint != nil:
		g.say("The hint is on the board: " + g.hint.String())
	case key.Is("i"):
		g.play(match3.MoveHint)
	}
}

func (g *Game) interrupt(card phase) {
	g.phase = card
	g.Seat.LookAway()
}

func (g *Game) swap(direction match3.Direction) {
	swap := match3.Swap{From: g.cursor, Direction: direction}
	g.picked, g.dragging = false, false
	// The clock runs on through a bounce, or refused swaps would buy time to look.
	g.Seat.Face()
	if !g.play(swap.String()) {
		g.animate(board.Bounce(g.view.Board, swap))
	}
}

// Point swaps by two clicks or by a drag.
func (g *Game) Point(mouse stage.Mouse) {
	if g.phase != playing {
		return
	}
	cell, onBoard := g.painter.CellAt(mouse.At.Sub(g.area.Origin()))
	away := image.Pt(cell.Col-g.cursor.Col, cell.Row-g.cursor.Row)
	switch {
	case mouse.Action == stage.Press && g.computersSeat():
		g.Key(stage.Key{Name: "space"})
	case mouse.Action == stage.Press:
		if g.skipAhead() {
			g.click(cell, onBoard, away)
		}
	case g.dragging && away != image.Point{} && g.skipAhead():
		g.swap(towards(away))
	case mouse.Action == stage.Release:
		g.dragging = false
	}
}

func (g *Game) click(cell match3.Cell, onBoard bool, away image.Point) {
	switch distance := away.X*away.X + away.Y*away.Y; {
	case !onBoard:
		g.picked, g.dragging = false, false
	case g.picked && distance == 1:
		g.swap(towards(away))
	default:
		g.cursor, g.picked, g.dragging = cell, !g.picked || distance > 0, true
	}
}

func towards(away image.Point) match3.Direction {
	switch across := away.X*away.X >= away.Y*away.Y; {
	case across && away.X < 0:
		return match3.Left
	case across:
		return match3.Right
	case away.Y < 0:
		return match3.Up
	}
	return match3.Down
}
