package app

import (
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"io"
	"sync"

	"golang.org/x/sync/semaphore"
)

const (
	// maxReportsBeingMade leaves the ledger's other connections to the games.
	maxReportsBeingMade = 8
	// maxReportsOfMember bounds the memory that one member's unread reports can hold.
	maxReportsOfMember = 2
)

type reportLimits struct {
	making   *semaphore.Weighted
	byMember *sync.Map // from a player's ID to their *semaphore.Weighted
}

func newReportLimits() reportLimits {
	return reportLimits{semaphore.NewWeighted(maxReportsBeingMade), &sync.Map{}}
}

// SendReport buffers all that write produces, and only then copies it to out. An open read keeps SQLite from truncating
// its write-ahead log, so no read may wait for a slow client. The buffer is compressed to about a tenth of the report's
// size.
func (p *Process) SendReport(ctx context.Context, member int64, out io.Writer, write func(io.Writer) error) error {
	stored, _ := p.reports.byMember.LoadOrStore(member, semaphore.NewWeighted(maxReportsOfMember))
	return withSemaphore(ctx, stored.(*semaphore.Weighted), func() error {
		var report bytes.Buffer
		err := withSemaphore(ctx, p.reports.making, func() error {
			compressed, _ := flate.NewWriter(&report, flate.BestSpeed) // fails only for an unknown level
			return cmp.Or(write(compressed), compressed.Close())
		})
		if err == nil {
			_, err = io.Copy(out, flate.NewReader(&report))
		}
		return err
	})
}

func withSemaphore(ctx context.Context, limit *semaphore.Weighted, run func() error) error {
	if err := limit.Acquire(ctx, 1); err != nil {
		return err
	}
	defer limit.Release(1)
	return run()
}
