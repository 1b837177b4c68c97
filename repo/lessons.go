package repo

// Lesson is a swap that a player got wrong, and where it stands in their training.
type Lesson struct {
	GameID              int64 `db:"game_id"`
	Seat, Level, Number int
	// Miss is the kind of miss, as its review has it.
	Miss string
	// Streak counts the right answers in a row.
	Streak int
	// DueOn is the local day on which it comes back, as 2026-03-01, or "" if it has never been set.
	DueOn string `db:"due_on"`
}

// Lessons returns a player's reviewed swaps that lost at least so much, the costliest first.
func (r *Reader) Lessons(player int64, leastLoss float64) ([]Lesson, error) {
	return list[Lesson](r, `SELECT game_id, seat, level, number, s.miss, coalesce(l.streak, 0) AS streak, coalesce(l.due_on, '') AS due_on
		FROM derived_accuracy a CROSS JOIN derived_swaps s USING (game_id, seat) LEFT JOIN lessons l USING (game_id, seat, level, number)
		WHERE a.player_id = ? AND s.loss >= ? ORDER BY s.loss DESC, a.finished_at DESC, game_id, level, number`, player, leastLoss)
}

// SaveLesson keeps a lesson's streak and day. It does nothing if the game has gone meanwhile.
func (w *Writer) SaveLesson(l Lesson) error {
	return w.exec(`INSERT OR REPLACE INTO lessons (game_id, seat, level, number, streak, due_on)
		SELECT game_id, ?, ?, ?, ?, ? FROM game_moves WHERE game_id = ?`, l.Seat, l.Level, l.Number, l.Streak, l.DueOn, l.GameID)
}
