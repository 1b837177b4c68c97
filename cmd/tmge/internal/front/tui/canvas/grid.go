package canvas

import (
	"hash/crc32"
	"image"
	"unicode/utf8"
)

// cell holds one character. It is small and has no pointer, so that a whole screen is quick
// to clear and to compare. The cell that a wide one covers has width 0.
type cell struct {
	// glyph is a character or, if negative, the key of a cluster of them.
	glyph  rune
	fg, bg Colour
	attrs  attributes
	width  uint16
}

// attributes are the parts of a style that are not colours.
type attributes uint16

const (
	bold attributes = 1 << iota
	faint
	reverse
)

func (s Style) cell(glyph rune, width int) cell {
	c := cell{glyph: glyph, fg: s.FG, bg: s.BG, width: uint16(width)}
	if s.Bold {
		c.attrs |= bold
	}
	if s.Faint {
		c.attrs |= faint
	}
	if s.Reverse {
		c.attrs |= reverse
	}
	return c
}

type button struct {
	area  image.Rectangle
	press func()
}

// grid is all that has been drawn since the last reset.
type grid struct {
	cells    []cell
	stride   int
	clusters map[rune]string
	buttons  []button
	caret    caret
	// scratch is the memory of the pictures that last for one frame.
	scratch []Colour
}

// caret is the place of the terminal's own cursor.
type caret struct {
	at    image.Point
	shown bool
}

func (g *grid) reset() {
	g.buttons, g.scratch, g.caret = g.buttons[:0], g.scratch[:0], caret{}
	clear(g.clusters)
	blank(g.cells)
}

func blank(cells []cell) {
	for i := range cells {
		cells[i] = cell{glyph: ' ', width: 1}
	}
}

// glyph returns what a cell holds for a cluster. A cluster has the same key in every frame.
func (g *grid) glyph(cluster string) rune {
	if first, size := utf8.DecodeRuneInString(cluster); size == len(cluster) {
		return first
	}
	key := ^rune(crc32.ChecksumIEEE([]byte(cluster)) >> 1)
	g.clusters[key] = cluster
	return key
}

func (g *grid) appendGlyph(out []byte, glyph rune) []byte {
	if glyph < 0 {
		return append(out, g.clusters[glyph]...)
	}
	return utf8.AppendRune(out, glyph)
}

// put sets a cell, and those that it covers.
func (g *grid) put(i int, fresh cell) {
	if fresh.width == 1 && g.cells[i].width == 1 {
		g.cells[i] = fresh
	} else {
		g.putWide(i, fresh)
	}
}

func (g *grid) putWide(start int, fresh cell) {
	end := start + int(fresh.width)
	for i := start; i < end; i++ {
		g.split(i)
	}
	g.cells[start] = fresh
	fresh.glyph, fresh.width = 0, 0
	for i := start + 1; i < end; i++ {
		g.cells[i] = fresh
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
	for end := i + int(g.cells[i].width); i < end; i++ {
		g.cells[i].glyph, g.cells[i].width = ' ', 1
	}
}
