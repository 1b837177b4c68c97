package main

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

// prepareConsole turns escape sequences on, which a console otherwise prints as text. One that is
// too old for them is called dumb, and so gets the plain screens without colour.
func prepareConsole() (restore func()) {
	cobra.MousetrapHelpText = "" // cobra would refuse to be started by a double click

	found := map[windows.Handle]uint32{}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		var mode uint32
		if handle := windows.Handle(stream.Fd()); windows.GetConsoleMode(handle, &mode) == nil {
			found[handle] = mode
		}
	}
	// The two are mostly one console, so both modes are read before either is set.
	for handle, mode := range found {
		if windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) != nil {
			os.Setenv("TERM", "dumb")
		}
	}
	return func() {
		for handle, mode := range found {
			windows.SetConsoleMode(handle, mode)
		}
	}
}
