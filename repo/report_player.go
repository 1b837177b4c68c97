package repo

import (
	"database/sql"
	"fmt"
	"slices"
	"time"

	"tmge/games"
	"tmge/games/prs"
	"tmge/players"
)

// Played is a finished game as one of its players saw it.
type Played struct {
	ID      int64
	At      time.Time
	Sitting string
	Number  int
	Relaxed bool
	Score   int
	Outcome games.Outcome
	Throw   string
	// Opponent is 0 in a solo game.
	Opponent      int64
	OpponentScore int
}

// EachPlayed streams a player's finished games of the scope's kind, within its dates and in
// the order played. If the scope has players, they are the opponents to look for.
func (r *Reader) EachPlayed(player int64, scope Scope, newestFirst bool, visit func(Played) error) error {
	var row Played
	var at int64
	into := []any{&row.ID, &at, &row.Sitting, &row.Number, &row.Relaxed, &row.Score, (*string)(&row.Outcome), &row.Throw,
		&row.Opponent, &row.OpponentScore}
	return r.scan(into, func() error {
		row.At = fromMillis(at)
		return visit(row)
	}, `SELECT game_id, finished_at, sitting_key, number, relaxed, score, coalesce(outcome, ''), coalesce(throw, ''),
			coalesce(opponent_id, 0), coalesce(opponent_score, 0)
		FROM derived_results WHERE player_id = :player AND game = :game AND `+during("finished_at")+` AND `+scope.hasPlayer("opponent_id")+
		fmt.Sprintf(` ORDER BY finished_at%s, sitting_key%[1]s, number%[1]s`, direction(newestFirst)),
		scope.args(sql.Named("player", player))...)
}

// Round is a round of Paper, Rock, Scissors as one player saw it.
type Round struct{ Own, Other prs.Throw }

// LatestRounds returns up to limit of a player's latest rounds of Paper, Rock, Scissors,
// oldest first. A name that is not in the ledger has none.
func (r *Reader) LatestRounds(name string, limit int) (rounds []Round, err error) {
	player, found, err := r.findPlayer(name)
	if !found {
		return nil, err
	}
	var own, other string
	err = r.scan([]any{&own, &other}, func() (err error) {
		var round Round
		round.Own, err = prs.ParseThrow(own)
		if err == nil {
			round.Other, err = prs.ParseThrow(other)
		}
		rounds = append(rounds, round)
		return err
	}, `SELECT r.throw, o.throw FROM derived_results r CROSS JOIN seats o ON o.game_id = r.game_id AND o.seat = 3 - r.seat
		WHERE r.player_id = ? AND r.game = ? AND r.throw IS NOT NULL AND o.throw IS NOT NULL
		ORDER BY r.finished_at DESC, r.sitting_key DESC, r.number DESC LIMIT ?`, player.ID, prs.Game().ID, limit)
	slices.Reverse(rounds)
	return rounds, err
}

// RatingsAround returns a player's rating before and after a rated game. It searches from
// their latest game back, and returns [ErrNotFound] if the game did not count for them.
func (r *Reader) RatingsAround(player int64, game string, id int64) (before, after players.Rating, err error) {
	const query = `SELECT number, rating AS value, deviation, volatility FROM derived_rating_history WHERE player_id = ? AND game = ? AND `
	earlier, later := ratingState{Rating: players.NewRating()}, ratingState{}
	found, err := r.find(&later, query+`game_id = ? ORDER BY number DESC LIMIT 1`, player, game, id)
	if err == nil && !found {
		err = advise(failure(ErrNotFound, "the ratings lack game %d", id), "; run %s", "db check")
	}
	if err == nil {
		_, err = r.find(&earlier, query+`number = ?`, player, game, later.Number-1)
	}
	return earlier.Rating, later.Rating, err
}

// RatingPoint is a player's rating after one game.
type RatingPoint struct {
	At time.Time
	players.Rating
}

// RatingCurve returns a player's ratings in one game, oldest first: all of them, or about
// the given number evenly spread, among which are the first, the last and the peak.
func (r *Reader) RatingCurve(player int64, game string, points int) (curve []RatingPoint, err error) {
	var point RatingPoint
	var at int64
	err = r.scan([]any{&at, &point.Value, &point.Deviation, &point.Volatility}, func() error {
		point.At = fromMillis(at)
		curve = append(curve, point)
		return nil
	}, `WITH RECURSIVE step (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM step WHERE i < ?3)
		SELECT finished_at, rating, deviation, volatility FROM derived_rating_history WHERE player_id = ?1 AND game = ?2 AND number IN (
			SELECT 1 + (games - 1) * i / ?3 FROM derived_ratings CROSS JOIN step WHERE player_id = ?1 AND game = ?2
			UNION ALL SELECT * FROM (SELECT peak FROM derived_rating_history WHERE player_id = ?1 AND game = ?2 ORDER BY number DESC LIMIT 1))
		ORDER BY number`, player, game, max(points-1, 1))
	return curve, err
}

// Arms sums up a player's duels with one weapon and one armor.
type Arms struct {
	Weapon, Armor      string
	Wins, Losses, Ties int
}

// Arms returns how a player fared with each weapon and armor, in the scope's game and dates.
func (r *Reader) Arms(player int64, scope Scope) ([]Arms, error) {
	allTime, err := list[Arms](r, `SELECT weapon, armor, wins, losses, ties FROM derived_arms WHERE player_id = ? AND game = ?`, player, scope.Game)
	if len(allTime) == 0 || !scope.dated() {
		return allTime, err
	}
	return list[Arms](r, `SELECT k.weapon, k.armor, `+countOutcomes+`
		FROM derived_results r CROSS JOIN knights k ON k.game_id = r.game_id AND k.seat = r.seat
		WHERE r.player_id = :player AND r.game = :game AND `+during("r.finished_at")+` GROUP BY 1, 2`,
		scope.args(sql.Named("player", player))...)
}
