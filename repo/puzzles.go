package repo

import "tmge/players"

// PuzzleRecord is how far a player has come with puzzles.
type PuzzleRecord struct {
	Player int64 `db:"player_id"`
	// Number counts from 1 to the puzzle that is set now. Level is that puzzle's, and Misses the wrong swaps tried in it.
	Number, Level, Misses int
	players.Rating
	// Solved counts the puzzles solved, and Streak the latest ones in a row that were solved at the first try.
	Solved, Streak int
	// SolvedOn is the local day on which one was last solved, as 2026-03-01, or "".
	SolvedOn string `db:"solved_on"`
}

// PuzzleRecord returns a player's record, if they have tried a puzzle.
func (r *Reader) PuzzleRecord(player int64) (record PuzzleRecord, found bool, err error) {
	found, err = r.find(&record, `SELECT player_id, number, level, misses, rating AS value, deviation, volatility, solved, streak, solved_on
		FROM puzzle_records WHERE player_id = ?`, player)
	return record, found, err
}

// SavePuzzleRecord replaces a player's record. It returns [ErrNotFound] if the player has gone.
func (w *Writer) SavePuzzleRecord(p PuzzleRecord) error {
	if _, err := w.PlayerByID(p.Player); err != nil {
		return err
	}
	return w.exec(`INSERT OR REPLACE INTO puzzle_records (player_id, number, level, misses, rating, deviation, volatility, solved, streak, solved_on)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, p.Player, p.Number, p.Level, p.Misses, p.Value, p.Deviation, p.Volatility, p.Solved, p.Streak, p.SolvedOn)
}

// mergePuzzleRecords leaves the player ?2 with the longer of their own record and that of the player ?1.
const mergePuzzleRecords = `UPDATE OR REPLACE puzzle_records SET player_id = ?2
	WHERE player_id = ?1 AND number > (SELECT total(number) FROM puzzle_records WHERE player_id = ?2)`
