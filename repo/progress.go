package repo

import (
	"database/sql"
	"fmt"
	"time"

	"tmge/players"
)

// Across all time zones, a local Monday begins at a quarter of an hour within the 26 hours from Sunday 10:00 UTC.
// Totals are stored in spans cut at each of those instants, so they add up to the weeks of any zone.
const (
	weekMillis            = 7 * 24 * 60 * 60 * 1000
	quarterMillis         = 15 * 60 * 1000
	weekStartWindowMillis = 26 * 60 * 60 * 1000
	// firstWeekStart is Sunday 4 January 1970, 10:00 UTC.
	firstWeekStart = (3*24 + 10) * 60 * 60 * 1000
)

// spansRollup sums up each player's games by span.
func spansRollup() rollup {
	// The rollup's SQL goes through Sprintf again, so each remainder operator is written %%.
	intoWeek := fmt.Sprintf(`((g.finished_at - %d) %%%% %d)`, firstWeekStart, weekMillis)
	start := fmt.Sprintf(`g.finished_at - iif(%[1]s < %[2]d, %[1]s %%%% %[3]d, %[1]s - %[2]d)`, intoWeek, weekStartWindowMillis, quarterMillis)
	return rollup{table: "derived_spans", add: `INSERT INTO derived_spans
		SELECT s.player_id, g.game, ` + start + `, 1, NOT g.relaxed, iif(g.relaxed, 0, s.score) %s
		ON CONFLICT DO UPDATE SET played = played + 1, scored = scored + excluded.scored, score = score + excluded.score`}
}

func startsSpan(millis int64) bool {
	intoWeek := (millis - firstWeekStart) % weekMillis
	return 0 <= intoWeek && intoWeek <= weekStartWindowMillis && intoWeek%quarterMillis == 0
}

// accuracyRollup sums up each seat of a reviewed game. Adding a seat again is harmless.
func accuracyRollup() rollup {
	return rollup{table: "derived_accuracy", of: reviewPart, add: `INSERT OR REPLACE INTO derived_accuracy
		SELECT player_id, game, finished_at, game_id, seat, count(loss), count(*) FILTER (WHERE verdict = 'blunder'), total(loss), total(stake)
		FROM (SELECT s.player_id, g.game, g.finished_at, s.game_id, s.seat %s AND EXISTS (SELECT 1 FROM derived_reviews WHERE game_id = g.id))
			LEFT JOIN derived_swaps USING (game_id, seat) GROUP BY game_id, seat`}
}

// Week sums up a player's finished games of one kind, from a local Monday to the next.
type Week struct {
	Monday time.Time `db:"-"`
	Played int
	// Scored counts the games that were not relaxed, and Score is their sum.
	Scored, Score int
	// Reviewable says that they are match-3 games. Reviewed counts those that have a review,
	// and the figures after it are their sums.
	Reviewable                bool
	Reviewed, Swaps, Blunders int
	Loss, Stake               float64
	// Rating is the one held when the week ended, or nil before the first rated game.
	Rating *players.Rating `db:"-"`
}

// Weeks returns the weeks in which a player finished a game of the scope's kind, within its
// dates and oldest first. A whole week costs little, however many games it has. Without
// dates, it leaves out games dated in the future.
func (r *Reader) Weeks(player int64, scope Scope, zone *time.Location) (weeks []Week, err error) {
	if scope, err = r.withoutFuture(scope); err != nil {
		return nil, err
	}
	for rest := scope; ; {
		var next struct {
			At         int64
			Reviewable bool
		}
		found, err := r.find(&next, `SELECT finished_at AS at, EXISTS (SELECT 1 FROM levels WHERE game_id = r.game_id) AS reviewable
			FROM derived_results r WHERE `+playerDuring("finished_at")+` ORDER BY finished_at LIMIT 1`, rest.args(sql.Named("player", player))...)
		if !found {
			return weeks, err
		}
		at := time.UnixMilli(next.At).In(zone)
		monday, part := mondayOf(at, 0), rest
		if monday.After(part.Since) {
			part.Since = monday
		}
		rest.Since = mondayOf(at, 1)
		if part.Until.IsZero() || rest.Since.Before(part.Until) {
			part.Until = rest.Since
		}
		week, err := r.week(player, part)
		if err != nil {
			return nil, err
		}
		week.Monday, week.Reviewable = monday, next.Reviewable
		weeks = append(weeks, week)
	}
}

func playerDuring(column string) string {
	return `player_id = :player AND game = :game AND ` + during(column)
}

// mondayOf returns the first instant of t's week, or of one so many weeks later.
func mondayOf(t time.Time, later int) time.Time {
	monday := time.Date(t.Year(), t.Month(), t.Day()-(int(t.Weekday())+6)%7+7*later, 0, 0, 0, 0, t.Location())
	if monday.Weekday() == time.Sunday { // the clocks skipped midnight
		_, monday = monday.ZoneBounds()
	}
	return monday
}

// week sums up the games within the scope's dates, which must both be set.
func (r *Reader) week(player int64, scope Scope) (week Week, err error) {
	results := `SELECT count(*) AS played, count(*) FILTER (WHERE NOT relaxed) AS scored, coalesce(sum(score) FILTER (WHERE NOT relaxed), 0) AS score
		FROM derived_results WHERE ` + playerDuring("finished_at")
	if startsSpan(scope.Since.UnixMilli()) && startsSpan(scope.Until.UnixMilli()) {
		results = `SELECT coalesce(sum(played), 0) AS played, coalesce(sum(scored), 0) AS scored, coalesce(sum(score), 0) AS score
			FROM derived_spans WHERE ` + playerDuring("starts_at")
	}
	args := scope.args(sql.Named("player", player))
	_, err = r.find(&week, `SELECT * FROM (`+results+`), (SELECT count(*) AS reviewed, coalesce(sum(swaps), 0) AS swaps,
		coalesce(sum(blunders), 0) AS blunders, total(loss) AS loss, total(stake) AS stake
		FROM derived_accuracy WHERE `+playerDuring("finished_at")+`)`, args...)
	if err != nil {
		return week, err
	}
	var rating players.Rating
	rated, err := r.find(&rating, `SELECT rating AS value, deviation, volatility FROM derived_rating_history
		WHERE player_id = :player AND game = :game AND finished_at < :until ORDER BY finished_at DESC, number DESC LIMIT 1`, args...)
	if rated {
		week.Rating = &rating
	}
	return week, err
}

// MissTotal sums up a player's misses of one kind.
type MissTotal struct {
	Miss  string
	Swaps int
	Loss  float64
}

// Misses sums up the misses in a player's latest reviewed games of the scope's kind, within
// its dates. The kind that lost most comes first.
func (r *Reader) Misses(player int64, scope Scope, games int) ([]MissTotal, error) {
	scope, err := r.withoutFuture(scope)
	if err != nil {
		return nil, err
	}
	return list[MissTotal](r, `SELECT miss, count(*) AS swaps, round(total(loss), 1) AS loss
		FROM (SELECT game_id, seat FROM derived_accuracy WHERE `+playerDuring("finished_at")+` ORDER BY finished_at DESC LIMIT :games)
			CROSS JOIN derived_swaps USING (game_id, seat)
		WHERE miss <> '' GROUP BY miss ORDER BY 3 DESC, miss`, scope.args(sql.Named("player", player), sql.Named("games", games))...)
}
