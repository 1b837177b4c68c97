package play

import (
	"errors"
	"fmt"

	"tmge/cmd/tmge/internal/fault"
)

var (
	errAbandoned    = errors.New("nobody is playing this game any more")
	errShuttingDown = errors.New("tmge is closing")
	errFault        = errors.New("this game met a fault in tmge; what was played is saved, and the organiser's log has the details")
)

// catchFault keeps a panic on one of the table's own goroutines from ending every other game. The
// table is given up, so that its game can be resumed from the ledger.
func (t *table) catchFault(work func()) {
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
	t.releaseUnused()
}

// releaseUnused releases the file locks of empty seats, and the table itself once nobody needs it. The caller holds
// table.moving.
func (t *table) releaseUnused() {
	t.mu.Lock()
	var playing [3]bool // by lock index
	needed := false
	for i := range t.players {
		inPlay := t.occupant(i+1) != nil || !t.timeUpAt(i+1).IsZero()
		playing[t.lockIndex(i+1)] = playing[t.lockIndex(i+1)] || inPlay
		needed = needed || inPlay || !t.deadlines.keptUntil[i].IsZero() || t.deadlines.awaited != 0
	}
	if !needed {
		t.end(errAbandoned)
	}
	t.mu.Unlock()

	for lock := range playing {
		if !playing[lock] { // a seat that is only kept for its player must not hold a file open
			t.fileLocks.release(lock)
		}
	}
	t.releaseIfEnded()
}

// releaseIfEnded takes a table that has ended out of the hall. The caller holds table.moving.
func (t *table) releaseIfEnded() {
	t.mu.Lock()
	ended := t.ended != nil
	t.mu.Unlock()
	select {
	case <-t.released:
	default:
		if ended {
			t.fileLocks.releaseAll()
			t.hall.removeTable(t)
			close(t.released)
		}
	}
}

// shutDown saves the clocks and ends the table, as the process exits.
func (t *table) shutDown() {
	t.moving.Lock()
	defer t.moving.Unlock()
	for seat := 1; seat <= t.game.record.Setup.Seats; seat++ {
		t.pause(seat)
	}
	t.lockAndEnd(errShuttingDown)
	t.releaseUnused()
}
