//go:build unix

package terminal

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"tmge/cmd/tmge/internal/front/tui/canvas"
)

func TestALocalKeyboardSendsPlainTextToAFieldAndIsGivenBack(t *testing.T) {
	window, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	defer tty.Close()
	terminal, err := Open(Config{In: tty, Out: tty}, canvas.Look{})
	if err != nil {
		t.Fatal(err)
	}
	field, board := canvas.New(canvas.Look{}, 2, 1), canvas.New(canvas.Look{}, 2, 1)
	field.SetCaret(0, 0)
	terminal.Show(<-terminal.Free(), field)
	terminal.Show(<-terminal.Free(), board)
	terminal.Leave()
	defer terminal.Close()

	sent := ""
	for buffer := make([]byte, 1024); !strings.Contains(sent, leaveModes); {
		n, err := window.Read(buffer)
		if err != nil {
			t.Fatal(err)
		}
		sent += string(buffer[:n])
	}
	got := regexp.MustCompile(`[<=>][\d;]*u`).FindAllString(sent, -1)
	if want := []string{">31u", "=5;1u", "=31;1u", "<1u"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
