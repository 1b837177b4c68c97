package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// HideEcho stops a terminal from showing what is typed, until show is called.
func HideEcho(keyboard *os.File) (show func()) {
	console := windows.Handle(keyboard.Fd())
	var before uint32
	if windows.GetConsoleMode(console, &before) != nil {
		return func() {}
	}
	windows.SetConsoleMode(console, before&^windows.ENABLE_ECHO_INPUT)
	return func() { windows.SetConsoleMode(console, before) }
}
