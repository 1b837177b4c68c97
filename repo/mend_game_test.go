package repo

import (
	"testing"
	"time"
)

func TestAWholeCopyMendsAGameThatCannotBeRead(t *testing.T) {
	ledger := newLedger(t)
	moves := []string{"a"}
	save(t, ledger, unfinished(moves...))
	for _, edit := range []string{`DELETE FROM game_moves`, `UPDATE game_moves SET moves = 'oops'`, `DELETE FROM seats`} {
		execOutside(t, ledger.Path(), edit)
		older := unfinished("a")
		older.PlayedAt = older.PlayedAt.Add(-time.Second)
		err := ledger.Update(t.Context(), func(w *Writer) error {
			_, err := w.Merge(older)
			return err
		})
		wantError(t, err, ErrConflict, "game 1 is damaged")

		moves = append(moves, "b")
		save(t, ledger, unfinished(moves...))
		wantSound(t, ledger)
	}
	wantColumn(t, ledger, `SELECT id || ' ' || json_array_length(moves) FROM games, game_moves`, "1 4")
}
