package terminal

import (
	"strings"
	"testing"

	"tmge/cmd/tmge/internal/front/tui/canvas"
)

func TestTheLookIsReadFromTheClientsEnvironment(t *testing.T) {
	t.Setenv("COLORTERM", "truecolor")
	for environ, want := range map[string]canvas.Look{
		"":                                         {Depth: canvas.Mono},
		"TERM=xterm":                               {Depth: canvas.Basic},
		"TERM=xterm-256color":                      {Depth: canvas.Full, Palette: true},
		"TERM=xterm COLORTERM=truecolor":           {Depth: canvas.Full},
		"TERM=xterm-256color NO_COLOR=please":      {Depth: canvas.Mono},
		"TERM=xterm LANG=en_GB.UTF-8 LC_ALL=C":     {Depth: canvas.Basic, ASCII: true},
		"TERM=linux COLORTERM=truecolor":           {Depth: canvas.Basic, Console: true},
		"TERM=tmux-256color":                       {Depth: canvas.Full, Palette: true, ASCII: true},
		"TERM=xterm TMUX=/tmp/tmux-0/default,12,0": {Depth: canvas.Basic, ASCII: true},
		"TERM=screen LANG=de_DE.utf8":              {Depth: canvas.Full, Palette: true},
	} {
		if got := (Config{Environ: strings.Fields(environ), Remote: &Remote{}}).Look(); got != want {
			t.Errorf("%s: %+v, want %+v", environ, got, want)
		}
	}
}
