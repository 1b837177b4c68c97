// Package tui is tmge's full screen. This package joins Bubble Tea and the terminal to a
// stage of screens; the screens are in the packages under it.
package tui

import (
	"context"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/tui/stage"
)

// Run shows the full screen until the player quits or ctx ends, and gives the terminal back.
func Run(ctx context.Context, config Config) error { return run(ctx, config, firstScreen) }

func run(ctx context.Context, config Config, open func(*stage.Stage, Config) (stage.Screen, error)) error {
	screenCtx, stop := context.WithCancel(ctx)
	defer stop()
	profile := profileOf(config.Out, config.Environ)
	look := lookOf(profile, config.ASCII)
	s := newStage(screenCtx, config, look, time.Now())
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
