//go:build unix

package terminal

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/unix"
)

func readLocal(reader io.Reader, in *input, _ func()) { in.read(reader) }

func watchSize(resized func()) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, unix.SIGWINCH)
	go func() {
		for range signals {
			resized()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// inForeground reports whether in is the controlling terminal, and this process in its foreground job.
func inForeground(in io.Reader) bool {
	file, ok := in.(term.File)
	if !ok {
		return false
	}
	foreground, err := unix.IoctlGetInt(int(file.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0)
	return err == nil && foreground == own
}

// stopDelay is far longer than a stop takes to arrive.
const stopDelay = 200 * time.Millisecond

// stopJob does what the terminal would have done for Ctrl-Z: it stops the foreground job. That
// includes a make or a script that started tmge, or the shell would go on waiting for it. The
// system discards the stop where there is no job control, as under `ssh -t`, so there it
// waits for Enter instead.
func stopJob(ctx context.Context, config Config) error {
	continued, stop := signal.NotifyContext(ctx, unix.SIGCONT)
	defer stop()
	if err := unix.Kill(0, unix.SIGTSTP); err != nil {
		return err
	}
	// Twice, because a wait that began before the stop is over before SIGCONT has been passed on.
	for range 2 {
		select {
		case <-continued.Done():
			return nil
		case <-time.After(stopDelay):
		}
	}
	in, err := uv.NewCancelReader(config.In)
	if err != nil {
		return err
	}
	defer in.Close()
	defer context.AfterFunc(continued, func() { in.Cancel() })()
	fmt.Fprint(config.Out, "tmge is paused. There is no shell to go back to here; press Enter to go on. ")
	_, err = in.Read(make([]byte, 256))
	if continued.Err() != nil {
		return nil
	}
	return err
}
