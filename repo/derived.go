package repo

import (
	"cmp"
	"fmt"

	"tmge/games"
)

// rollup is a derived table that sums up finished games. One statement adds any set of
// seats to it, and serves a new game, a correction, a repair and a check alike.
type rollup struct {
	table string
	// add has a %s for the FROM and WHERE of the seats s, in games g, and of the part that it sums up.
	add string
	of  part
}

// part is what a rollup joins to each seat and its game.
type part int

const (
	opponentPart    part = iota // the seat o, if there is one
	levelPart                   // each level l
	knightPart                  // the knight k
	reviewPart                  // nothing, but only a game with levels has a review
	dailyPart                   // nothing, but the games are the daily ones, finished or not
	achievementPart             // the seat o of the player rival, if any, and each achievement a that the game can earn
)

// bestOf keeps the higher of two best scores, of which either may be NULL, and the earlier of two equal ones.
const bestOf = `best_score = coalesce(max(best_score, excluded.best_score), best_score, excluded.best_score),
	best_at = iif(best_score IS NULL OR (excluded.best_score, best_at) > (best_score, excluded.best_at), excluded.best_at, best_at)`

// levelColumns is the level l of seat s in game g as a row of derived_levels.
const levelColumns = `g.game, l.level, s.player_id, 1, l.cleared, l.hints_used, l.rockets, l.bombs, l.sprinkles,
	l.longest_cascade, iif(g.relaxed, NULL, l.score), iif(g.relaxed, NULL, l.finished_at)`

func rollups() []rollup {
	return []rollup{
		{table: "derived_results", add: `INSERT OR REPLACE INTO derived_results
			SELECT s.player_id, g.game, g.finished_at, g.sitting_key, g.number, g.id, s.seat, g.relaxed,
				s.score, s.outcome, s.throw, o.player_id, o.score %s`},
		{table: "derived_totals", add: `INSERT INTO derived_totals
			SELECT g.game, s.player_id, 1, s.seat = 1, s.outcome IS 'win', s.outcome IS 'loss', s.outcome IS 'tie',
				iif(g.relaxed, NULL, s.score), iif(g.relaxed, NULL, g.finished_at) %s
			ON CONFLICT DO UPDATE SET played = played + 1, first_seats = first_seats + excluded.first_seats,
				wins = wins + excluded.wins, losses = losses + excluded.losses, ties = ties + excluded.ties, ` + bestOf},
		{table: "derived_pairs", add: `INSERT INTO derived_pairs
			SELECT s.player_id, o.player_id, g.game, s.outcome IS 'win', s.outcome IS 'loss', s.outcome IS 'tie',
				iif(s.outcome = 'win' AND s.score > o.score, s.score - o.score, NULL),
				iif(s.outcome = 'win' AND s.score > o.score, g.finished_at, NULL) %s
				AND o.player_id IS NOT NULL
			ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses, ties = ties + excluded.ties, ` + bestOf},
		{table: "derived_levels", of: levelPart, add: `INSERT INTO derived_levels SELECT ` + levelColumns + ` %s
			ON CONFLICT DO UPDATE SET attempts = attempts + 1, clears = clears + excluded.clears, hints = hints + excluded.hints,
				rockets = rockets + excluded.rockets, bombs = bombs + excluded.bombs, sprinkles = sprinkles + excluded.sprinkles,
				longest_cascade = max(longest_cascade, excluded.longest_cascade), ` + bestOf},
		campaignRollup(),
		spansRollup(),
		accuracyRollup(),
		{table: "derived_arms", of: knightPart, add: `INSERT INTO derived_arms
			SELECT s.player_id, g.game, k.weapon, k.armor, s.outcome IS 'win', s.outcome IS 'loss', s.outcome IS 'tie' %s
			ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses, ties = ties + excluded.ties`},
		{table: "derived_dailies", of: dailyPart, add: `INSERT INTO derived_dailies
			SELECT s.player_id, g.game, g.seed, g.id, g.started_at, g.sitting_key, g.number %s
			ON CONFLICT DO UPDATE SET (game_id, started_at, sitting_key, number) =
				(excluded.game_id, excluded.started_at, excluded.sitting_key, excluded.number)
			WHERE (excluded.started_at, excluded.sitting_key, excluded.number) < (started_at, sitting_key, number)`},
		{table: "derived_achievements", of: achievementPart}, // it reads derived_dailies
	}
}

// statement returns the rollup's statement for the seats that scope selects.
func (r rollup) statement(scope string) string {
	join, counted := ``, `g.finished_at IS NOT NULL`
	switch r.of {
	case opponentPart:
		join = `LEFT JOIN seats o ON o.game_id = s.game_id AND o.seat = 3 - s.seat`
	case levelPart:
		join = `CROSS JOIN levels l ON l.game_id = s.game_id AND l.seat = s.seat`
	case knightPart:
		join = `CROSS JOIN knights k ON k.game_id = s.game_id AND k.seat = s.seat`
	case dailyPart:
		counted = `g.daily AND s.seat = 1`
	case achievementPart:
		join = `LEFT JOIN seats o ON o.game_id = s.game_id AND o.seat = 3 - s.seat LEFT JOIN players rival ON rival.id = o.player_id
			CROSS JOIN achievement a ON a.game = '' OR a.game = g.game`
		counted += ` AND ` + earnsAchievements
		r.add = addAchievements()
	}
	return fmt.Sprintf(r.add, `FROM seats s CROSS JOIN games g ON g.id = s.game_id `+join+` WHERE `+scope+` AND `+counted+` AND NOT g.void`)
}

// pendingRefresh lists the derived rows that must be updated before a transaction commits.
type pendingRefresh struct {
	finished   []idRange         // games to add
	hasLevels  bool              // some of them have levels
	hasKnights bool              // or knights
	mayEarn    bool              // or may earn an achievement
	dailies    idRange           // has the daily games that were begun
	corrected  map[int64]bool    // players whose rows must be rebuilt
	ratings    staleFrom[string] // by kind of game
	careers    staleFrom[careerKey]
	events     pendingEvents
}

type idRange struct{ first, last int64 }

func (s *pendingRefresh) markFinished(record Record, seated []int64) {
	if n := len(s.finished); n > 0 && s.finished[n-1].last == record.ID-1 {
		s.finished[n-1].last = record.ID
	} else {
		s.finished = append(s.finished, idRange{record.ID, record.ID})
	}
	for _, player := range seated {
		s.careers.mark(careerKey{player, record.Game}, millis(record.PlayedAt))
	}
	s.mayEarn = s.mayEarn || mayEarn(record)
	s.hasLevels = s.hasLevels || len(record.Result.Levels) > 0
	if seats := record.Result.Seats; len(seats) > 0 && seats[0].Knight != (games.KnightResult{}) {
		s.hasKnights = true
	}
	if record.Rated() && len(record.Players) == 2 {
		s.ratings.mark(record.Game, millis(record.PlayedAt))
	}
}

// markDaily notes a new daily game. New IDs only rise.
func (s *pendingRefresh) markDaily(id int64) { s.dailies = idRange{cmp.Or(s.dailies.first, id), id} }

// added returns the games that have something to add to the rollups of a part.
func (s *pendingRefresh) added(of part) []idRange {
	switch {
	case of == dailyPart && s.dailies != idRange{}:
		return []idRange{s.dailies}
	case of == opponentPart, of == levelPart && s.hasLevels, of == reviewPart && s.hasLevels, of == knightPart && s.hasKnights,
		of == achievementPart && s.mayEarn:
		return s.finished
	}
	return nil
}

func (s *pendingRefresh) markPlayer(id int64) {
	if s.corrected == nil {
		s.corrected = map[int64]bool{}
	}
	s.corrected[id] = true
}

// markCorrected notes that the games g which scope selects are about to change or go.
func (w *Writer) markCorrected(scope string, args ...any) error {
	if err := w.markFixturesOf(scope, args...); err != nil {
		return err
	}
	type row struct {
		Player   int64
		Game     string
		RateFrom *int64 `db:"rate_from"`
	}
	return each(w.Reader, func(row row) error {
		w.stale.markPlayer(row.Player)
		if row.RateFrom != nil {
			w.stale.ratings.mark(row.Game, *row.RateFrom)
		}
		return nil
	}, `SELECT s.player_id AS player, g.game, min(g.finished_at) FILTER (WHERE g.rated AND s.outcome <> 'solo') AS rate_from
		FROM games g CROSS JOIN seats s ON s.game_id = g.id WHERE `+scope+` AND (+g.finished_at IS NOT NULL OR g.daily) GROUP BY 1, 2`, args...)
}

// refreshDerived brings the derived tables in step with the transaction's changes.
func (w *Writer) refreshDerived() error {
	stale := w.stale
	w.stale = pendingRefresh{}
	for _, rollup := range rollups() {
		for _, added := range stale.added(rollup.of) {
			if err := w.execLong(rollup.statement(`s.game_id BETWEEN ? AND ?`), added.first, added.last); err != nil {
				return err
			}
		}
		// Rebuilding comes last, since it replaces whatever was just added for these players.
		for player := range stale.corrected {
			err := w.execAll([]string{`DELETE FROM ` + rollup.table + ` WHERE player_id = ?`, rollup.statement(`s.player_id = ?`)}, player)
			if err != nil {
				return err
			}
		}
	}
	if err := w.refreshOrdered(stale); err != nil {
		return err
	}
	return w.refreshEvents(stale.events)
}

// RebuildDerived computes all totals and ratings afresh from the games.
func (w *Writer) RebuildDerived() error {
	w.stale = pendingRefresh{}
	return w.rebuildDerived()
}

func derivedTables() []string {
	tables := []string{"derived_ratings", "derived_rating_history", "derived_careers", "derived_fixtures", "derived_titles"}
	for _, rollup := range rollups() {
		tables = append(tables, rollup.table)
	}
	return tables
}

func (r *Reader) rebuildDerived() error {
	for _, table := range derivedTables() {
		if err := r.execLong(`DELETE FROM ` + table); err != nil {
			return err
		}
	}
	for _, rollup := range rollups() {
		if err := r.execLong(rollup.statement(`true`)); err != nil {
			return err
		}
	}
	if err := r.rebuildEvents(); err != nil {
		return err
	}
	return r.rebuildOrdered()
}
