package coach

import (
	"context"
	"sync"

	"tmge/cmd/tmge/internal/kinds"
	"tmge/repo"
)

// mostQueued bounds the games that wait for the background. Any more are left to [Tutor.CatchUp].
const mostQueued = 256

// background reviews finished games one after another.
type background struct {
	queue  chan int64
	stop   context.CancelFunc
	worker sync.WaitGroup
}

func (c *Coach) startBackground() {
	ctx, stop := context.WithCancel(context.Background())
	c.queue, c.stop = make(chan int64, mostQueued), stop
	c.worker.Go(func() {
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case id := <-c.queue:
				// Nobody asked, so nobody is told of a failure. Progress counts the game as not reviewed.
				c.reviewStored(ctx, id, nil)
			}
		}
	})
}

// Finished has a game reviewed in the background, if it is one that can be. It never waits.
func (c *Coach) Finished(record repo.Record) {
	if kind, err := kinds.Find(record.Game); err != nil || !kind.Can(record.Setup.Rules).Review {
		return
	}
	select {
	case c.queue <- record.ID:
	default:
	}
}

// Close abandons the background's work, which takes no longer than the search of one swap.
func (c *Coach) Close() {
	c.stop()
	c.worker.Wait()
}
