package play

import "time"

// relaxedSlowdown is how many real seconds make one second of a relaxed game.
const relaxedSlowdown = 3

// Clock is the source of time for games, so that tests can supply their own.
type Clock interface {
	// Now returns the time in the local time zone.
	Now() time.Time
	// After is time.After on this clock.
	After(time.Duration) <-chan time.Time
}

// SystemClock is the real time.
type SystemClock struct{}

// Now returns the current time.
func (SystemClock) Now() time.Time { return time.Now() }

// After waits for real time to pass.
func (SystemClock) After(d time.Duration) <-chan time.Time { return time.After(d) }

// stopwatch measures the real time that a seat has spent since its last move.
type stopwatch struct {
	banked time.Duration
	// since is when it started to run, or will. It is zero while the watch is stopped.
	since time.Time
	// facing says that the player has the board in front of them, even if the watch is held for a cascade.
	facing bool
}

func (s *stopwatch) running() bool { return !s.since.IsZero() }

func (s *stopwatch) elapsed(clock Clock) time.Duration {
	if !s.running() {
		return s.banked
	}
	return s.banked + max(0, clock.Now().Sub(s.since))
}
