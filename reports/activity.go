package reports

import (
	"context"
	"time"

	"tmge/repo"
)

// Activity counts the games finished from each bound up to the next, such as on each local
// day between midnights. It returns one count fewer than there are bounds, and counts no game dated in the future.
func Activity(ctx context.Context, ledger *repo.Ledger, filter Filter, bounds []time.Time) ([]int, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) (counts []int, err error) {
		for i := 1; i < len(bounds); i++ {
			span := s.scope
			if bounds[i-1].After(span.Since) {
				span.Since = bounds[i-1]
			}
			if span.Until.IsZero() || bounds[i].Before(span.Until) {
				span.Until = bounds[i]
			}
			if s.inFuture(span.Until) {
				span.Until = s.FutureStart()
			}
			count, err := s.CountFinished(span)
			if err != nil {
				return nil, err
			}
			counts = append(counts, count)
		}
		return counts, nil
	})
}
