package canvas

import (
	"image"

	"github.com/charmbracelet/x/ansi"
)

// Display is what a terminal shows. It takes the terminal from one canvas to the next by
// writing only the cells that differ. The terminal must not wrap at its right edge.
type Display struct {
	cells  []cell
	stride int
	caret  caret
	pen    pen
	// cursor is where the next character would go, or nowhere.
	cursor image.Point
}

var nowhere = image.Pt(-1, -1)

// Invalidate makes the next update clear the terminal and redraw everything.
func (d *Display) Invalidate() { d.stride = 0 }

// Update appends what makes the terminal show all of c's grid: nothing, if it already does.
func (d *Display) Update(out []byte, c Canvas) []byte {
	g := c.grid
	if d.stride != g.stride || len(d.cells) != len(g.cells) {
		out = d.clear(out, c)
	}
	for y := 0; y*g.stride < len(g.cells); y++ {
		out = d.updateRow(out, g, y)
	}
	if g.caret.shown {
		out = d.moveTo(out, g.caret.at)
	}
	switch {
	case g.caret.shown && !d.caret.shown:
		out = append(out, ansi.ShowCursor...)
	case !g.caret.shown && d.caret.shown:
		out = append(out, ansi.HideCursor...)
	}
	d.caret = g.caret
	return out
}

func (d *Display) clear(out []byte, c Canvas) []byte {
	if len(d.cells) != len(c.grid.cells) {
		d.cells = make([]cell, len(c.grid.cells))
	}
	blank(d.cells)
	d.stride, d.caret, d.cursor, d.pen.look = c.grid.stride, caret{}, image.Point{}, c.Look
	return append(d.pen.reset(out), ansi.HideCursor+ansi.CursorHomePosition+ansi.EraseEntireScreen...)
}

func (d *Display) updateRow(out []byte, g *grid, y int) []byte {
	shown, fresh := d.cells[y*g.stride:][:g.stride], g.cells[y*g.stride:][:g.stride]
	// Terminals disagree on the width of a cluster or a wide character. What one may have
	// run over is written again, from a known place.
	overrun := 0
	for x := range fresh {
		if fresh[x] == shown[x] && x >= overrun {
			continue
		}
		cell := fresh[x]
		shown[x] = cell
		if cell.width == 0 {
			continue
		}
		out = d.pen.change(d.moveTo(out, image.Pt(x, y)), cell)
		out = g.appendGlyph(out, cell.glyph)
		d.cursor.X++
		if cell.glyph < 0 {
			overrun = g.stride
		}
		if cell.glyph < 0 || cell.width > 1 || d.cursor.X == g.stride {
			d.cursor = nowhere
		}
	}
	return out
}

func (d *Display) moveTo(out []byte, to image.Point) []byte {
	from := d.cursor
	d.cursor = to
	switch {
	case to == from:
		return out
	case to.Y == from.Y && to.X > from.X:
		return append(appendNumber(append(out, "\x1b["...), to.X-from.X), 'C')
	}
	return append(appendNumbers(appendNumber(append(out, "\x1b["...), to.Y+1), to.X+1), 'H')
}
