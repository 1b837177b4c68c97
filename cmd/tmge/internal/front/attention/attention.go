// Package attention calls a member back to their terminal, with the bell and the window's title.
package attention

import "github.com/charmbracelet/x/ansi"

const (
	bell = "\a"
	// saveTitle and restoreTitle use xterm's stack of titles. A terminal that has none is left with its default.
	saveTitle    = "\x1b[22;2t"
	restoreTitle = "\x1b]2;\x1b\\" + "\x1b[23;2t"
)

// Signal is what one terminal has been told to show.
type Signal struct {
	// BellOnly is for a terminal that would print what it does not know.
	BellOnly bool
	shown    string
}

// Show returns what to write so that the terminal calls with this text, which must be sanitized.
// With "" it gives the title back. The same text again needs nothing.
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
