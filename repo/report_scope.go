package repo

import (
	"database/sql"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Scope selects the games that a report reads. The zero value selects all but the void ones.
type Scope struct {
	// Game is the ID of one kind of game, or "".
	Game string
	// Players has the IDs of players, of whom at least one must have had a seat.
	Players []int64
	// Since is the first instant included and Until the first one left out; zero means no bound.
	Since, Until time.Time
}

func (s Scope) dated() bool { return !s.Since.IsZero() || !s.Until.IsZero() }

// bounds returns the dates as the ledger's integers.
func (s Scope) bounds() (since, until int64) {
	since, until = beginningOfTime, endOfTime
	if !s.Since.IsZero() {
		since = s.Since.UnixMilli()
	}
	if !s.Until.IsZero() {
		until = s.Until.UnixMilli()
	}
	return since, until
}

// args binds :game, :since and :until, and then the given arguments.
func (s Scope) args(more ...any) []any {
	since, until := s.bounds()
	return append([]any{sql.Named("game", s.Game), sql.Named("since", since), sql.Named("until", until)}, more...)
}

// hasGame, hasPlayer and during are the scope's three conditions, on the given column.
func (s Scope) hasGame(column string) string {
	if s.Game == "" {
		return "true"
	}
	return column + " = :game"
}

func (s Scope) hasPlayer(column string) string {
	if len(s.Players) == 0 {
		return "true"
	}
	ids := make([]string, len(s.Players))
	for i, id := range s.Players {
		ids[i] = strconv.FormatInt(id, 10)
	}
	return column + " IN (" + strings.Join(ids, ", ") + ")"
}

func during(column string) string { return column + " >= :since AND " + column + " < :until" }

// bestColumns are the aggregates best_score and best_at: the highest score and the time it
// was first reached. One max finds both, with the time in the low 44 bits.
func bestColumns(score, at string) string {
	return fmt.Sprintf(`max(%[1]s) AS best_score, (max(%[1]s) << 44) - max(((%[1]s) << 44) - %[2]s) AS best_at`, score, at)
}

// Best is a highest figure, and when it was first reached.
type Best struct {
	Score int
	At    time.Time
}

type bestRow struct {
	BestScore *int   `db:"best_score"`
	BestAt    *int64 `db:"best_at"`
}

func (row bestRow) best() *Best {
	if row.BestScore == nil || row.BestAt == nil {
		return nil
	}
	return &Best{*row.BestScore, fromMillis(*row.BestAt)}
}

func direction(newestFirst bool) string {
	if newestFirst {
		return " DESC"
	}
	return ""
}
