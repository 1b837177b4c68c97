// Package tui is tmge's full screen. This package joins Bubble Tea and the terminal to a
// stage of screens; the screens are in the packages under it.
package tui

import (
	"context"
	"fmt"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/home"
	"tmge/cmd/tmge/internal/tui/launch"
	"tmge/cmd/tmge/internal/tui/stage"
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
	// ASCII says that the locale can show no more.
	ASCII bool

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

// Run shows the full screen until the player quits or ctx ends, and gives the terminal back.
func Run(ctx context.Context, config Config) error { return run(ctx, config, firstScreen) }

func run(ctx context.Context, config Config, open func(*stage.Stage, Config) (stage.Screen, error)) error {
	screenCtx, stop := context.WithCancel(ctx)
	defer stop()
	profile := profileOf(config.Out, config.Environ)
	look := lookOf(profile, config.ASCII)
	s := &stage.Stage{Context: screenCtx, Host: config.Host, Animate: !config.NoAnimation, ASCII: look.ASCII, Now: time.Now()}
	first, err := open(s, config)
	if err != nil {
		return err
	}
	s.Push(first)

	a := newApp(s, look, backgroundOf(config.Environ))
	_, err = tea.NewProgram(a,
		tea.WithContext(screenCtx), tea.WithoutSignalHandler(), tea.WithInput(config.In), tea.WithOutput(config.Out),
		tea.WithEnvironment(config.Environ), tea.WithColorProfile(profile),
	).Run()
	a.close()
	for _, line := range s.Kept() {
		fmt.Fprintln(config.Out, phrase.Harmless(line))
	}
	if a.failure != nil {
		return a.failure
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("the full screen lost its terminal (%w); try --plain", err)
	}
	return nil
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
