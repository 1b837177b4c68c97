//go:build unix

package tui

import (
	"context"
	"fmt"
	"os/signal"
	"syscall"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

// stopDelay is far longer than a stop takes to arrive.
const stopDelay = 200 * time.Millisecond

// Run stops the process until it is continued. The system discards the stop where there
// is no job control, as under `ssh -t`, so there it waits for Enter instead.
func (s *suspension) Run() error {
	continued, stop := signal.NotifyContext(s.ctx, syscall.SIGCONT)
	defer stop()
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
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
	in, err := uv.NewCancelReader(s.in)
	if err != nil {
		return err
	}
	defer in.Close()
	defer context.AfterFunc(continued, func() { in.Cancel() })()
	fmt.Fprint(s.out, "tmge is paused. There is no shell to go back to here; press Enter to go on. ")
	_, err = in.Read(make([]byte, 256))
	return err
}
