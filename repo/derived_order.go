package repo

import "maps"

// Ratings and careers depend on the order of the games, so they cannot be summed up like a
// rollup. They are replayed from the moment at which they stop being right.

// careerKey names one player's games of one kind.
type careerKey struct {
	Player int64
	Game   string
}

// staleCareers has, for each career, when it stops being right.
type staleCareers map[careerKey]int64

// mark notes the careers in the finished games g that scope selects.
func (stale staleCareers) mark(r *Reader, scope string, args ...any) error {
	type row struct {
		careerKey
		Earliest int64
	}
	rows, err := list[row](r, `SELECT s.player_id AS player, g.game, min(g.finished_at) AS earliest
		FROM games g CROSS JOIN seats s ON s.game_id = g.id WHERE `+scope+` AND +g.finished_at IS NOT NULL GROUP BY 1, 2`, args...)
	for _, row := range rows {
		if known, ok := stale[row.careerKey]; !ok || row.Earliest < known {
			stale[row.careerKey] = row.Earliest
		}
	}
	return err
}

// refreshOrdered brings the ratings and the careers in step. The rollups must be so already.
func (w *Writer) refreshOrdered(stale staleness) error {
	waitedFrom, waitingFrom, err := w.moveFuture()
	if err != nil {
		return err
	}
	careers := staleCareers{}
	// Those who may have lost games from their ratings.
	shortened := map[int64]bool{}
	maps.Copy(shortened, stale.corrected)
	if waitedFrom != waitingFrom {
		from := min(waitedFrom, waitingFrom)
		if err := careers.mark(w.Reader, `g.finished_at >= ? AND g.finished_at < ?`, from, max(waitedFrom, waitingFrom)); err != nil {
			return err
		}
		for key := range careers {
			stale.markRatings(key.Game, from)
			shortened[key.Player] = true
		}
	}
	for game, from := range stale.rateFrom {
		if err := w.rate(game, min(from, waitingFrom), waitingFrom, shortened); err != nil {
			return err
		}
	}

	for _, games := range stale.finished {
		if err := careers.mark(w.Reader, `g.id BETWEEN ? AND ?`, games.first, games.last); err != nil {
			return err
		}
	}
	for key, from := range careers {
		if stale.corrected[key.Player] {
			continue
		}
		if err := w.replayCareer(key, from, waitingFrom); err != nil {
			return err
		}
	}
	for player := range stale.corrected {
		if err := w.rebuildCareers(waitingFrom, `player_id = ?`, player); err != nil {
			return err
		}
	}
	return nil
}

// rebuildOrdered fills the empty tables of ratings and careers.
func (r *Reader) rebuildOrdered() error {
	waitingFrom, err := r.waitingFrom()
	if err != nil {
		return err
	}
	kinds, err := list[string](r, `SELECT DISTINCT game FROM derived_totals`)
	if err != nil {
		return err
	}
	for _, game := range kinds {
		if err := r.rate(game, beginningOfTime, waitingFrom, nil); err != nil {
			return err
		}
	}
	return r.rebuildCareers(waitingFrom, `true`)
}

// rebuildCareers replays the whole careers of the players that scope selects.
func (r *Reader) rebuildCareers(until int64, scope string, args ...any) error {
	if err := r.exec(`DELETE FROM derived_careers WHERE `+scope, args...); err != nil {
		return err
	}
	keys, err := list[careerKey](r, `SELECT player_id AS player, game FROM derived_totals WHERE `+scope, args...)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = r.replayCareer(keys[i], beginningOfTime, until)
	}
	return err
}
