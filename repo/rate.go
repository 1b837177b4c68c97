package repo

import (
	"math"

	"tmge/games"
	"tmge/players"
)

const beginningOfTime = math.MinInt64

// ratingState is a player's rating in one game after their nth rated game.
type ratingState struct {
	Number int
	players.Rating
	// Peak numbers the game after which it was first at its highest, PeakValue.
	Peak      int
	PeakValue float64 `db:"peak_value"`
}

// rate recomputes one game's ratings from one moment up to another. A game that finished last costs one
// step; one that arrives late or is corrected replays all that followed it. The corrected
// players are those who may have lost games.
func (r *Reader) rate(game string, from, until int64, corrected map[int64]bool) error {
	standings := map[int64]*ratingState{}
	standingOf := func(player int64) (*ratingState, error) {
		if known, ok := standings[player]; ok {
			return known, nil
		}
		before := &ratingState{Rating: players.NewRating()}
		standings[player] = before
		_, err := r.find(before, `SELECT number, rating AS value, deviation, volatility, peak,
				coalesce((SELECT rating FROM derived_rating_history WHERE player_id = ?1 AND game = ?2 AND number = h.peak), 0) AS peak_value
			FROM derived_rating_history h WHERE player_id = ?1 AND game = ?2 AND +finished_at < ?3 ORDER BY number DESC LIMIT 1`, player, game, from)
		return before, err
	}
	for player := range corrected {
		before, err := standingOf(player)
		if err == nil {
			err = r.exec(`DELETE FROM derived_rating_history WHERE player_id = ? AND game = ? AND number > ?`, player, game, before.Number)
		}
		if err != nil {
			return err
		}
	}

	type encounter struct {
		ID            int64
		FinishedAt    int64 `db:"finished_at"`
		First, Second int64
		Outcome       games.Outcome
	}
	advance := func(e encounter, player int64, s *ratingState, against players.Encounter) error {
		s.Number, s.Rating = s.Number+1, s.After(against)
		if s.Peak == 0 || s.Value > s.PeakValue {
			s.Peak, s.PeakValue = s.Number, s.Value
		}
		return r.exec(`INSERT OR REPLACE INTO derived_rating_history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			player, game, s.Number, e.ID, e.FinishedAt, s.Value, s.Deviation, s.Volatility, s.Peak)
	}
	err := each(r, func(e encounter) error {
		first, err := standingOf(e.First)
		if err != nil {
			return err
		}
		second, err := standingOf(e.Second)
		if err != nil {
			return err
		}
		firstBefore, score := first.Rating, ratingScore(e.Outcome)
		if err := advance(e, e.First, first, players.Encounter{Opponent: second.Rating, Score: score}); err != nil {
			return err
		}
		return advance(e, e.Second, second, players.Encounter{Opponent: firstBefore, Score: 1 - score})
	}, `SELECT g.id, g.finished_at, a.player_id AS first, b.player_id AS second, a.outcome
		FROM games g CROSS JOIN seats a ON a.game_id = g.id AND a.seat = 1 CROSS JOIN seats b ON b.game_id = g.id AND b.seat = 2
		WHERE g.finished_at >= ? AND g.finished_at < ? AND g.game = ? AND g.rated AND NOT g.void AND a.outcome IS NOT NULL
		ORDER BY g.finished_at, g.sitting_key, g.number`, from, until, game)
	if err != nil {
		return err
	}

	for player, s := range standings {
		if s.Number == 0 {
			err = r.exec(`DELETE FROM derived_ratings WHERE game = ? AND player_id = ?`, game, player)
		} else {
			err = r.exec(`INSERT OR REPLACE INTO derived_ratings VALUES (?, ?, ?, ?, ?, ?)`,
				game, player, s.Number, s.Value, s.Deviation, s.Volatility)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func ratingScore(outcome games.Outcome) float64 {
	switch outcome {
	case games.Win:
		return 1
	case games.Tie:
		return 0.5
	}
	return 0
}
