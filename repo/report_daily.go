package repo

import "database/sql"

// Attempt is a game of a daily challenge.
type Attempt struct {
	ID     int64
	Game   string
	Player int64
	// Day is the challenge's date, as 20260301.
	Day               int64
	Score             int
	LevelsCleared     int
	Finished, Relaxed bool
}

// EachAttempt streams the daily games of the scope's kind up to a day, by day and then in
// the order in which they were started. The scope's players and dates do not apply, and
// LevelsCleared is counted only from firstDay on.
func (r *Reader) EachAttempt(scope Scope, firstDay, lastDay int64, visit func(Attempt) error) error {
	var row Attempt
	into := []any{&row.ID, &row.Game, &row.Player, &row.Day, &row.Score, &row.LevelsCleared, &row.Finished, &row.Relaxed}
	return r.scan(into, func() error { return visit(row) },
		`SELECT g.id, g.game, s.player_id, g.seed, s.score,
			iif(g.seed < :first, 0, (SELECT count(*) FROM levels l WHERE l.game_id = g.id AND l.seat = 1 AND l.cleared)),
			g.finished_at IS NOT NULL, g.relaxed
		FROM games g CROSS JOIN seats s ON s.game_id = g.id AND s.seat = 1
		WHERE g.daily AND g.seed <= :last AND NOT g.void AND `+scope.hasGame("g.game")+`
		ORDER BY g.seed, g.started_at, g.sitting_key, g.number`, scope.args(sql.Named("first", firstDay), sql.Named("last", lastDay))...)
}
