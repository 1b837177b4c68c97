package repo

// repairGame stores a whole copy of a game over one that was edited so that it cannot be read,
// which gave the error cause. It returns [ErrConflict] unless the copy is at least as recent.
func (w *Writer) repairGame(record Record, cause error) (id int64, err error) {
	var row gameRow
	if found, _ := w.find(&row, selectGames+`WHERE g.sitting_key = ? AND g.number = ?`, record.Sitting, record.Number); !found {
		return 0, cause
	}
	stored, flaw, err := w.record(row)
	if err != nil || flaw == nil {
		return 0, cause
	}
	sameGame := stored.Game == record.Game && stored.Setup.Rules == record.Setup.Rules && stored.Setup.Seed == record.Setup.Seed
	if stored.Void || !sameGame || millis(record.PlayedAt) < millis(stored.PlayedAt) {
		return 0, failure(ErrConflict, "%v", cause)
	}
	if err := w.markCorrected(`g.id = ?`, stored.ID); err != nil {
		return 0, err
	}
	seated, err := w.playerIDsOf(record.Players)
	if err != nil {
		return 0, err
	}
	// Another tool may have left levels without seats, which no cascade would reach.
	err = w.execAll([]string{
		`DELETE FROM levels WHERE game_id = ?`, `DELETE FROM knights WHERE game_id = ?`,
		`DELETE FROM rounds WHERE game_id = ?`, `DELETE FROM seats WHERE game_id = ?`,
	}, stored.ID)
	if err != nil {
		return 0, err
	}
	for i, player := range seated {
		w.stale.markPlayer(player)
		if err := w.exec(`INSERT INTO seats (game_id, seat, player_id, score) VALUES (?, ?, ?, 0)`, stored.ID, i+1, player); err != nil {
			return 0, err
		}
	}
	return stored.ID, w.replace(stored, record)
}
