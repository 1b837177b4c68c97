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

// AgainstComputer is the [GameSummary.Record] of the filter's game without the games between
// two people. For Paper, Rock, Scissors these are the classic four figures.
func AgainstComputer(ctx context.Context, ledger *repo.Ledger, filter Filter) (Record, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) (record Record, err error) {
		named := s.scope.Players
		bots := s.scope
		bots.Players = nil
		for id, player := range s.players {
			if player.IsBot {
				bots.Players = append(bots.Players, id)
			}
		}
		// Each such game has one computer player, from whose side it is read.
		pairs, err := s.PairsAgainst(bots, nil)
		for _, pair := range pairs {
			person, bot := len(named) == 0 || slices.Contains(named, pair.Opponent), slices.Contains(named, pair.Player)
			if person || bot {
				record.Played, record.Ties = record.Played+pair.Wins+pair.Losses+pair.Ties, record.Ties+pair.Ties
			}
			if person {
				record.Wins, record.Losses = record.Wins+pair.Losses, record.Losses+pair.Wins
			}
			if bot {
				record.Wins, record.Losses = record.Wins+pair.Wins, record.Losses+pair.Losses
			}
		}
		return record, err
	})
}
