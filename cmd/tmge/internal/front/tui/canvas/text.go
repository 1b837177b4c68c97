package canvas

import (
	"image"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Width returns the number of cells that text takes.
func Width(text string) int {
	if width, ok := simpleWidth(text); ok {
		return width
	}
	return ansi.StringWidth(text)
}

// simpleWidth counts the characters of a text, if each is sure to take one cell by itself.
// Nearly all text is such, and is spared the search for clusters.
func simpleWidth(text string) (width int, ok bool) {
	for _, r := range text {
		ascii, arrow, drawing := ' ' <= r && r <= '~', '←' <= r && r <= '↓', '─' <= r && r <= '●'
		if !ascii && !arrow && !drawing && r != '·' && r != '✓' && r != '✗' {
			return 0, false
		}
		width++
	}
	return width, true
}

// Fit cuts text to a width, and marks the cut.
func Fit(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	return ansi.Truncate(text, max(width, 0), "…")
}

// Lines breaks text into lines of at most this width.
func Lines(text string, width int) []string {
	if simple, ok := simpleWidth(text); ok && simple <= width && !strings.HasSuffix(text, " ") {
		return []string{text}
	}
	return strings.Split(ansi.Wrap(text, max(width, 1), ""), "\n")
}

// Text writes one line, cut at the right edge, and returns the column after it. A style
// without a background keeps the one beneath.
func (c Canvas) Text(x, y int, text string, style Style) int {
	at, fresh := c.origin.Add(image.Pt(x, y)), style.cell(0, 1)
	width, simple := simpleWidth(text)
	if simple && width <= c.W-x && (width == len(text) || !c.ASCII && !c.Console) {
		for _, fresh.glyph = range text {
			c.grid.write(at, c.clip, fresh)
			at.X++
		}
		return x + width
	}
	for text = Fit(printable(text), c.W-x); text != ""; {
		cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(cluster):]
		if glyph, lacking := c.fallback(cluster, width); lacking {
			for i := range width {
				c.grid.write(at.Add(image.Pt(i, 0)), c.clip, style.cell(glyph, 1))
			}
		} else if width > 0 {
			c.grid.write(at, c.clip, style.cell(c.grid.glyph(cluster), width))
		}
		at.X += width
	}
	return at.X - c.origin.X
}

// write puts a character on the background beneath it, if all of it is within clip.
func (g *grid) write(at image.Point, clip image.Rectangle, fresh cell) {
	if !at.In(clip) || at.X+int(fresh.width) > clip.Max.X {
		return
	}
	i := at.Y*g.stride + at.X
	if fresh.bg == 0 {
		fresh.bg = g.cells[i].bg
	}
	g.put(i, fresh)
}

// Centre writes a line in the middle of a row.
func (c Canvas) Centre(y int, text string, style Style) {
	c.Text(max(0, (c.W-Width(text))/2), y, text, style)
}

// Right writes a line at the right end of a row.
func (c Canvas) Right(y int, text string, style Style) {
	c.Text(max(0, c.W-Width(text)), y, text, style)
}

// Wrap writes a paragraph from row y, and returns the row after it.
func (c Canvas) Wrap(y int, text string, style Style) int {
	for _, line := range Lines(text, c.W) {
		c.Text(0, y, line, style)
		y++
	}
	return y
}

// CentreWrap is [Canvas.Wrap] with each line centred.
func (c Canvas) CentreWrap(y int, text string, style Style) int {
	for _, line := range Lines(text, c.W) {
		c.Centre(y, line, style)
		y++
	}
	return y
}

// printable replaces control characters, so that text cannot inject escape sequences.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}
