package play

import (
	"errors"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/repo"
)

// How often the ledger is read for a run that is played in another process. In a club that is
// rare, and there are many tables.
const (
	rivalInterval       = 400 * time.Millisecond
	servedRivalInterval = 5 * time.Second
)

// followRival keeps a race's table up with the ledger for as long as it lives.
func (t *table) followRival() {
	interval := rivalInterval
	if t.served {
		interval = servedRivalInterval
	}
	for open := true; open; {
		select {
		case <-t.gone:
			return
		case <-time.After(interval): // other processes play in real time
			open = t.lookForRival()
		}
	}
}

func (t *table) lookForRival() (open bool) {
	t.moving.Lock()
	defer t.moving.Unlock()
	t.readRival()
	return !t.game.record.Result.Over
}

// readRival reads the ledger if one of the open runs is not being played here. It needs the moving lock.
func (t *table) readRival() {
	for seat := 1; seat <= 2; seat++ {
		if t.game.contest.MayMove(seat) && t.claims.held[seat] == nil {
			t.readStored()
			return
		}
	}
}

// readStored takes over the moves that the ledger has beyond the table's. It needs the moving lock.
func (t *table) readStored() {
	t.mu.Lock()
	id := t.game.saved.id
	t.mu.Unlock()
	var stored repo.Record
	err := t.hall.view(func(r *repo.Reader) (err error) {
		stored, err = r.Game(id)
		return err
	})
	if err != nil || stored.Sitting != t.game.record.Sitting { // the next save finds out what is wrong
		return
	}
	moved := t.game.catchUp(stored)
	if stored.Void {
		t.lockAndEnd(fmt.Errorf("game %d was made void meanwhile, so it ends here", id))
	} else if moved {
		t.lockAndShow()
	}
	if moved {
		t.hall.finished(stored)
	}
}

// EndIdleRuns ends, with the points made, each run of a race in which nobody has moved for the
// given time. A race that neither player began is made void instead. One being played is left alone.
func (h *Hall) EndIdleRuns(id int64, idle time.Duration) error {
	h.seating.Lock()
	defer h.seating.Unlock()
	record, seated, err := h.loadOpen(id)
	if err != nil || !record.Setup.Race {
		return err
	}
	now, live := h.config.Clock.Now(), h.tableOf(id)
	if len(record.Moves) == 0 {
		if live != nil || now.Sub(record.StartedAt) < idle {
			return nil
		}
		return h.Change(func(w *repo.Writer) error {
			_, err := w.SetVoid(id, id, true, now)
			return err
		})
	}
	var failures []error
	for i, seat := range record.Result.Seats {
		since := record.RunsPlayedAt[i]
		if since.IsZero() {
			since = record.StartedAt
		}
		if seat.Run != games.RunOpen || now.Sub(since) < idle {
			continue
		}
		if live == nil {
			if live, err = h.restoreTable(record, seated, true, false); err != nil {
				return err
			}
		}
		failures = append(failures, live.stopRun(id, i+1))
	}
	if live != nil {
		live.moving.Lock()
		defer live.moving.Unlock()
		live.releaseUnused()
	}
	return errors.Join(failures...)
}

func (t *table) stopRun(id int64, seat int) error {
	t.moving.Lock()
	defer t.moving.Unlock()
	t.mu.Lock()
	inUse := t.ended != nil || t.holder(seat) != nil
	t.mu.Unlock()
	if inUse || !t.game.contest.MayMove(seat) {
		return nil
	}
	if claimed := t.claims.take(id, seat); !claimed {
		return nil
	}
	return t.apply(games.Move{Seat: seat, Text: kinds.Stop}, true)
}
