package play

import (
	"slices"
	"time"
)

// StartClock is called when the player can see the board and move. The table runs their clock from now, in untimed levels too,
// since the ledger keeps the time used.
func (s *Seat) StartClock() {
	s.withStopwatch(func(t *table, watch *stopwatch) bool {
		now := t.clock().Now()
		heldForCascade := watch.since.After(now)
		if watch.running() && !heldForCascade {
			return false
		}
		watch.since, watch.boardVisible = now, true
		return true
	})
}

// PauseClock is called when the player cannot see the board. The clock stops, unless [Snapshot.NoPause] is set.
func (s *Seat) PauseClock() {
	s.withStopwatch(func(t *table, watch *stopwatch) bool {
		if !watch.boardVisible || t.clocks == NeverPauses {
			return false
		}
		*watch = stopwatch{accumulated: watch.elapsed(t.clock())}
		return true
	})
}

// withStopwatch changes the stopwatch of the seat that may move, if any, and tells the others.
func (s *Seat) withStopwatch(change func(*table, *stopwatch) (changed bool)) {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	number := s.number()
	timeOutUnseen := slices.ContainsFunc(s.steps, func(step Step) bool { return step.forced })
	if number == 0 || s.ended() != nil || !t.shown.mayMove[number-1] || timeOutUnseen {
		return
	}
	changed := change(t, &t.stopwatches[number-1])
	if !changed {
		return
	}
	t.setDeadlines()
	for _, other := range t.seats {
		if other != s && t.shown.can.Timed {
			other.session.Wake()
		}
	}
}

// RelaxedSlowdown is how many real seconds make one second of a relaxed game.
const RelaxedSlowdown = 3

// stopwatch measures the real time that a seat has spent since its last move.
type stopwatch struct {
	accumulated time.Duration
	// since is when it started to run, or will. It is zero while the watch is stopped.
	since time.Time
	// boardVisible says that the player has the board in front of them, even if the watch is held for a cascade.
	boardVisible bool
}

func (s *stopwatch) running() bool { return !s.since.IsZero() }

func (s *stopwatch) elapsed(clock Clock) time.Duration {
	if !s.running() {
		return s.accumulated
	}
	return s.accumulated + max(0, clock.Now().Sub(s.since))
}

func (t *table) slowdown() time.Duration {
	if t.shown.record.Relaxed {
		return RelaxedSlowdown
	}
	return 1
}

// spent is the time on the game's clock since a seat's last move. The caller holds table.mu.
func (t *table) spent(seat int) time.Duration {
	if t.clocks == SinceOwed {
		const mostCharged = 300 * 24 * time.Hour // the rules refuse a move that took over a year
		return min(max(0, t.clock().Now().Sub(t.shown.owedSince[seat-1])), mostCharged)
	}
	return t.stopwatches[seat-1].elapsed(t.clock()) / t.slowdown()
}

// timeUpAt is when a seat's running clock will be out of time, or zero. The caller holds table.mu.
func (t *table) timeUpAt(seat int) time.Time {
	watch := t.stopwatches[seat-1]
	if !watch.running() || !t.shown.mayMove[seat-1] {
		return time.Time{}
	}
	progress := t.shown.views[seat-1].Progress()
	if !progress.Timed {
		return time.Time{}
	}
	return watch.since.Add(progress.TimeLeft*t.slowdown() - watch.accumulated)
}
