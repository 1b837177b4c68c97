package tui

import (
	"context"
	"io"
)

// suspension is Ctrl-Z as a command that Bubble Tea hands the terminal to. Its own suspend
// waits for ever, deaf to Ctrl-C, where no shell is there to bring the program back.
type suspension struct {
	ctx context.Context
	in  io.Reader
	out io.Writer
}

func (s *suspension) SetStdin(in io.Reader)   { s.in = in }
func (s *suspension) SetStdout(out io.Writer) { s.out = out }
func (s *suspension) SetStderr(io.Writer)     {}
