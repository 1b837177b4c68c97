package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/term"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// Env holds the arguments, environment, clock and streams of one run of tmge.
type Env struct {
	Args    []string
	Environ []string
	Clock   app.Clock

	// The streams are an [*ssh.Terminal] if a member's SSH client has a terminal.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// member is who runs the command over SSH, or nil in a shell.
	member *member
}

func (e Env) getenv(name string) string {
	for _, entry := range slices.Backward(e.Environ) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// asciiOnly reports whether the terminal or its locale is limited to ASCII.
func (e Env) asciiOnly() bool { return terminal.LacksGlyphs(e.Environ) }

// isSmartTerminal reports whether a stream is a terminal that understands escape sequences.
func isSmartTerminal[Stream any](e Env, stream Stream) bool {
	return isTerminal(stream) && e.getenv("TERM") != "dumb"
}

func isTerminal[Stream any](stream Stream) bool {
	if _, remote := any(stream).(*ssh.Terminal); remote {
		return true
	}
	file, ok := any(stream).(term.File)
	return ok && term.IsTerminal(file.Fd())
}

// terminalSize returns 0, 0 for anything but a terminal.
func terminalSize(stream io.Writer) (width, height int) {
	switch stream := stream.(type) {
	case *ssh.Terminal:
		width, height = stream.Size().W, stream.Size().H
	case term.File:
		width, height, _ = term.GetSize(stream.Fd())
	}
	return width, height
}
