package repo

import (
	"fmt"
	"strings"
	"sync"
	"time"
)

// addAchievements is the statement that keeps each person's highest figure for each achievement or part of one, and the
// game that first reached it. It is put together only when a game may earn one.
var addAchievements = sync.OnceValue(func() string {
	quoted := func(text string) string { return `'` + strings.ReplaceAll(text, `'`, `''`) + `'` }
	var rows []string
	var figures, parts strings.Builder
	for i, rule := range achievementRules() {
		rows = append(rows, fmt.Sprintf(`(%d, '%s', %s, '%s', %d)`, i, rule.ID, quoted(rule.Title), rule.Game, rule.Goal))
		fmt.Fprintf(&figures, ` WHEN %d THEN %s`, i, rule.figure)
		if rule.part != "" {
			fmt.Fprintf(&parts, ` WHEN %d THEN %s`, i, rule.part)
		}
	}
	measures := `CASE a.number` + parts.String() + ` ELSE '' END AS part, min(a.goal, CASE a.number` + figures.String() + ` END) AS figure`
	// The LIMIT keeps SQLite from working out each figure twice.
	return `
		WITH achievement (number, id, title, game, goal) AS (VALUES ` + strings.Join(rows, ", ") + `)
		INSERT INTO derived_achievements SELECT * FROM (
			SELECT s.player_id, a.id, ` + strings.ReplaceAll(measures, "%", "%%") + `, a.goal, a.title, g.finished_at, g.id %s LIMIT -1 OFFSET 0)
		WHERE figure > 0 AND part IS NOT NULL
		ON CONFLICT DO UPDATE SET (figure, reached_at, game_id) = (excluded.figure, excluded.reached_at, excluded.game_id)
		WHERE (excluded.figure, reached_at, game_id) > (figure, excluded.reached_at, excluded.game_id)`
})

// earnsAchievements holds for a person's seat s in a game g that they cannot have rehearsed. Of Paper, Rock,
// Scissors only the winning rounds of a match are looked at, so that a single round costs nothing.
const earnsAchievements = `NOT g.seed_chosen AND (s.throw IS NULL OR g.wins > 0 AND s.outcome = 'win')
	AND NOT (SELECT is_bot FROM players WHERE id = s.player_id)
	AND (NOT g.daily OR g.id = (SELECT game_id FROM derived_dailies WHERE player_id = s.player_id AND game = g.game AND day = g.seed))`

// mayEarn is a quick test that spares most games the achievements' query. It is never false for a game that earns one.
func mayEarn(record Record) bool {
	seats := record.Result.Seats
	return !record.SeedChosen && (record.Wins > 0 || len(seats) > 0 && seats[0].Throw == "")
}

// markIfLate marks the players' derived rows for rebuilding if a game is stored out of order: after a later round of
// its match, or after the attempt that had counted as the day's first.
func (w *Writer) markIfLate(record Record, seated []int64) (err error) {
	var late bool
	var id int64
	switch {
	case record.Setup.Daily && len(seated) > 0:
		late, err = w.find(&id, `SELECT game_id FROM derived_dailies WHERE player_id = ? AND game = ? AND day = ? AND (started_at, sitting_key, number) > (?, ?, ?)`,
			seated[0], record.Game, record.Setup.Seed, millis(record.StartedAt), record.Sitting, record.Number)
	case record.Wins > 0 && record.Result.Over:
		late, err = w.find(&id, `SELECT id FROM games WHERE sitting_key = ? AND number > ? LIMIT 1`, record.Sitting, record.Number)
	}
	if late {
		for _, player := range seated {
			w.stale.markPlayer(player)
		}
	}
	return err
}

// AchievementProgress is how far one person has come with one achievement.
type AchievementProgress struct {
	Player      int64
	Achievement string
	// Figure is at most the achievement's goal. At is the finish of the game, GameID, that brought it there.
	Figure int
	At     time.Time
	GameID int64
}

// EarnedAchievements returns what the scope's players earned within its dates. Its game does not apply.
func (r *Reader) EarnedAchievements(scope Scope) ([]AchievementProgress, error) {
	return r.achievementProgress(scope, `(figure >= goal OR part <> '')`, `sum(figure) >= goal AND `+during("max(reached_at)"))
}

// AchievementProgress returns what a person has earned, and what they have begun.
func (r *Reader) AchievementProgress(player int64) ([]AchievementProgress, error) {
	return r.achievementProgress(Scope{Players: []int64{player}}, `true`, `true`)
}

func (r *Reader) achievementProgress(scope Scope, where, having string) (all []AchievementProgress, err error) {
	var row AchievementProgress
	var at int64
	err = r.scan([]any{&row.Player, &row.Achievement, &row.Figure, &at, &row.GameID}, func() error {
		row.At = fromMillis(at)
		all = append(all, row)
		return nil
	}, `SELECT player_id, achievement, sum(figure), max(reached_at), game_id FROM derived_achievements
		WHERE `+scope.hasPlayer("player_id")+` AND `+where+` GROUP BY player_id, achievement HAVING `+having, scope.args()...)
	return all, err
}
