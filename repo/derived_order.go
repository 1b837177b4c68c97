package repo

import "maps"

// Ratings and careers depend on the order of the games, so they cannot be summed up like a
// rollup. They are replayed from the moment at which they stop being right.

// staleFrom has, for each rating or career, the time from which it must be replayed.
type staleFrom[Key comparable] map[Key]int64

func (s *staleFrom[Key]) mark(key Key, from int64) {
	if *s == nil {
		*s = staleFrom[Key]{}
	}
	if known, ok := (*s)[key]; !ok || from < known {
		(*s)[key] = from
	}
}

// careerKey names one player's games of one kind.
type careerKey struct {
	Player int64
	Game   string
}

// careerStart is the first finish of a career within some dates.
type careerStart struct {
	careerKey
	Earliest int64
}

func (r *Reader) careersBetween(from, until int64) ([]careerStart, error) {
	return list[careerStart](r, `SELECT s.player_id AS player, g.game, min(g.finished_at) AS earliest
		FROM games g CROSS JOIN seats s ON s.game_id = g.id WHERE g.finished_at >= ? AND g.finished_at < ? GROUP BY 1, 2`, from, until)
}

// refreshOrdered brings the ratings and the careers in step. The rollups must be so already.
func (w *Writer) refreshOrdered(stale pendingRefresh) error {
	waitedFrom, waitingFrom, err := w.updateFutureStart()
	if err != nil {
		return err
	}
	// Those who may have lost games from their ratings.
	shortened := map[int64]bool{}
	maps.Copy(shortened, stale.corrected)
	if waitedFrom != waitingFrom {
		from := min(waitedFrom, waitingFrom)
		careers, err := w.careersBetween(from, max(waitedFrom, waitingFrom))
		if err != nil {
			return err
		}
		for _, career := range careers {
			stale.careers.mark(career.careerKey, career.Earliest)
			stale.ratings.mark(career.Game, from)
			shortened[career.Player] = true
		}
	}
	for game, from := range stale.ratings {
		if err := w.rate(game, min(from, waitingFrom), waitingFrom, shortened); err != nil {
			return err
		}
	}

	for key, from := range stale.careers {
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
	waitingFrom, err := r.storedFutureStart()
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
