package canvas

import (
	"cmp"
	"strings"
)

// Picture is a grid of square pixels, two to a cell. Colour 0 is transparent.
type Picture struct {
	W, H   int
	pixels []Colour
}

// NewPicture returns a transparent picture.
func NewPicture(w, h int) Picture { return Picture{w, h, make([]Colour, w*h)} }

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
	for dy := range h {
		for dx := range w {
			p.Set(x+dx, y+dy, colour)
		}
	}
}

// Paste draws another picture with its corner at a pixel.
func (p Picture) Paste(x, y int, other Picture) {
	for i, colour := range other.pixels {
		p.Set(x+i%other.W, y+i/other.W, colour)
	}
}

func (p Picture) remade(w, h int, pixel func(x, y int) Colour) Picture {
	made := NewPicture(w, h)
	for i := range made.pixels {
		made.pixels[i] = pixel(i%w, i/w)
	}
	return made
}

// Mirrored returns the picture facing the other way.
func (p Picture) Mirrored() Picture {
	return p.remade(p.W, p.H, func(x, y int) Colour { return p.At(p.W-1-x, y) })
}

// Turned returns the picture a quarter turn clockwise.
func (p Picture) Turned() Picture {
	return p.remade(p.H, p.W, func(x, y int) Colour { return p.At(y, p.H-1-x) })
}

// Scaled returns the picture a whole number of times as large.
func (p Picture) Scaled(times int) Picture {
	return p.remade(p.W*times, p.H*times, func(x, y int) Colour { return p.At(x/times, y/times) })
}

// Tinted returns the picture mixed with a share of a colour.
func (p Picture) Tinted(tint Colour, share float64) Picture {
	return p.remade(p.W, p.H, func(x, y int) Colour {
		if colour := p.At(x, y); colour != 0 {
			return colour.Mix(tint, share)
		}
		return 0
	})
}

// Picture draws a picture with its corner at a cell. Where the look is not rich, it is a
// silhouette, in which what stands in as black is left out.
func (c Canvas) Picture(x, y int, p Picture) {
	for row := range (p.H + 1) / 2 {
		for col := range p.W {
			top, bottom := p.At(col, 2*row), p.At(col, 2*row+1)
			if under := c.at(x+col, y+row); under != nil && top|bottom != 0 {
				c.put(x+col, y+row, c.halves(top, bottom, under.style.BG))
			}
		}
	}
}

func (l Look) halves(top, bottom, under Colour) cell {
	switch {
	case !l.Rich():
		return l.silhouette(top, bottom, under)
	case top == bottom:
		return cell{" ", 1, Style{BG: top}}
	case top == 0:
		return cell{"▄", 1, Style{FG: bottom, BG: under}}
	case bottom == 0:
		return cell{"▀", 1, Style{FG: top, BG: under}}
	}
	// The lower half block meets its cell's edges in more fonts than the upper one.
	return cell{"▄", 1, Style{FG: bottom, BG: top}}
}

func (l Look) silhouette(top, bottom, under Colour) cell {
	glyphs := [...]string{" ", "▀", "▄", "█"}
	if l.ASCII {
		glyphs = [...]string{" ", `"`, "o", "8"}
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
	return cell{glyphs[lit], 1, style}
}

// Largest draws the largest of some pictures that fits, in the middle of c. They are given largest first.
func (c Canvas) Largest(pictures ...Picture) {
	for _, p := range pictures {
		if p.W <= c.W && p.H <= 2*c.H {
			whole := NewPicture(c.W, 2*c.H)
			whole.Paste((whole.W-p.W)/2, (whole.H-p.H+1)/2, p)
			c.Picture(0, 0, whole)
			return
		}
	}
}
