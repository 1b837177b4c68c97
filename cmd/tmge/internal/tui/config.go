package tui

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/home"
	"tmge/cmd/tmge/internal/tui/launch"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/cmd/tmge/internal/tui/terminal"
	"tmge/cmd/tmge/internal/tui/tiles"
	"tmge/repo"
)

// Config says where the full screen runs and what it opens with.
type Config struct {
	Host        *play.Host
	In          io.Reader
	Out         io.Writer
	Environ     []string
	NoAnimation bool
	// Remote is set if In and Out are a connection, and Environ is its client's.
	Remote *terminal.Remote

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

func newStage(ctx context.Context, config Config, look canvas.Look, now time.Time) *stage.Stage {
	return &stage.Stage{Context: ctx, Host: config.Host, Animate: !config.NoAnimation, ASCII: look.ASCII || look.Console, Now: now}
}

func firstScreen(s *stage.Stage, config Config) (stage.Screen, error) {
	switch {
	case config.Replay != nil:
		return launch.Replay(s, *config.Replay), nil
	case config.Resume != nil:
		return tiles.Play(s, config.Resume), nil
	case config.PickResume:
		return home.Resume(s, config.Unfinished), nil
	case config.Options.Game.ID != "":
		return home.Play(s, config.Options)
	}
	return home.New(s, config.Options), nil
}

// changed wakes the screen when there is news that no key brought.
func (a *app) changed() <-chan struct{} { return a.stage.Host.Changed() }

// collectNotes shows the keeper's notes. Those that name a file are needed after the exit too,
// and so is the end of the trouble that they tell of.
func (a *app) collectNotes() {
	for _, note := range a.stage.Host.Notes() {
		if strings.ContainsRune(note, os.PathSeparator) || note == play.CaughtUp {
			a.stage.Keep(note)
		}
		a.stage.Note(note)
	}
}
