package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Work that ends sooner than the first redraw shows no bar at all.
	progressInterval = 200 * time.Millisecond
	progressCells    = 30
	eraseLine        = "\r\x1b[K"
)

// progressBar shows how far long work has come, on standard error if that is a terminal.
type progressBar struct {
	out         io.Writer
	label       string
	ascii       bool
	done, total atomic.Int64

	mu    sync.Mutex
	shown bool
}

// withProgress runs work under a bar. If a signal interrupts the work, it says ifInterrupted.
func (inv *invocation) withProgress(label, ifInterrupted string, work func(*progressBar) error) error {
	bar := &progressBar{out: inv.Stderr, label: label, ascii: inv.asciiOnly()}
	var drawing sync.WaitGroup
	ended := make(chan struct{})
	if isSmartTerminal(inv.Env, inv.Stderr) {
		drawing.Go(func() { bar.drawUntil(ended) })
	}
	err := work(bar)
	close(ended)
	drawing.Wait()
	if errors.Is(err, context.Canceled) {
		inv.notef("Interrupted. %s", ifInterrupted)
	}
	return err
}

// set may be called from any goroutine, however often.
func (b *progressBar) set(done, total int64) {
	b.done.Store(done)
	b.total.Store(total)
}

// printAbove erases the bar and runs print. The next tick draws the bar again below it.
func (b *progressBar) printAbove(print func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown {
		b.shown = false
		io.WriteString(b.out, eraseLine)
	}
	print()
}

func (b *progressBar) drawUntil(ended <-chan struct{}) {
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for tick := 0; ; tick++ {
		select {
		case <-ended:
			b.printAbove(func() {})
			return
		case <-ticker.C:
			b.mu.Lock()
			b.shown = true
			io.WriteString(b.out, eraseLine+b.label+" "+b.text(tick))
			b.mu.Unlock()
		}
	}
}

// text returns the bar's text: filled in proportion, or a moving block if the total is unknown.
func (b *progressBar) text(tick int) string {
	full, empty := "█", "░"
	if b.ascii {
		full, empty = "#", "-"
	}
	done, total := b.done.Load(), b.total.Load()
	if 0 < done && done < total {
		cells := int(done * progressCells / total)
		return fmt.Sprintf("%s%s %d%%", strings.Repeat(full, cells), strings.Repeat(empty, progressCells-cells), done*100/total)
	}
	const block = 4
	before, remark := tick%(progressCells-block+1), ""
	if total > 0 && done >= total {
		remark = " finishing"
	}
	return strings.Repeat(empty, before) + strings.Repeat(full, block) + strings.Repeat(empty, progressCells-block-before) + remark
}
