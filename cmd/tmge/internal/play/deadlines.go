package play

import (
	"errors"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/kinds"
	"tmge/games"
)

const (
	// Patience is how long one member may keep another waiting in a match or a duel.
	Patience = 60 * time.Second
	// keptSeat is how long a member's seat outlasts a dropped link. A saved game can be resumed after that.
	keptSeat = 10 * time.Minute
)

var (
	errAbandoned = errors.New("nobody is playing this game any more")
	errShut      = errors.New("tmge is closing")
	errFault     = errors.New("this game met a fault in tmge; what was played is saved, and the organiser's log has the details")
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

// relentless says that a level's clock, once started, stops for nothing but cascades.
func (t *table) relentless() bool { return t.served && t.options.Race() }

// together says that two members must both be present: it is a match or a duel.
func (t *table) together() bool { return t.served && t.options.Against && !t.options.Race() }

func (t *table) slowdown() time.Duration {
	if t.shown.record.Relaxed {
		return relaxedSlowdown
	}
	return 1
}

// spent is the time on the game's clock since a seat's last move. It needs mu.
func (t *table) spent(seat int) time.Duration {
	return t.watches[seat-1].elapsed(t.clock()) / t.slowdown()
}

// timeUpAt is when a seat's running clock will be out of time, or zero. It needs mu.
func (t *table) timeUpAt(seat int) time.Time {
	watch := t.watches[seat-1]
	if !watch.running() || !t.shown.mayMove[seat-1] {
		return time.Time{}
	}
	progress := t.shown.views[seat-1].Progress()
	if !progress.Timed {
		return time.Time{}
	}
	return watch.since.Add(progress.TimeLeft*t.slowdown() - watch.banked)
}

// awaited returns the seat that keeps the other waiting, by its absence or by its move, or 0. It needs mu.
func (t *table) awaited() int {
	if !t.together() || t.over() || t.ended != nil {
		return 0
	}
	for seat := 1; seat <= 2; seat++ {
		if t.holder(seat) == nil {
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

func (d *deadlines) patienceEndsAt() time.Time {
	if d.awaited == 0 {
		return time.Time{}
	}
	return d.awaitedSince.Add(Patience)
}

// setDeadlines sets the one timer for whatever comes first. It needs mu.
func (t *table) setDeadlines() {
	d := &t.deadlines
	if awaited := t.awaited(); awaited != d.awaited {
		d.awaited, d.awaitedSince = awaited, t.clock().Now()
	}
	var next time.Time
	for _, at := range []time.Time{t.timeUpAt(1), t.timeUpAt(2), d.patienceEndsAt(), d.keptUntil[0], d.keptUntil[1]} {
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
		t.contain(t.meetDeadlines)
	case <-cancel:
	}
}

// contain keeps a panic on one of the table's own goroutines from ending every other game. The
// table is given up, so that its game can be resumed from the ledger.
func (t *table) contain(work func()) {
	caught := fault.Catch(work)
	if caught == nil {
		return
	}
	reason := fmt.Errorf("this game met a fault in tmge (%v); what was played is saved", caught)
	if log := t.hall.logFault.Load(); log != nil {
		(*log)(caught)
		reason = errFault
	}
	t.moving.Lock()
	defer t.moving.Unlock()
	t.lockAndEnd(reason)
	t.tidy()
}

// meetDeadlines does whatever is due.
func (t *table) meetDeadlines() {
	t.moving.Lock()
	defer t.moving.Unlock()
	for seat := 1; seat <= t.game.record.Setup.Seats; seat++ {
		if move, due := t.timed(games.Move{Seat: seat, Text: kinds.Timeout}); due && t.game.contest.MayMove(seat) {
			t.apply(move, true) // a refusal has ended the table, which tells of it
		}
	}
	t.endWaits()
	t.tidy()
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
	if d.awaited != 0 && !now.Before(d.patienceEndsAt()) {
		t.end(fmt.Errorf("%s has not answered for a minute, so the game stops here", t.players[d.awaited-1].Name))
	}
	d.next = time.Time{} // a timer that has fired is set again, even for the same time
	t.setDeadlines()
}

// tidy gives up the claims of empty seats, and the table itself once nobody needs it. It needs the moving lock.
func (t *table) tidy() {
	t.mu.Lock()
	var needed [2]bool
	for i := range t.players {
		waitsForPlayer := !t.deadlines.keptUntil[i].IsZero() || !t.timeUpAt(i+1).IsZero() || t.deadlines.awaited != 0
		needed[i] = t.ended == nil && (t.holder(i+1) != nil || waitsForPlayer)
	}
	if needed == [2]bool{} {
		t.end(errAbandoned)
	}
	ended := t.ended != nil
	t.mu.Unlock()

	for i, held := range needed {
		if !held && t.game.record.Setup.Race {
			t.claims.release(i + 1)
		}
	}
	select {
	case <-t.gone:
	default:
		if ended {
			t.claims.releaseAll()
			t.hall.unlist(t)
			close(t.gone)
		}
	}
}

// shut stops the clocks, as the process ends.
func (t *table) shut() {
	t.moving.Lock()
	defer t.moving.Unlock()
	for seat := 1; seat <= t.game.record.Setup.Seats; seat++ {
		t.pause(seat)
	}
	t.lockAndEnd(errShut)
	t.tidy()
}
