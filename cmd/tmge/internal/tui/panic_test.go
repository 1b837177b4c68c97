//go:build unix

package tui

import (
	"context"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"

	"tmge/cmd/tmge/internal/tui/stage"
)

// faultyScreen panics wherever a key tells it to.
type faultyScreen struct {
	stage  *stage.Stage
	doomed bool
}

func (f *faultyScreen) Draw(*stage.Frame) {
	if f.doomed {
		panic("in drawing")
	}
}

func (f *faultyScreen) Key(key stage.Key) {
	switch key.Name {
	case "j":
		f.stage.Go(func() func() { panic("in a job") })
	case "k":
		panic("in a key")
	default:
		f.doomed = true
	}
}

func TestAPanicGivesTheTerminalBack(t *testing.T) {
	for key, cause := range map[string]string{"k": "in a key", "j": "in a job", "d": "in drawing"} {
		t.Run(cause, func(t *testing.T) {
			user, terminal, err := pty.Open()
			if err != nil {
				t.Fatal(err)
			}
			defer user.Close()
			shown := make(chan string)
			go func() {
				seen, chunk := "", make([]byte, 4096)
				for n, err := user.Read(chunk); err == nil; n, err = user.Read(chunk) {
					seen += string(chunk[:n])
					if strings.Contains(string(chunk[:n]), "\x1b[?1049h") {
						user.WriteString(key)
					}
				}
				shown <- seen
			}()
			ctx, stop := context.WithTimeout(t.Context(), 20*time.Second)
			defer stop()

			before, _ := term.GetState(terminal.Fd())
			err = run(ctx, Config{Host: newRig(t).host, In: terminal, Out: terminal, Environ: []string{"TERM=xterm"}},
				func(s *stage.Stage, _ Config) (stage.Screen, error) { return &faultyScreen{stage: s}, nil })
			if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
				t.Errorf("error: %v", err)
			}
			if after, _ := term.GetState(terminal.Fd()); !reflect.DeepEqual(before, after) {
				t.Error("the terminal's settings have changed")
			}
			terminal.Close()
			seen := <-shown
			for _, restored := range []string{"\x1b[?1049l", "\x1b[?25h", "\x1b[?1002l"} {
				if !strings.Contains(seen, restored) {
					t.Errorf("%q is missing from %q", restored, seen)
				}
			}
		})
	}
}
