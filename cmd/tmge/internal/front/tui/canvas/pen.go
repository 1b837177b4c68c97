package canvas

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/charmbracelet/x/ansi"
)

// pen tracks the terminal's current text style, and writes the escape sequences that change it.
type pen struct {
	look   Look
	fg, bg Colour
	attrs  attributes
	// nearest remembers places in the palette of 256 colours, which are slow to find.
	nearest [509]struct {
		colour Colour
		index  uint8
	}
}

// change appends what makes the terminal print in a cell's style.
func (p *pen) change(out []byte, c cell) []byte {
	if c.glyph == ' ' && (c.attrs|p.attrs)&reverse == 0 {
		c.fg, c.attrs = p.fg, p.attrs // a blank shows neither
	}
	if c.fg == p.fg && c.bg == p.bg && c.attrs == p.attrs {
		return out
	}
	start := len(out)
	out = append(out, ansi.ESC)
	if c.attrs != p.attrs {
		p.fg, p.bg = 0, 0
		out = appendAttributes(out, c.attrs)
	}
	if c.fg != p.fg {
		out = p.appendColour(out, c.fg, 30)
	}
	if c.bg != p.bg {
		out = p.appendColour(out, c.bg, 40)
	}
	p.fg, p.bg, p.attrs = c.fg, c.bg, c.attrs
	if len(out) == start+1 {
		return out[:start]
	}
	out[start+1] = '[' // in place of the first semicolon
	return append(out, 'm')
}

// reset appends the sequence that resets the style.
func (p *pen) reset(out []byte) []byte {
	p.fg, p.bg, p.attrs = 0, 0, 0
	return append(out, ansi.ResetStyle...)
}

func appendAttributes(out []byte, m attributes) []byte {
	out = append(out, ";0"...)
	if m&bold != 0 {
		out = append(out, ";1"...)
	}
	if m&faint != 0 {
		out = append(out, ";2"...)
	}
	if m&reverse != 0 {
		out = append(out, ";7"...)
	}
	return out
}

func (p *pen) appendColour(out []byte, c Colour, base int) []byte {
	switch index := int(c >> 24 & 15); {
	case p.look.Depth == Mono:
		return out
	case c == 0:
		return appendNumbers(out, base+9)
	case p.look.Depth == Basic:
		return appendNumbers(out, base+index%8+index/8*60)
	case p.look.Palette:
		return appendNumbers(out, base+8, 5, p.paletteIndex(c))
	}
	return appendNumbers(out, base+8, 2, int(c>>16&0xff), int(c>>8&0xff), int(c&0xff))
}

func (p *pen) paletteIndex(c Colour) int {
	known := &p.nearest[int(c)%len(p.nearest)]
	if known.colour != c {
		known.colour, known.index = c, uint8(ansi.Convert256(color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}))
	}
	return int(known.index)
}

func appendNumbers(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = appendNumber(append(out, ';'), n)
	}
	return out
}

func appendNumber(out []byte, n int) []byte {
	if 100 <= n && n < 1000 { // strconv is quick only below 100
		return append(out, byte('0'+n/100), byte('0'+n/10%10), byte('0'+n%10))
	}
	return strconv.AppendInt(out, int64(n), 10)
}

// String returns the whole grid as lines with their escape sequences.
func (c Canvas) String() string {
	if len(c.grid.cells) == 0 {
		return ""
	}
	out, p := make([]byte, 0, 4*len(c.grid.cells)), pen{look: c.Look}
	for row := range slices.Chunk(c.grid.cells, c.grid.stride) {
		for _, cell := range row {
			if cell.width > 0 {
				out = c.grid.appendGlyph(p.change(out, cell), cell.glyph)
			}
		}
		out = append(p.reset(out), '\n')
	}
	return string(out[:len(out)-1])
}
