package repo

import "database/sql"

// Attempt is a game of a daily challenge, as far as it had come when its player started the
// next attempt. What is played after that has been rehearsed.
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
		`WITH attempt AS (
			SELECT g.id, g.game, s.player_id, s.score, g.seed, g.played_at, g.finished_at, g.relaxed, g.started_at, g.sitting_key, g.number,
				lead(g.started_at, 1, 1 << 62)
					OVER (PARTITION BY g.seed, g.game, s.player_id ORDER BY g.started_at, g.sitting_key, g.number) AS cutoff
			FROM games g CROSS JOIN seats s ON s.game_id = g.id AND s.seat = 1
			WHERE g.daily AND g.seed <= :last AND NOT g.void AND `+scope.hasGame("g.game")+`)
		SELECT a.id, a.game, a.player_id, a.seed, iif(a.played_at <= a.cutoff, a.score, coalesce(sum(l.score), 0)),
			coalesce(sum(l.cleared), 0), coalesce(a.finished_at <= a.cutoff, 0), a.relaxed
		FROM attempt a LEFT JOIN levels l ON l.game_id = a.id AND l.seat = 1 AND l.finished_at <= a.cutoff
		GROUP BY a.seed, a.started_at, a.sitting_key, a.number ORDER BY a.seed, a.started_at, a.sitting_key, a.number`,
		scope.args(sql.Named("last", lastDay))...)
}
