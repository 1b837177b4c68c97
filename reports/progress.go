package reports

import (
	"context"
	"math"
	"time"

	"tmge/players"
	"tmge/repo"
)

// missGames is how many reviewed games the misses are taken from. Older habits may be long gone.
const missGames = 50

// PlayerProgress is one player's trends in all games.
type PlayerProgress struct {
	Player string
	Trends []Trend
}

// Trend is a player's progress in one kind of game, week by week.
type Trend struct {
	Game string
	// Weeks has those with a finished game, oldest first.
	Weeks []Week
	// Misses sums up the latest MissGames reviewed games, the costliest kind first.
	Misses    []repo.MissTotal
	MissGames int
}

// Week sums up the games that a player finished from a local Monday to the next.
type Week struct {
	Monday time.Time
	// Unreviewed counts the match-3 games among Games that have no review yet.
	Games, Unreviewed int
	// Swaps and Blunders are those of the reviewed games, and Accuracy is nil if they had no swap.
	Swaps, Blunders int
	Accuracy        *float64
	// MeanScore leaves out relaxed games. It is nil without a score to count.
	MeanScore *float64
	// Rating is the one held when the week ended, or nil before the first rated game.
	Rating *players.Rating
}

// Progress returns a player's games, accuracy, scores and ratings week by week in a time
// zone, within the filter's game and dates.
func Progress(ctx context.Context, ledger *repo.Ledger, filter Filter, name string, zone *time.Location) (PlayerProgress, error) {
	filter.Players = []string{name}
	return compute(ctx, ledger, filter, func(s *snapshot) (PlayerProgress, error) {
		player := s.scope.Players[0]
		development := PlayerProgress{Player: s.name(player)}
		played, err := s.Totals(repo.Scope{Game: s.scope.Game, Players: s.scope.Players})
		if err != nil {
			return development, err
		}
		for _, totals := range played {
			trend, err := s.trend(player, totals.Game, zone)
			if err != nil {
				return development, err
			}
			if len(trend.Weeks) > 0 {
				development.Trends = append(development.Trends, trend)
			}
		}
		return development, nil
	})
}

func (s *snapshot) trend(player int64, game string, zone *time.Location) (Trend, error) {
	trend, scope := Trend{Game: game}, s.scope
	scope.Game = game
	weeks, err := s.Weeks(player, scope, zone)
	if err != nil {
		return trend, err
	}
	for _, sums := range weeks {
		week := Week{Monday: sums.Monday, Games: sums.Played, Swaps: sums.Swaps, Blunders: sums.Blunders, Rating: sums.Rating}
		if sums.Reviewable {
			week.Unreviewed = sums.Played - sums.Reviewed
		}
		if sums.Swaps > 0 {
			week.Accuracy = new(players.Accuracy(sums.Loss, sums.Stake))
		}
		if sums.Scored > 0 && !isRounds(game) {
			week.MeanScore = new(math.Round(10*float64(sums.Score)/float64(sums.Scored)) / 10)
		}
		trend.Weeks = append(trend.Weeks, week)
		trend.MissGames = min(trend.MissGames+sums.Reviewed, missGames)
	}
	trend.Misses, err = s.Misses(player, scope, missGames)
	return trend, err
}
