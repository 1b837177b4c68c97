package play

import "time"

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
