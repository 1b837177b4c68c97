// Package tui is tmge's full screen.
package tui

import (
	"context"
	"errors"
	"io"

	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

// Config says where the full screen runs and what it opens with.
type Config struct {
	Host        *play.Host
	In          io.Reader
	Out         io.Writer
	Environ     []string
	NoAnimation bool

	// Options is what the flags chose. With a game, the screen goes straight to it, asking who
	// plays if nobody is named; otherwise the home opens with these as its starting choices.
	Options play.Options
	// Resume is a match that was already resumed.
	Resume *play.Match
	// PickResume asks which of Unfinished to resume.
	PickResume bool
	Unfinished []repo.Record
	// Replay opens the replay viewer.
	Replay *play.Recording
}

// Run shows the full screen until the player quits or ctx ends.
func Run(ctx context.Context, config Config) error {
	return errors.New("the full screen is not available yet: use --plain")
}
