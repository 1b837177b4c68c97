// Package reports computes what tmge tells about a ledger: histories, leaderboards, records
// and habits, as plain data.
//
// Each function reads one snapshot of the ledger and never writes. No report counts a void
// game. Order and ties never depend on local IDs, so two ledgers that hold the same games
// give the same reports. Lists that cover several kinds of game are ordered by the game's ID.
package reports

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

// Filter selects the games of a report. The zero value selects all.
type Filter struct {
	// Game is the ID of one kind of game, such as "prs", or "" for all.
	Game string
	// Players keeps the games of any of these players, by current or former name.
	// An unknown name is [repo.ErrNotFound].
	Players []string
	// Since is the first instant included and Until the first one left out; zero means no bound.
	// But a Since alone ends at the present, if the ledger has a clock.
	Since, Until time.Time
}

// Record counts finished games by their outcome for one side.
type Record struct {
	// Played also counts solo games.
	Played, Wins, Losses, Ties int
}

// Add counts one more game.
func (r *Record) Add(outcome games.Outcome) {
	r.Played++
	switch outcome {
	case games.Win:
		r.Wins++
	case games.Loss:
		r.Losses++
	case games.Tie:
		r.Ties++
	}
}

func (r *Record) addAll(wins, losses, ties int) {
	*r = Record{r.Played + wins + losses + ties, r.Wins + wins, r.Losses + losses, r.Ties + ties}
}

// WinRate returns the share of wins, from 0 to 1, in the games that had an opponent,
// and whether there were any.
func (r Record) WinRate() (float64, bool) {
	contested := r.Wins + r.Losses + r.Ties
	if contested == 0 {
		return 0, false
	}
	return float64(r.Wins) / float64(contested), true
}

// HighScore is a best score with the player who reached it first. Relaxed games set none.
type HighScore struct {
	Score  int
	Player string
	At     time.Time
}

// snapshot is one reading of the ledger under a filter.
type snapshot struct {
	*repo.Reader
	scope   repo.Scope
	players map[int64]players.Player
	keys    map[string]string
}

func view(ctx context.Context, ledger *repo.Ledger, filter Filter, read func(*snapshot) error) error {
	return ledger.View(ctx, func(r *repo.Reader) error {
		everyone, err := r.Players()
		if err != nil {
			return err
		}
		s := &snapshot{
			Reader:  r,
			scope:   repo.Scope{Game: filter.Game, Since: filter.Since, Until: filter.Until},
			players: make(map[int64]players.Player, len(everyone)),
			keys:    map[string]string{},
		}
		if !filter.Since.IsZero() && filter.Until.IsZero() && !s.inFuture(filter.Since) {
			s.scope.Until = r.FutureStart()
		}
		for _, player := range everyone {
			s.players[player.ID] = player
		}
		for _, name := range filter.Players {
			player, err := r.Player(name)
			if err != nil {
				return err
			}
			if !slices.Contains(s.scope.Players, player.ID) {
				s.scope.Players = append(s.scope.Players, player.ID)
			}
		}
		return read(s)
	})
}

// compute is view for a report that comes as one value.
func compute[Report any](ctx context.Context, ledger *repo.Ledger, filter Filter, read func(*snapshot) (Report, error)) (report Report, err error) {
	err = view(ctx, ledger, filter, func(s *snapshot) (err error) {
		report, err = read(s)
		return err
	})
	return report, err
}

func (s *snapshot) name(player int64) string { return s.players[player].Name }

func (s *snapshot) inFuture(t time.Time) bool {
	return !s.FutureStart().IsZero() && !t.Before(s.FutureStart())
}

// futureLast splits a scope for a list that has the newest first, so that games dated in the
// future do not pass for the latest.
func (s *snapshot) futureLast(scope repo.Scope) []repo.Scope {
	allPast := !scope.Until.IsZero() && !scope.Until.After(s.FutureStart())
	if s.FutureStart().IsZero() || allPast || s.inFuture(scope.Since) {
		return []repo.Scope{scope}
	}
	past, future := scope, scope
	past.Until, future.Since = s.FutureStart(), s.FutureStart()
	return []repo.Scope{past, future}
}

// selected reports whether the filter names this player, or names nobody.
func (s *snapshot) selected(name string) bool {
	return len(s.scope.Players) == 0 || slices.ContainsFunc(s.scope.Players, func(id int64) bool { return s.name(id) == name })
}

// compareNames orders names the same way however they are spelled.
func (s *snapshot) compareNames(a, b string) int {
	key := func(name string) string {
		if _, known := s.keys[name]; !known {
			s.keys[name] = players.Key(name)
		}
		return s.keys[name]
	}
	return cmp.Compare(key(a), key(b))
}

// higher returns the better of a high score so far and a player's best. Either may be nil.
func (s *snapshot) higher(held *HighScore, best *repo.Best, player int64) *HighScore {
	if best == nil {
		return held
	}
	if held != nil {
		order := cmp.Or(cmp.Compare(best.Score, held.Score), held.At.Compare(best.At))
		if order < 0 || order == 0 && s.compareNames(held.Player, s.name(player)) <= 0 {
			return held
		}
	}
	return &HighScore{best.Score, s.name(player), best.At}
}

// stopStream ends a stream early.
type stopStream struct{}

func (stopStream) Error() string { return "enough rows were read" }

// stopped turns the end of a stream into whether it was cut short.
func stopped(err error) (bool, error) {
	if errors.Is(err, stopStream{}) {
		return true, nil
	}
	return false, err
}

// shareRanks numbers sorted rows so that equal ones share a rank: 1, 1, 3.
func shareRanks[Row any](rows []Row, compare func(a, b Row) int, rank func(*Row) *int) {
	for i := range rows {
		*rank(&rows[i]) = i + 1
		if i > 0 && compare(rows[i-1], rows[i]) == 0 {
			*rank(&rows[i]) = *rank(&rows[i-1])
		}
	}
}
