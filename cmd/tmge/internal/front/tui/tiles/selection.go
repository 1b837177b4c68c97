package tiles

import (
	"image"

	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/match3"
)

// selection is the cursor, the picked tile and the hint on a board. It is no part of the game's state.
type selection struct {
	cursor match3.Cell
	picked bool
	// dragging is true if the mouse button went down on the cursor and is still held.
	dragging bool
	hint     *match3.Swap
}

func (h selection) marks() (marks []board.Mark) {
	if h.hint != nil {
		marks = board.MarkSwap(board.Suggested, *h.hint)
	}
	if h.picked {
		return append(marks, board.Mark{Kind: board.Picked, At: h.cursor})
	}
	return append(marks, board.Mark{Kind: board.Cursor, At: h.cursor})
}

// handles reports whether [selection.press] handles a key.
func (h selection) handles(key stage.Key) bool {
	return key.IsDirection() || key.Confirms() || key.Is("esc") && h.picked
}

// press moves the cursor, picks a tile or puts it back, or returns the swap that the key asks for.
func (h *selection) press(key stage.Key, size int) (swap match3.Swap, swaps bool) {
	direction, steers := towards(key.Step()), key.IsDirection()
	switch {
	case steers && (h.picked || key.Shifted()):
		return h.release(direction), true
	case steers:
		h.cursor = board.Clamp(match3.Swap{From: h.cursor, Direction: direction}.To(), size)
	default:
		h.picked = !h.picked
	}
	return swap, false
}

// point follows the mouse on a display, and returns the swap that two clicks or a drag ask for.
func (h *selection) point(mouse stage.Mouse, on *display) (swap match3.Swap, swaps bool) {
	cell, onBoard := on.painter.CellAt(mouse.At.Sub(on.area.Origin()))
	away := image.Pt(cell.Col-h.cursor.Col, cell.Row-h.cursor.Row)
	distance, pressed := away.X*away.X+away.Y*away.Y, mouse.Action == stage.Press
	switch {
	case pressed && !onBoard:
		h.picked, h.dragging = false, false
	case pressed && h.picked && distance == 1, !pressed && h.dragging && distance > 0:
		return h.release(towards(away)), true
	case pressed:
		h.cursor, h.picked, h.dragging = cell, !h.picked || distance > 0, true
	case mouse.Action == stage.Release:
		h.dragging = false
	}
	return swap, false
}

func (h *selection) release(direction match3.Direction) match3.Swap {
	h.picked, h.dragging = false, false
	return match3.Swap{From: h.cursor, Direction: direction}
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
