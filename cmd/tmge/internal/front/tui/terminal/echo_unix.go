//go:build unix

package terminal

import (
	"os"

	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/termios"
)

// HideEcho stops a terminal from showing what is typed, until show is called.
func HideEcho(keyboard *os.File) (show func()) {
	before, err := term.GetState(keyboard.Fd())
	if err != nil {
		return func() {}
	}
	termios.SetTermios(int(keyboard.Fd()), uint32(before.Ispeed), uint32(before.Ospeed), nil, nil, nil, nil, map[termios.L]bool{termios.ECHO: false})
	return func() { term.SetState(keyboard.Fd(), before) }
}
