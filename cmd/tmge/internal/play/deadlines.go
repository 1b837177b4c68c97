package play

import (
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

const (
	// MaxWait is how long one member may keep another waiting in a match or a duel.
	MaxWait = 60 * time.Second
	// seatKeptFor is how long a member's seat is kept after their connection drops. A saved game can be resumed after
	// that.
	seatKeptFor = 10 * time.Minute
	// maxKeptSeats is how many seats are kept for one member. Beyond that, the oldest is released.
	maxKeptSeats = 4
)

// deadlines are the times at which a table acts by itself. The table's mu guards them.
type deadlines struct {
	// awaited is the seat that has kept the other waiting since awaitedSince, or 0.
	awaited      int
	awaitedSince time.Time
	// keptUntil is set for a seat whose link has dropped.
	keptUntil [2]time.Time
	// next is what the timer is set for, and cancel stops it.
	next   time.Time
	cancel chan struct{}
}

// awaited returns the seat that keeps the other waiting, by its absence or by its move, or 0. The caller holds table.mu.
func (t *table) awaited() int {
	if t.format != Live || t.over() || t.ended != nil {
		return 0
	}
	for seat := 1; seat <= 2; seat++ {
		if t.occupant(seat) == nil {
			return seat
		}
	}
	switch t.shown.mayMove {
	case [2]bool{true, false}:
		return 1
	case [2]bool{false, true}:
		return 2
	}
	return 0
}

func (d *deadlines) waitEndsAt() time.Time {
	if d.awaited == 0 {
		return time.Time{}
	}
	return d.awaitedSince.Add(MaxWait)
}

// setDeadlines sets the one timer for whatever comes first. The caller holds table.mu.
func (t *table) setDeadlines() {
	d := &t.deadlines
	if awaited := t.awaited(); awaited != d.awaited {
		d.awaited, d.awaitedSince = awaited, t.clock().Now()
	}
	var next time.Time
	for _, at := range []time.Time{t.timeUpAt(1), t.timeUpAt(2), d.waitEndsAt(), d.keptUntil[0], d.keptUntil[1]} {
		if t.ended == nil && !at.IsZero() && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	if next.Equal(d.next) {
		return
	}
	if d.cancel != nil {
		close(d.cancel)
	}
	d.next, d.cancel = next, nil
	if !next.IsZero() {
		d.cancel = make(chan struct{})
		go t.await(t.clock().After(next.Sub(t.clock().Now())), d.cancel)
	}
}

func (t *table) await(fired <-chan time.Time, cancel <-chan struct{}) {
	select {
	case <-fired:
		t.catchFault(t.runDueDeadlines)
	case <-cancel:
	}
}

// runDueDeadlines times out the moves, and ends the waits, whose deadlines have passed.
func (t *table) runDueDeadlines() {
	t.moving.Lock()
	defer t.moving.Unlock()
	for seat := 1; seat <= t.game.record.Setup.Seats; seat++ {
		if move, due := t.chargeTime(games.Move{Seat: seat, Text: kinds.Timeout}); due && t.game.contest.MayMove(seat) {
			t.apply(move, true) // a failure ends the table, and the players are shown why
		}
	}
	t.endWaits()
	t.releaseUnused()
}

func (t *table) endWaits() {
	t.mu.Lock()
	defer t.mu.Unlock()
	d, now := &t.deadlines, t.clock().Now()
	for i, until := range d.keptUntil {
		if !now.Before(until) {
			d.keptUntil[i] = time.Time{}
		}
	}
	if d.awaited != 0 && !now.Before(d.waitEndsAt()) {
		t.end(fmt.Errorf("%s has not answered for a minute, so the game stops here", t.players[d.awaited-1].Name))
	}
	d.next = time.Time{} // a timer that has fired is set again, even for the same time
	t.setDeadlines()
}

// limitKeptSeats gives up a member's oldest kept seats, so that dropped links cannot fill the server with tables.
func (h *Hall) limitKeptSeats(member Person) {
	type kept struct {
		table *table
		seat  int
		until time.Time
	}
	var seats []kept
	h.findTable(func(t *table) bool {
		if i := IndexOf(t.players, member); i >= 0 && !t.deadlines.keptUntil[i].IsZero() {
			seats = append(seats, kept{t, i, t.deadlines.keptUntil[i]})
		}
		return false
	})
	slices.SortStableFunc(seats, func(a, b kept) int { return a.until.Compare(b.until) })
	for _, oldest := range seats[:max(0, len(seats)-maxKeptSeats)] {
		t := oldest.table
		t.moving.Lock()
		t.mu.Lock()
		t.deadlines.keptUntil[oldest.seat] = time.Time{}
		t.mu.Unlock()
		t.releaseUnused()
		t.moving.Unlock()
	}
}
