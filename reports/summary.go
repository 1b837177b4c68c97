package reports

import (
	"context"
	"maps"
	"slices"

	"tmge/repo"
)

// GameSummary sums up one kind of game for the players that the filter names, or else for
// everyone but the computer players.
type GameSummary struct {
	Game string
	// Record counts each game once, except that one between two of the players is both a win and a loss.
	Record
	Solo, Unfinished int
	// Players is the number who finished a game.
	Players int
	Best    *HighScore
}

// Summary returns the totals of each kind of game that was played.
func Summary(ctx context.Context, ledger *repo.Ledger, filter Filter) ([]GameSummary, error) {
	return compute(ctx, ledger, filter, (*snapshot).summaries)
}

func (s *snapshot) summaries() ([]GameSummary, error) {
	byGame := map[string]*GameSummary{}
	of := func(game string) *GameSummary {
		if byGame[game] == nil {
			byGame[game] = &GameSummary{Game: game}
		}
		return byGame[game]
	}
	totals, err := s.Totals(s.scope)
	if err != nil {
		return nil, err
	}
	// Played and Ties count halves at first: a game has two, one for each seat.
	everyone := len(s.scope.Players) == 0
	for _, t := range totals {
		summary := of(t.Game)
		if everyone {
			summary.Played += 2 * t.FirstSeats
			summary.Ties += t.Ties
		} else {
			summary.Played += 2 * t.Played
			summary.Ties += 2 * t.Ties
		}
		if !everyone || !s.players[t.Player].IsBot {
			summary.Players++
			summary.Wins += t.Wins
			summary.Losses += t.Losses
			summary.Solo += t.Played - t.Wins - t.Losses - t.Ties
			summary.Best = s.higher(summary.Best, t.Best, t.Player)
		}
	}
	if len(s.scope.Players) > 1 {
		shared, err := s.Pairs(s.scope)
		if err != nil {
			return nil, err
		}
		for _, pair := range shared {
			of(pair.Game).Played -= pair.Wins + pair.Losses + pair.Ties
			of(pair.Game).Ties -= pair.Ties
		}
	}
	unfinished, err := s.CountUnfinished(s.scope)
	for game, count := range unfinished {
		of(game).Unfinished = count
	}
	var all []GameSummary
	for _, game := range slices.Sorted(maps.Keys(byGame)) {
		summary := *byGame[game]
		summary.Played /= 2
		summary.Ties /= 2
		all = append(all, summary)
	}
	return all, err
}
