// Package simulate fills a new ledger with games that computer strategies really play under
// made-up names, for demonstrations and benchmarks.
package simulate

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"tmge/repo"
)

const gamesPerTransaction = 5000

// Plan says what to simulate. A seed gives the same games at any time, but for the daily
// challenges, whose boards follow from their dates.
type Plan struct {
	Games   int
	Players int // at least 2
	Days    int
	Seed    int64
	// Until is when the last day ends, in the time zone whose evenings are the busy hours.
	Until time.Time
	// Also has the IDs of later games to mix in. Without any, a seed gives the games that it gave in the first release.
	Also []string
	// Events adds a finished knock-out and a league under way, whose games come on top of the others.
	Events bool
}

// Run plays the plan into a ledger that has no games. If it is interrupted, the ledger keeps
// the whole games written so far.
func Run(ctx context.Context, ledger *repo.Ledger, plan Plan, progress func(done, total int64)) error {
	world := newWorld(plan)
	err := ledger.Update(ctx, func(w *repo.Writer) error {
		if count, err := w.CountGames(); err != nil {
			return err
		} else if count > 0 {
			return fmt.Errorf("%s already has games, and made-up ones must not mix with them; name a new file with --db", ledger.Path())
		}
		var profiles []repo.Profile
		for _, person := range world.people {
			profiles = append(profiles, repo.Profile{Name: person.name})
		}
		_, _, err := w.MergeProfiles(profiles)
		return err
	})
	if err != nil {
		return err
	}

	// One batch is played while the one before is written.
	batches := make(chan []repo.Record)
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		for world.played < plan.Games {
			batch, err := world.playBatch(gamesPerTransaction)
			if err != nil {
				return err
			}
			select {
			case batches <- batch:
			case <-groupCtx.Done():
				return groupCtx.Err()
			}
		}
		return nil
	})
	group.Go(func() error {
		var written int64
		for batch := range batches {
			err := ledger.Update(groupCtx, func(w *repo.Writer) error {
				for _, record := range batch {
					if _, err := w.Save(record); err != nil {
						return err
					}
					written++
					progress(written, int64(plan.Games))
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil || !plan.Events {
		return err
	}
	return world.addEvents(ctx, ledger)
}
