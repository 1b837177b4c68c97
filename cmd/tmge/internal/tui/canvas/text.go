package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// Width returns the number of cells that text takes.
func Width(text string) int { return ansi.StringWidth(text) }

// Fit cuts text to a width, and marks the cut.
func Fit(text string, width int) string { return ansi.Truncate(text, max(width, 0), "…") }

// Lines breaks text into lines of at most this width.
func Lines(text string, width int) []string {
	return strings.Split(ansi.Wrap(text, max(width, 1), ""), "\n")
}

// Text writes one line, cut at the right edge, and returns the column after it. A style
// without a background keeps the one beneath.
func (c Canvas) Text(x, y int, text string, style Style) int {
	for text = Fit(printable(text), c.W-x); text != ""; {
		cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(cluster):]
		if c.ASCII && (len(cluster) > 1 || cluster[0] >= utf8.RuneSelf) {
			for range width {
				c.glyph(x, y, standIn(cluster), 1, style)
				x++
			}
		} else if width > 0 {
			c.glyph(x, y, cluster, width, style)
			x += width
		}
	}
	return x
}

func (c Canvas) glyph(x, y int, text string, width int, style Style) {
	if under := c.at(x, y); under != nil && style.BG == 0 {
		style.BG = under.style.BG
	}
	c.put(x, y, cell{text, width, style})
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

// printable keeps text from a ledger or a path from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}

// standIn returns the ASCII character that is most like a cluster.
func standIn(cluster string) string {
	const pairs = "─-━=│|┃|╭+╮+╰+╯+┏+┓+┗+┛+←<→>↑^↓v◀<▶>▲^▼v▸>●*○o·-….×x✓+✗x★*█=▆=░.’'–-"
	if _, rest, found := strings.Cut(pairs, cluster); found {
		return rest[:1]
	}
	if base := norm.NFD.String(cluster); base[0] < utf8.RuneSelf {
		return base[:1]
	}
	return "?"
}
