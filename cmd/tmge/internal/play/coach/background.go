package coach

import (
	"context"
	"slices"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/fault"
	"tmge/repo"
)

// maxQueued bounds the games that wait for the background. Any more are left to [Tutor.CatchUp].
const maxQueued = 256

// sessionsPerPause slows background reviews in a busy club: each such number of sessions lengthens their pauses by one
// search time.
const sessionsPerPause = 20

// background reviews finished games one after another.
type background struct {
	queue  chan int64
	stop   context.CancelFunc
	worker sync.WaitGroup
}

func (c *Coach) startBackground() {
	ctx, stop := context.WithCancel(context.Background())
	c.queue, c.stop = make(chan int64, maxQueued), stop
	c.worker.Go(func() {
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case id := <-c.queue:
				// Nobody asked, so nobody is told of an error or a panic. The game stays unreviewed,
				// and whoever opens its review meets the same fault.
				fault.Catch(func() {
					c.reviewStored(ctx, id, func(positions []bots.Position) ([]bots.SwapReview, error) {
						return c.searchThrottled(ctx, positions)
					})
				})
			}
		}
	})
}

// searchThrottled pauses after every few swaps for as long as they took. So it uses at most a quarter of the machine,
// or half of a single core, and less in a busy club, where it would delay key presses.
func (c *Coach) searchThrottled(ctx context.Context, positions []bots.Position) (swaps []bots.SwapReview, _ error) {
	for few := range slices.Chunk(positions, c.reviewer.Cores()) {
		began := time.Now()
		judged, err := c.reviewer.Review(ctx, few, nil)
		if err != nil {
			return nil, err
		}
		swaps = append(swaps, judged...)
		select {
		case <-time.After(time.Since(began) * time.Duration(1+len(c.hall.Sessions())/sessionsPerPause)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return swaps, nil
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
