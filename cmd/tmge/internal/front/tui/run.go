// Package tui is tmge's full screen. This package joins a terminal to a stage of screens;
// the screens are in the packages under it.
package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// Run shows the full screen until the player quits, the input ends or ctx does, and gives the
// terminal back. A panic in a screen comes back as an error.
func Run(ctx context.Context, config Config) error { return run(ctx, config, firstScreen) }

func run(ctx context.Context, config Config, open func(*stage.Stage, Config) (stage.Screen, error)) error {
	screenCtx, stop := context.WithCancel(ctx)
	defer stop()
	where := terminal.Config{In: config.In, Out: config.Out, Environ: config.Environ, Remote: config.Remote}
	look := where.Look()
	s := newStage(screenCtx, config, look, time.Now())
	err := catchPanic(func() error {
		first, err := open(s, config)
		if err == nil {
			s.Push(first)
		}
		return err
	})
	if err != nil {
		return err
	}
	closeScreens := func() error {
		s.Quit()
		return nil
	}

	t, err := terminal.Open(where, look)
	if err != nil {
		return cmp.Or(catchPanic(closeScreens), terminalError(ctx, err))
	}
	defer t.Close()
	l := &loop{dispatcher: newDispatcher(s, look, backgroundOf(where.Background())), terminal: t, results: make(chan jobDone)}
	if config.Remote != nil {
		l.frameGap = remoteFrame
	}
	l.pace.fastest = l.frameGap
	err = catchPanic(func() error { return terminalError(ctx, l.run()) })
	t.Leave()
	err = cmp.Or(err, catchPanic(closeScreens))
	t.Print(s.ExitLines())
	l.discardRestOfWord()
	return err
}

// catchPanic turns a panic into an error, so that it ends this screen and no more.
func catchPanic(work func() error) (err error) {
	if caught := fault.Catch(func() { err = work() }); caught != nil {
		return fmt.Errorf("the full screen met a fault in tmge (%w); what was played is saved, and --plain may get past it", caught)
	}
	return err
}

// terminalError wraps a terminal's error for the user. It returns nil at the end of input, or if ctx was cancelled.
func terminalError(ctx context.Context, err error) error {
	if err == nil || errors.Is(err, io.EOF) || ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("the full screen lost its terminal (%w); try --plain", err)
}
