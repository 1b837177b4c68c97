package play

import (
	"errors"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/repo"
)

// EndIdle times out the seats that have not moved for the given time in a race or a correspondence game. A run of a
// race ends with its points so far, and otherwise the seat resigns. The game is made void if neither began the race, or
// both owe a move. Occupied seats and events' games are left alone. It returns the seats that it timed out.
func (h *Hall) EndIdle(id int64, idle time.Duration) (ended []int, err error) {
	g, seated, unlock, err := h.lockOpen(id)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var ordinary bool
	err = h.view(func(f facts) error {
		ordinary = f.countsFor(g.record, "")
		return nil
	})
	now := h.config.Clock.Now()
	overdue := slices.DeleteFunc([]int{1, 2}, func(seat int) bool { return !g.contest.MayMove(seat) || now.Sub(g.owedSince(seat)) < idle })
	if err != nil || !ordinary || len(overdue) == 0 {
		return nil, err
	}
	move := kinds.Resign
	if g.record.Setup.Race {
		move = kinds.Stop
	}
	if len(overdue) == 2 && (move == kinds.Resign || len(g.record.Moves) == 0) {
		if h.tableOf(g.record) != nil {
			return nil, nil
		}
		return nil, h.Change(func(w *repo.Writer) error {
			_, err := w.SetVoid(id, id, true, now)
			return err
		})
	}
	t := h.tableFor(g, seated, true, false)
	t.moving.Lock()
	defer t.moving.Unlock()
	defer t.releaseUnused()
	for _, seat := range overdue {
		t.mu.Lock()
		inUse := t.ended != nil || t.occupant(seat) != nil
		t.mu.Unlock()
		if !inUse && t.game.contest.MayMove(seat) && t.fileLocks.take(id, t.lockIndex(seat)) {
			ended, err = append(ended, seat), errors.Join(err, t.apply(games.Move{Seat: seat, Text: move}, true))
		}
	}
	return ended, err
}
