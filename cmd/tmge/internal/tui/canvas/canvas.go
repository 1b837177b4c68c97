// Package canvas is a grid of terminal cells to draw on: text, boxes, bars and pictures.
// It alone knows how to show them in 16 colours, in none, and in ASCII.
package canvas

import (
	"image"
	"slices"
	"strings"
)

// cell holds one character. The cell that a wide one covers has width 0.
type cell struct {
	text  string
	width int
	style Style
}

type button struct {
	area  image.Rectangle
	press func()
}

type grid struct {
	cells   []cell
	stride  int
	buttons []button
}

// Canvas is a window on a grid. Coordinates count from its corner, and what falls outside is dropped.
type Canvas struct {
	Look
	W, H int

	grid   *grid
	origin image.Point
	clip   image.Rectangle
}

// New returns a blank canvas.
func New(look Look, w, h int) Canvas {
	c := Canvas{Look: look, W: w, H: h, grid: &grid{cells: make([]cell, w*h), stride: w}, clip: image.Rect(0, 0, w, h)}
	c.Reset()
	return c
}

// Reset blanks the whole grid and forgets its buttons.
func (c Canvas) Reset() {
	c.grid.buttons = c.grid.buttons[:0]
	for i := range c.grid.cells {
		c.grid.cells[i] = cell{text: " ", width: 1}
	}
}

// Sub returns a window on a part of c.
func (c Canvas) Sub(x, y, w, h int) Canvas {
	c.W, c.H, c.origin = max(w, 0), max(h, 0), c.origin.Add(image.Pt(x, y))
	c.clip = c.clip.Intersect(image.Rect(0, 0, c.W, c.H).Add(c.origin))
	return c
}

// Middle returns a window of at most this size in the middle of c.
func (c Canvas) Middle(w, h int) Canvas {
	w, h = min(w, c.W), min(h, c.H)
	return c.Sub((c.W-w)/2, (c.H-h)/2, w, h)
}

// Below returns the part of c from row y down.
func (c Canvas) Below(y int) Canvas { return c.Sub(0, y, c.W, c.H-y) }

// Row returns one row of c.
func (c Canvas) Row(y int) Canvas { return c.Sub(0, y, c.W, 1) }

// Origin returns the place of c's corner on the screen.
func (c Canvas) Origin() image.Point { return c.origin }

// OnClick makes all of c a button.
func (c Canvas) OnClick(press func()) {
	c.grid.buttons = append(c.grid.buttons, button{c.clip, press})
}

// Click presses the topmost button at a place on the screen, and says whether there was one.
func (c Canvas) Click(at image.Point) bool {
	for _, b := range slices.Backward(c.grid.buttons) {
		if at.In(b.area) {
			b.press()
			return true
		}
	}
	return false
}

// Fill blanks c in a style.
func (c Canvas) Fill(style Style) {
	for y := range c.H {
		for x := range c.W {
			c.put(x, y, cell{" ", 1, style})
		}
	}
}

// at returns a cell, or nil outside the window.
func (c Canvas) at(x, y int) *cell {
	p := c.origin.Add(image.Pt(x, y))
	if !p.In(c.clip) {
		return nil
	}
	return &c.grid.cells[p.Y*c.grid.stride+p.X]
}

func (c Canvas) put(x, y int, fresh cell) {
	if c.at(x, y) == nil || c.at(x+fresh.width-1, y) == nil {
		return
	}
	start := (c.origin.Y+y)*c.grid.stride + c.origin.X + x
	for i := start; i < start+fresh.width; i++ {
		c.grid.split(i)
	}
	c.grid.cells[start] = fresh
	for i := start + 1; i < start+fresh.width; i++ {
		c.grid.cells[i] = cell{style: fresh.style}
	}
}

// split blanks the wide cell that covers a place, since half of one cannot be shown.
func (g *grid) split(i int) {
	if g.cells[i].width == 1 {
		return
	}
	for g.cells[i].width == 0 {
		i--
	}
	for end := i + g.cells[i].width; i < end; i++ {
		g.cells[i].text, g.cells[i].width = " ", 1
	}
}

// anchor makes a coloured blank at the end of a row a no-break space. As a plain space it
// would be drawn by erasing, which some terminals do without the colour.
func (l Look) anchor(row []cell) {
	for i := len(row) - 1; i >= 0 && row[i].text == " " && !l.ASCII; i-- {
		if row[i].style.BG != 0 && l.Depth != Mono {
			row[i].text = "\u00a0"
			return
		}
	}
}

// String returns the whole grid as lines with their escape sequences.
func (c Canvas) String() string {
	if len(c.grid.cells) == 0 {
		return ""
	}
	out := make([]byte, 0, 8*len(c.grid.cells))
	for row := range slices.Chunk(c.grid.cells, c.grid.stride) {
		c.anchor(row)
		var current Style
		for _, cell := range row {
			if cell.width > 0 && cell.style != current {
				out, current = c.appendStyle(out, cell.style), cell.style
			}
			out = append(out, cell.text...)
		}
		out = append(out, "\x1b[m\n"...)
	}
	return strings.TrimSuffix(string(out), "\n")
}
