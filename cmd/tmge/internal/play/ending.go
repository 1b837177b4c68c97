package play

import (
	"errors"
	"fmt"

	"tmge/cmd/tmge/internal/fault"
)

var (
	errAbandoned = errors.New("nobody is playing this game any more")
	errShut      = errors.New("tmge is closing")
	errFault     = errors.New("this game met a fault in tmge; what was played is saved, and the organiser's log has the details")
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

// releaseUnused gives up the claims of empty seats, and the table itself once nobody needs it. It needs the moving lock.
func (t *table) releaseUnused() {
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
	t.releaseUnused()
}
