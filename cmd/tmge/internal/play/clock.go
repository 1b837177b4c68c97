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

// stopwatch measures the time since the last move, on the game's clock.
type stopwatch struct {
	clock    Clock
	slowdown time.Duration
	banked   time.Duration // real time from earlier runs
	since    time.Time     // zero while stopped
}

func (s *stopwatch) start() {
	if s.since.IsZero() {
		s.since = s.clock.Now()
	}
}

func (s *stopwatch) stop() { s.banked, s.since = s.real(), time.Time{} }

func (s *stopwatch) reset() { s.banked, s.since = 0, time.Time{} }

func (s *stopwatch) real() time.Duration {
	if s.since.IsZero() {
		return s.banked
	}
	return s.banked + max(0, s.clock.Now().Sub(s.since))
}

func (s *stopwatch) elapsed() time.Duration { return s.real() / s.slowdown }
