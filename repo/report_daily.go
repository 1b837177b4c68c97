package repo

import (
	"database/sql"
	"time"
)

// Attempt is a game of a daily challenge, as far as it had come when its player started the next attempt. Later moves
// do not count, since the player has practised them.
type Attempt struct {
	ID     int64
	Game   string
	Player int64
	// Day is the challenge's date, as 20260301.
	Day               int64
	Score             int
	LevelsCleared     int
	Finished, Relaxed bool
	// PlayedAt is the time of the last move.
	PlayedAt time.Time
}

// EachAttempt streams the daily games of the scope's kind up to a day, by day and then in
// the order in which they were started. The scope's players and dates do not apply, and
// nor does firstDay.
func (r *Reader) EachAttempt(scope Scope, firstDay, lastDay int64, visit func(Attempt) error) error {
	return r.eachAttempt(scope, beginningOfTime, lastDay, visit)
}

// EachRankedAttempt is [Reader.EachAttempt] for just the ranked attempts, which are each player's first
// of a day, from firstDay to lastDay.
func (r *Reader) EachRankedAttempt(scope Scope, firstDay, lastDay int64, visit func(Attempt) error) error {
	lastSeen := map[careerKey]int64{}
	return r.eachAttempt(scope, firstDay, lastDay, func(a Attempt) error {
		who := careerKey{a.Player, a.Game}
		if day, seen := lastSeen[who]; seen && day == a.Day {
			return nil
		}
		lastSeen[who] = a.Day
		return visit(a)
	})
}

// DaysAttempted returns the days before one on which a player began a game's daily challenge, in order.
func (r *Reader) DaysAttempted(player int64, game string, before int64) ([]int64, error) {
	return list[int64](r, `SELECT day FROM derived_dailies WHERE player_id = ? AND game = ? AND day < ? ORDER BY day`, player, game, before)
}

func (r *Reader) eachAttempt(scope Scope, firstDay, lastDay int64, visit func(Attempt) error) error {
	type open struct {
		place    int
		playedAt int64
	}
	// A day is held back, since a later attempt may close an earlier one.
	var day []Attempt
	latest := map[careerKey]open{}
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
		who := careerKey{row.Player, row.Game}
		row.PlayedAt = fromMillis(playedAt)
		if earlier, ok := latest[who]; ok && earlier.playedAt > startedAt {
			err = r.closeAttempt(&day[earlier.place], startedAt)
		}
		latest[who], day = open{len(day), playedAt}, append(day, row)
		return err
	}, `SELECT g.id, g.game, s.player_id, g.seed, s.score,
			(SELECT count(*) FROM levels l WHERE l.game_id = g.id AND l.seat = 1 AND l.cleared),
			g.finished_at IS NOT NULL, g.relaxed, g.started_at, g.played_at
		FROM games g CROSS JOIN seats s ON s.game_id = g.id AND s.seat = 1
		WHERE g.daily AND g.seed BETWEEN :first AND :last AND NOT g.void AND `+scope.hasGame("g.game")+`
		ORDER BY g.seed, g.started_at, g.sitting_key, g.number`, scope.args(sql.Named("first", firstDay), sql.Named("last", lastDay))...)
	if err != nil {
		return err
	}
	return release()
}

// closeAttempt cuts an attempt back to the levels that it had finished by a time.
func (r *Reader) closeAttempt(attempt *Attempt, at int64) error {
	_, err := r.find(attempt, `SELECT coalesce(sum(score), 0) AS score, coalesce(sum(cleared), 0) AS levelscleared, 0 AS finished
		FROM levels WHERE game_id = ? AND finished_at <= ?`, attempt.ID, at)
	return err
}
