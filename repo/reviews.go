package repo

import "slices"

// SwapReview is what a search says of one swap of a match-3 game.
type SwapReview struct {
	// Number counts from 1 in each level of each seat.
	Seat, Level, Number int
	Played, Best        string
	// PlayedScore and BestScore are the level scores to expect after each swap.
	PlayedScore float64 `db:"played_score"`
	BestScore   float64 `db:"best_score"`
	// Loss is what the swap played gave away, and Stake what the worst one would have.
	Loss, Stake float64
	// Miss is the kind of miss and Why its reason. Both are empty for the best swap.
	Verdict, Miss, Why string
}

// Review returns a game's stored review, by seat, level and number, if the named search made it.
func (r *Reader) Review(id int64, search string) (swaps []SwapReview, found bool, err error) {
	found, err = r.find(&id, `SELECT game_id FROM derived_reviews WHERE game_id = ? AND search = ?`, id, search)
	if !found {
		return nil, false, err
	}
	swaps, err = list[SwapReview](r, `SELECT seat, level, number, played, best, played_score, best_score, loss, stake, verdict, miss, why
		FROM derived_swaps WHERE game_id = ? ORDER BY seat, level, number`, id)
	return swaps, err == nil, err
}

// SaveReview stores the review of a finished game in place of any other. It returns
// [ErrConflict] unless the ledger has the game finished, and with the record's moves.
func (w *Writer) SaveReview(record Record, search string, swaps []SwapReview) error {
	stored, err := w.Game(record.ID)
	if err != nil {
		return err
	}
	if !stored.Result.Over || !slices.Equal(stored.Moves, record.Moves) {
		return failure(ErrConflict, "game %d has changed since it was reviewed", record.ID)
	}
	if err := w.exec(`DELETE FROM derived_reviews WHERE game_id = ?`, record.ID); err != nil {
		return err
	}
	if err := w.exec(`INSERT INTO derived_reviews (game_id, search) VALUES (?, ?)`, record.ID, search); err != nil {
		return err
	}
	for _, s := range swaps {
		err := w.exec(`INSERT INTO derived_swaps (game_id, seat, level, number, played, best, played_score, best_score,
				loss, stake, verdict, miss, why) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			record.ID, s.Seat, s.Level, s.Number, s.Played, s.Best, s.PlayedScore, s.BestScore, s.Loss, s.Stake, s.Verdict, s.Miss, s.Why)
		if err != nil {
			return err
		}
	}
	return w.exec(accuracyRollup().statement(`s.game_id = ?`), record.ID)
}

// Unreviewed returns the IDs of the finished match-3 games that the named search has not
// reviewed, the last stored first: those of one player, or of everyone for the ID 0.
func (r *Reader) Unreviewed(search string, player int64) ([]int64, error) {
	const unreviewed = `+g.finished_at IS NOT NULL AND NOT g.void AND EXISTS (SELECT 1 FROM levels WHERE game_id = g.id)
		AND NOT EXISTS (SELECT 1 FROM derived_reviews WHERE game_id = g.id AND search = ?) ORDER BY g.id DESC`
	if player == 0 {
		return list[int64](r, `SELECT g.id FROM games g WHERE `+unreviewed, search)
	}
	return list[int64](r, `SELECT g.id FROM games g WHERE `+gamesOfPlayer+` AND `+unreviewed, player, search)
}

// brokenReviews returns statements that delete what an edit in another tool has left of reviews and lessons.
func brokenReviews() []string {
	return []string{
		`DELETE FROM lessons WHERE game_id NOT IN (SELECT game_id FROM game_moves)`,
		`DELETE FROM derived_reviews AS r WHERE game_id NOT IN (SELECT game_id FROM game_moves) OR ` + incompleteReview,
		`DELETE FROM derived_swaps WHERE game_id NOT IN (SELECT game_id FROM derived_reviews)`,
	}
}

// incompleteReview holds for a review r that does not have one row for each swap of its game.
const incompleteReview = `(SELECT count(*) FROM derived_swaps WHERE game_id = r.game_id) <>
	(SELECT total(moves_used) FROM levels WHERE game_id = r.game_id)`
