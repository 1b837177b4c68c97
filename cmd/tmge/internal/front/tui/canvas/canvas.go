// Package canvas is a grid of terminal cells to draw on: text, boxes, bars and pictures.
// It alone knows how to show them in 16 colours, in none, and in ASCII.
package canvas

import (
	"image"
	"slices"
)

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
	g := &grid{cells: make([]cell, w*h), stride: w, clusters: map[rune]string{}}
	c := Canvas{Look: look, W: w, H: h, grid: g, clip: image.Rect(0, 0, w, h)}
	c.Reset()
	return c
}

// Reset blanks the whole grid and forgets its buttons.
func (c Canvas) Reset() { c.grid.reset() }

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

// Click presses the topmost button at a place on the screen, and reports whether there was one.
func (c Canvas) Click(at image.Point) bool {
	for _, b := range slices.Backward(c.grid.buttons) {
		if at.In(b.area) {
			b.press()
			return true
		}
	}
	return false
}

// SetCaret asks for the terminal's own cursor at a cell, which is where an input method opens.
func (c Canvas) SetCaret(x, y int) {
	if at := c.origin.Add(image.Pt(x, y)); at.In(c.clip) {
		c.grid.caret = caret{at, true}
	}
}

// HasCaret reports whether the cursor has been asked for, as it is wherever text is typed.
func (c Canvas) HasCaret() bool { return c.grid.caret.shown }

// Fill blanks c in a style.
func (c Canvas) Fill(style Style) {
	blank := style.cell(' ', 1)
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		for x := c.clip.Min.X; x < c.clip.Max.X; x++ {
			c.grid.put(y*c.grid.stride+x, blank)
		}
	}
}
