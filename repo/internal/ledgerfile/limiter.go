package ledgerfile

import (
	"context"
	"sync/atomic"
	"time"

	"tmge/repo/internal/errs"
)

// The pool of database/sql has only one limit. Set low, a few long reports would keep every game from reading or
// saving. Set high, a burst of short reads would open that many connections, and each parses the schema and fills a
// cache of its own. So transactions pass this limiter first: short reads share a few slots, a read that lasts moves to
// a slot for long ones, and the one writer always finds a connection. The connections themselves are the pool's.
const (
	quickReads = 8
	longReads  = 24
	quickRead  = 50 * time.Millisecond

	// These end a wait that would never end, as that of an update inside an update.
	longestWaitToRead  = time.Minute
	longestWaitToWrite = 2 * time.Second
)

// limiter limits how many reads and writes of one File run at a time.
type limiter struct {
	quick, long, writing chan struct{}
	// blockedSince is set while the current writer waits for another program's lock.
	blockedSince atomic.Pointer[time.Time]
}

func newLimiter() *limiter {
	return &limiter{quick: make(chan struct{}, quickReads), long: make(chan struct{}, longReads), writing: make(chan struct{}, 1)}
}

func (t *limiter) acquireRead(ctx context.Context) (leave func(), err error) {
	select {
	case t.quick <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(longestWaitToRead):
		return nil, errs.Public(errs.ErrLocked, "the ledger is busy with too many long reads; try again in a moment")
	}
	left := make(chan struct{})
	lasting := time.AfterFunc(quickRead, func() {
		select {
		case t.long <- struct{}{}:
			<-t.quick
			<-left
			<-t.long
		case <-left:
			<-t.quick
		}
	})
	return func() {
		close(left)
		if lasting.Stop() {
			<-t.quick
		}
	}, nil
}

// acquireWrite gives up when the writer ahead has been blocked for as long as the caller would wait.
func (t *limiter) acquireWrite(ctx context.Context, path string, timeout time.Duration) (leave func(), err error) {
	start := time.Now()
	look := time.NewTicker(20 * time.Millisecond)
	defer look.Stop()
	for {
		select {
		case t.writing <- struct{}{}:
			return func() { <-t.writing }, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-look.C:
		}
		since := t.blockedSince.Load()
		blocked := since != nil && time.Since(*since) >= timeout
		if blocked || time.Since(start) >= max(10*timeout, longestWaitToWrite) {
			return nil, errs.Locked(path)
		}
	}
}
