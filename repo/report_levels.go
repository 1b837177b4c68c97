package repo

import "database/sql"

// LevelTotals sums up attempts at one level of one game.
type LevelTotals struct {
	Game                      string
	Level                     int
	Attempts, Clears, Hints   int
	Rockets, Bombs, Sprinkles int
	LongestCascade            int
	// Best is the record, or nil if every attempt was relaxed.
	Best *Best
	// Holders set the record at Best.At, so there is nearly always one.
	Holders []int64
}

// gamesWithFewLevels lists the games in derived_levels that are no campaign. It steps through the key from one game
// to the next, and so reads none of a campaign's many rows.
const gamesWithFewLevels = `(WITH RECURSIVE kind (game) AS (SELECT min(game) FROM derived_levels
		UNION ALL SELECT (SELECT min(game) FROM derived_levels WHERE game > kind.game) FROM kind WHERE game IS NOT NULL)
	SELECT game FROM kind WHERE NOT EXISTS (SELECT 1 FROM derived_campaigns c WHERE c.game = kind.game))`

// LevelTotals sums up the levels that the players in scope finished within its dates.
// A level may come twice: once for finished games and once for unfinished ones.
// A campaign's many levels are left out unless the scope names it.
func (r *Reader) LevelTotals(scope Scope) ([]LevelTotals, error) {
	levelsOf := func(games string) string {
		return `SELECT ` + levelColumns + ` FROM games g CROSS JOIN seats s ON s.game_id = g.id
			CROSS JOIN levels l ON l.game_id = s.game_id AND l.seat = s.seat
			WHERE ` + games + ` AND NOT g.void AND ` + scope.hasGame("g.game") + ` AND ` + scope.hasPlayer("s.player_id") +
			` AND ` + during("l.finished_at")
	}
	kinds := gamesWithFewLevels
	if scope.Game != "" {
		kinds = `(SELECT game FROM derived_levels WHERE game = :game LIMIT 1)`
	}
	rows := `SELECT * FROM derived_levels WHERE game IN ` + kinds + ` AND ` + scope.hasPlayer("player_id")
	if scope.dated() && len(scope.Players) > 0 {
		rows = levelsOf(`g.id IN (SELECT game_id FROM derived_results WHERE ` + scope.hasPlayer("player_id") +
			` AND game IN ` + kinds + ` AND finished_at >= :since)`)
	} else if scope.dated() {
		rows = levelsOf(`g.finished_at >= :since AND +g.game IN ` + kinds)
	}
	finished, err := r.sumLevels(scope, rows)
	if err != nil {
		return nil, err
	}
	unfinished, err := r.sumLevels(scope, levelsOf(`g.finished_at IS NULL`))
	return append(finished, unfinished...), err
}

// sumLevels sums up a query that has the columns of derived_levels.
func (r *Reader) sumLevels(scope Scope, rows string) (all []LevelTotals, err error) {
	with := `WITH attempt (game, level, player_id, attempts, clears, hints, rockets, bombs, sprinkles,
		longest_cascade, best_score, best_at) AS (` + rows + `) `
	var row LevelTotals
	var best bestRow
	into := []any{&row.Game, &row.Level, &row.Attempts, &row.Clears, &row.Hints, &row.Rockets, &row.Bombs, &row.Sprinkles,
		&row.LongestCascade, &best.BestScore, &best.BestAt}
	err = r.scan(into, func() (err error) {
		row.Best, row.Holders = best.best(), nil
		if row.Best != nil {
			// Narrowing the dates to the record's instant lets the search begin there.
			record := Scope{Game: row.Game, Since: row.Best.At, Until: scope.Until}
			row.Holders, err = list[int64](r, with+`SELECT player_id FROM attempt
				WHERE game = :game AND level = :level AND best_score = :score AND best_at = :since`,
				record.args(sql.Named("level", row.Level), sql.Named("score", row.Best.Score))...)
		}
		all = append(all, row)
		return err
	}, with+`SELECT game, level, sum(attempts), sum(clears), sum(hints), sum(rockets), sum(bombs), sum(sprinkles),
		max(longest_cascade), `+bestColumns("best_score", "best_at")+` FROM attempt GROUP BY game, level`, scope.args()...)
	return all, err
}
