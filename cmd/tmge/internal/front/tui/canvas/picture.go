package canvas

import (
	"cmp"
	"image"
	"slices"
	"strings"
)

// Picture is a grid of square pixels, two to a cell. Colour 0 is transparent.
type Picture struct {
	W, H   int
	pixels []Colour
}

// NewPicture returns a transparent picture.
func NewPicture(w, h int) Picture { return Picture{w, h, make([]Colour, w*h)} }

// Scratch returns a transparent picture the size of c. Its memory is reused, so it is valid only for the current frame.
func (c Canvas) Scratch() Picture {
	g, size := c.grid, c.W*2*c.H
	start := len(g.scratch)
	g.scratch = slices.Grow(g.scratch, size)[:start+size]
	clear(g.scratch[start:])
	return Picture{c.W, 2 * c.H, g.scratch[start:]}
}

// Sprite reads a picture from lines of text, with one character a pixel.
func Sprite(art string, palette func(letter byte) Colour) Picture {
	rows, width := strings.Fields(art), 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	p := NewPicture(width, len(rows))
	for y, row := range rows {
		for x := range len(row) {
			p.Set(x, y, palette(row[x]))
		}
	}
	return p
}

// At returns a pixel, or 0 outside the picture.
func (p Picture) At(x, y int) Colour {
	if x < 0 || y < 0 || x >= p.W || y >= p.H {
		return 0
	}
	return p.pixels[y*p.W+x]
}

// Set colours a pixel, unless the colour is transparent or the pixel outside.
func (p Picture) Set(x, y int, colour Colour) {
	if colour != 0 && x >= 0 && y >= 0 && x < p.W && y < p.H {
		p.pixels[y*p.W+x] = colour
	}
}

// Rect colours a rectangle.
func (p Picture) Rect(x, y, w, h int, colour Colour) {
	area := image.Rect(0, 0, p.W, p.H).Intersect(image.Rectangle{image.Pt(x, y), image.Pt(x+w, y+h)})
	if colour == 0 || area.Empty() {
		return
	}
	first := p.row(area.Min.Y)[area.Min.X:area.Max.X]
	for i := range first {
		first[i] = colour
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(p.row(y)[area.Min.X:], first)
	}
}

func (p Picture) row(y int) []Colour { return p.pixels[y*p.W:][:p.W] }

// Paste draws another picture with its corner at a pixel.
func (p Picture) Paste(x, y int, other Picture) {
	area := image.Rect(0, 0, p.W, p.H).Intersect(image.Rect(x, y, x+other.W, y+other.H))
	for row := area.Min.Y; row < area.Max.Y; row++ {
		to := p.row(row)[area.Min.X:area.Max.X]
		for i, colour := range other.row(row - y)[area.Min.X-x:][:len(to)] {
			if colour != 0 {
				to[i] = colour
			}
		}
	}
}

func (p Picture) mapPixels(w, h int, pixel func(x, y int) Colour) Picture {
	made := NewPicture(w, h)
	for y := range h {
		for x := range w {
			made.pixels[y*w+x] = pixel(x, y)
		}
	}
	return made
}

// Mirrored returns the picture facing the other way.
func (p Picture) Mirrored() Picture {
	return p.mapPixels(p.W, p.H, func(x, y int) Colour { return p.At(p.W-1-x, y) })
}

// Turned returns the picture a quarter turn clockwise.
func (p Picture) Turned() Picture {
	return p.mapPixels(p.H, p.W, func(x, y int) Colour { return p.At(y, p.H-1-x) })
}

// Scaled returns the picture a whole number of times as large.
func (p Picture) Scaled(times int) Picture {
	return p.mapPixels(p.W*times, p.H*times, func(x, y int) Colour { return p.At(x/times, y/times) })
}

// Tinted returns the picture mixed with a share of a colour.
func (p Picture) Tinted(tint Colour, share float64) Picture {
	return p.mapPixels(p.W, p.H, func(x, y int) Colour {
		if colour := p.At(x, y); colour != 0 {
			return colour.Mix(tint, share)
		}
		return 0
	})
}

// Picture draws a picture with its corner at a cell. Without colour or half blocks it draws a silhouette, and leaves out pixels
// whose fallback colour is black.
func (c Canvas) Picture(x, y int, p Picture) {
	corner, rich := c.origin.Add(image.Pt(x, y)), c.HasPictures()
	area := c.clip.Intersect(image.Rect(0, 0, p.W, (p.H+1)/2).Add(corner))
	for row := area.Min.Y; row < area.Max.Y; row++ {
		start, left, upper := row*c.grid.stride+area.Min.X, area.Min.X-corner.X, 2*(row-corner.Y)
		cells := c.grid.cells[start:][:area.Dx()]
		for i, top := range p.row(upper)[left:][:len(cells)] {
			switch bottom := p.At(left+i, upper+1); {
			case top|bottom == 0:
			case rich && cells[i].width == 1:
				cells[i] = halfBlockCell(top, bottom, cells[i].bg)
			case rich:
				c.grid.put(start+i, halfBlockCell(top, bottom, cells[i].bg))
			default:
				c.grid.put(start+i, c.silhouette(top, bottom, cells[i].bg))
			}
		}
	}
}

func halfBlockCell(top, bottom, under Colour) cell {
	switch {
	case top == bottom:
		return cell{glyph: ' ', bg: top, width: 1}
	case top == 0:
		return cell{glyph: '▄', fg: bottom, bg: under, width: 1}
	case bottom == 0:
		return cell{glyph: '▀', fg: top, bg: under, width: 1}
	}
	// The lower half block meets its cell's edges in more fonts than the upper one.
	return cell{glyph: '▄', fg: bottom, bg: top, width: 1}
}

func (l Look) silhouette(top, bottom, under Colour) cell {
	glyphs := [...]rune{' ', '▀', '▄', '█'}
	if l.ASCII {
		glyphs = [...]rune{' ', '"', 'o', '8'}
	}
	lit, style := 0, Style{BG: under}
	for half, colour := range [...]Colour{top, bottom} {
		if colour != 0 && colour.basic() != Black {
			lit, style.FG = lit|1<<half, colour
		}
	}
	if lit == 0 {
		style.BG = cmp.Or(top, bottom)
	}
	return style.cell(glyphs[lit], 1)
}

// Largest draws the largest of some pictures that fits, in the middle of c. They are given largest first.
func (c Canvas) Largest(pictures ...Picture) {
	for _, p := range pictures {
		if p.W <= c.W && p.H <= 2*c.H {
			whole := c.Scratch()
			whole.Paste((whole.W-p.W)/2, (whole.H-p.H+1)/2, p)
			c.Picture(0, 0, whole)
			return
		}
	}
}
