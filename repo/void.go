package repo

import (
	"fmt"
	"time"
)

// againstSelf holds for a game g whose two seats became one player by a merge.
const againstSelf = `EXISTS (SELECT 1 FROM seats a JOIN seats b ON b.game_id = a.game_id AND b.seat = 2
	WHERE a.game_id = g.id AND a.seat = 1 AND a.player_id = b.player_id)`

func isAgainstSelf[Player comparable](seats []Player) bool {
	return len(seats) == 2 && seats[0] == seats[1]
}

// SetVoid takes the games with IDs from first to last out of every statistic, or puts them
// back, and returns how many it changed. Both ends must exist, or it returns [ErrNotFound].
// It refuses to put back a game that a merge left with one player in both seats.
func (w *Writer) SetVoid(first, last int64, void bool, now time.Time) (changed int, err error) {
	for _, id := range []int64{first, last} {
		if found, err := w.find(&id, `SELECT id FROM games WHERE id = ?`, id); err != nil {
			return 0, err
		} else if !found {
			return 0, noGame(id)
		}
	}
	const scope = `g.id BETWEEN ? AND ? AND g.void <> ?`
	if !void {
		var id int64
		if found, err := w.find(&id, `SELECT id FROM games g WHERE `+scope+` AND `+againstSelf, first, last, void); err != nil {
			return 0, err
		} else if found {
			return 0, fmt.Errorf("game %d is void for good, because its two players were merged into one", id)
		}
	}
	if _, err := w.find(&changed, `SELECT count(*) FROM games g WHERE `+scope, first, last, void); err != nil {
		return 0, err
	}
	if err := w.markCorrected(scope, first, last, void); err != nil {
		return 0, err
	}
	if void {
		w.stale.events.voidedAt = now
	}
	// The new time must be the later one even if another machine's clock ran ahead.
	return changed, w.execLong(`UPDATE games AS g SET void = ?, void_changed_at = max(?, void_set_at + 1) WHERE `+scope,
		void, millis(now), first, last, void)
}

// setVoid takes over another ledger's void or undo of a game.
func (w *Writer) setVoid(id int64, void bool, at time.Time) error {
	if err := w.markCorrected(`g.id = ?`, id); err != nil {
		return err
	}
	return w.exec(`UPDATE games SET void = ?, void_changed_at = ? WHERE id = ?`, void, millis(at), id)
}
