// Package attention alerts a member with the terminal's bell and the window's title.
package attention

import "github.com/charmbracelet/x/ansi"

const (
	bell = "\a"
	// saveTitle and restoreTitle use xterm's stack of titles. A terminal that has none is left with its default.
	saveTitle    = "\x1b[22;2t"
	restoreTitle = "\x1b]2;\x1b\\" + "\x1b[23;2t"
)

// Signal remembers the alert that one terminal is showing.
type Signal struct {
	// BellOnly is for a terminal that would print the title's escape sequence as text.
	BellOnly bool
	shown    string
}

// Show returns the escape sequences that ring the bell and set the title to text, which must be sanitized. An empty text
// restores the title, and an unchanged one returns nothing.
func (s *Signal) Show(text string) (sequences string) {
	before := s.shown
	s.shown = text
	switch {
	case text == before, s.BellOnly && text == "":
		return ""
	case s.BellOnly:
		return bell
	case text == "":
		return restoreTitle
	case before == "":
		sequences = saveTitle
	}
	return sequences + ansi.SetWindowTitle(text) + bell
}
