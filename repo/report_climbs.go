package repo

import (
	"database/sql"

	"tmge/players"
)

// RatingChange is a player's rating in one game before and after a span of time.
type RatingChange struct {
	Game          string
	Player        int64
	Before, After float64
}

// RatingChanges returns one for each player who had a rated game within the scope.
func (r *Reader) RatingChanges(scope Scope) ([]RatingChange, error) {
	const last = `(SELECT rating FROM derived_rating_history h INDEXED BY derived_rating_history_by_finish
		WHERE h.player_id = x.player_id AND h.game = x.game AND `
	const latestFirst = ` ORDER BY finished_at DESC, number DESC LIMIT 1)`
	return list[RatingChange](r, `SELECT game, player_id AS player,
			coalesce(`+last+`finished_at < :since`+latestFirst+`, :first) AS before, `+last+during("finished_at")+latestFirst+` AS after
		FROM derived_ratings x WHERE after IS NOT NULL AND `+scope.hasGame("game")+` AND `+scope.hasPlayer("player_id"),
		scope.args(sql.Named("first", players.NewRating().Value))...)
}
