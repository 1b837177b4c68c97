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
	type entrant struct {
		game   string
		player int64
	}
	type open struct {
		place    int
		playedAt int64
	}
	// A day is held back, since a later attempt may close an earlier one.
	var day []Attempt
	latest := map[entrant]open{}
	release := func() (err error) {
		for i := 0; i < len(day) && err == nil; i++ {
			err = visit(day[i])
		}
		day = day[:0]
		clear(latest)
		return err
	}
	var row Attempt
	var startedAt, playedAt int64
	into := []any{&row.ID, &row.Game, &row.Player, &row.Day, &row.Score, &row.LevelsCleared, &row.Finished, &row.Relaxed, &startedAt, &playedAt}
	err := r.scan(into, func() (err error) {
		if len(day) > 0 && day[0].Day != row.Day {
			err = release()
		}
		who := entrant{row.Game, row.Player}
		if earlier, ok := latest[who]; ok && earlier.playedAt > startedAt {
			err = r.closeAttempt(&day[earlier.place], startedAt)
		}
		latest[who], day = open{len(day), playedAt}, append(day, row)
		return err
	}, `SELECT g.id, g.game, s.player_id, g.seed, s.score,
			(SELECT count(*) FROM levels l WHERE l.game_id = g.id AND l.seat = 1 AND l.cleared),
			g.finished_at IS NOT NULL, g.relaxed, g.started_at, g.played_at
		FROM games g CROSS JOIN seats s ON s.game_id = g.id AND s.seat = 1
		WHERE g.daily AND g.seed <= :last AND NOT g.void AND `+scope.hasGame("g.game")+`
		ORDER BY g.seed, g.started_at, g.sitting_key, g.number`, scope.args(sql.Named("last", lastDay))...)
	if err != nil {
		return err
	}
	return release()
}

// closeAttempt takes an attempt back to how it stood at a moment.
func (r *Reader) closeAttempt(attempt *Attempt, at int64) error {
	_, err := r.find(attempt, `SELECT coalesce(sum(score), 0) AS score, coalesce(sum(cleared), 0) AS levelscleared, 0 AS finished
		FROM levels WHERE game_id = ? AND finished_at <= ?`, attempt.ID, at)
	return err
}
