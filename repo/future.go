package repo

import (
	"math"
	"time"
)

// A game that was played by a wrong clock may be dated in the future. It counts in the totals, which need no order, but
// not in the ratings and the careers until its date has come. Otherwise it would be everyone's latest game, and each
// save would replay it.

const (
	// clockSlack is how far another computer's clock may be ahead.
	clockSlack = time.Hour
	endOfTime  = math.MaxInt64
)

// FutureStart returns the first instant that is too far ahead of the ledger's clock to be believed.
// It is zero if the ledger was given no clock.
func (r *Reader) FutureStart() time.Time {
	if r.now.IsZero() {
		return time.Time{}
	}
	return r.now.Add(clockSlack).Truncate(time.Millisecond)
}

func (r *Reader) futureMillis() int64 {
	if r.now.IsZero() {
		return endOfTime
	}
	return millis(r.FutureStart())
}

// storedFutureStart returns the finish of the first game that the last update found to be in the future.
func (r *Reader) storedFutureStart() (int64, error) {
	from := int64(endOfTime)
	_, err := r.find(&from, `SELECT first_finish FROM future_games`)
	return from, err
}

// firstFutureFinish returns the finish of the first game that is in the future now, or endOfTime.
func (r *Reader) firstFutureFinish() (int64, error) {
	first := int64(endOfTime)
	_, err := r.find(&first, `SELECT finished_at FROM games WHERE finished_at >= ? ORDER BY finished_at LIMIT 1`, r.futureMillis())
	return first, err
}

// withoutFuture ends a scope that has no dates before the games of the future, if there are any.
func (r *Reader) withoutFuture(scope Scope) (Scope, error) {
	first, err := r.firstFutureFinish()
	if first != endOfTime && scope.Since.IsZero() && scope.Until.IsZero() {
		scope.Until = time.UnixMilli(first)
	}
	return scope, err
}

// updateFutureStart brings the stored start of the future games in step with the clock and the games, and returns its
// old and new values.
func (w *Writer) updateFutureStart() (before, after int64, err error) {
	if before, err = w.storedFutureStart(); err != nil {
		return 0, 0, err
	}
	after, err = w.firstFutureFinish()
	if err != nil || after == before {
		return before, after, err
	}
	err = w.exec(`DELETE FROM future_games`)
	if err == nil && after != endOfTime {
		err = w.exec(`INSERT INTO future_games VALUES (?)`, after)
	}
	return before, after, err
}
