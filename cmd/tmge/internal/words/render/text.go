package render

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/words/phrase"
)

// style is an SGR parameter. The colours are the terminal's own, so they suit its background.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	accent style = "1;35"
)

func (s *sheet) paint(style style, text string) string {
	if !s.Colour || style == plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[m"
}

func (s *sheet) glyph(unicode, ascii string) string {
	if s.ASCII {
		return ascii
	}
	return unicode
}

// wrap breaks text at spaces only, which keeps flags and dates whole.
func (s *sheet) wrap(text string, width int) (lines []string) {
	if s.Width == 0 || displayWidth(text) <= width {
		return []string{text}
	}
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && displayWidth(lines[last])+1+displayWidth(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, s.cut(word, max(width, 1)))
		}
	}
	return lines
}

// paragraph writes text that may be wrapped.
func (s *sheet) paragraph(style style, text string) {
	for _, line := range s.wrap(text, s.Width) {
		s.line(s.paint(style, line))
	}
}

// advise is prose that names a command, in the parts of a [phrase.Advice].
func (s *sheet) advise(style style, cause, remedy, command string) {
	s.paragraph(style, s.Commands.Format(phrase.Advise(cause, remedy, command)))
}

// heading begins the nth section of a report, from 0.
func (s *sheet) heading(n int, text string) {
	if n > 0 {
		s.line("")
	}
	s.paragraph(accent, text)
}

// name sanitizes stored text for a terminal, since another program may have edited it.
func (p Printer) name(text string) string {
	if isPrintableASCII(text) {
		return text
	}
	text = phrase.Sanitize(strings.ReplaceAll(text, "\t", " "))
	rightToLeft := func(r rune) bool {
		return unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko)
	}
	if p.Width > 0 && !p.ASCII && strings.ContainsFunc(text, rightToLeft) {
		text += "\u200e" // a left-to-right mark, or the numbers that follow would be reordered
	}
	return text
}

// rankedName is name for a ranking, whose leaders stand out.
func (s *sheet) rankedName(text string, rank int) string {
	if rank == 1 {
		return s.paint(green, s.name(text))
	}
	return s.name(text)
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func displayWidth(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}
