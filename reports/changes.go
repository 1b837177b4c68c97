package reports

import (
	"context"

	"tmge/players"
	"tmge/repo"
)

// Change is what a game meant for the player in one seat.
type Change struct {
	Player string
	IsBot  bool
	// Rated says that the game moved the rating from Before to After.
	Rated         bool
	Before, After players.Rating
	// PersonalBest says that the score beats all of the player's other games of this kind.
	// A first game is none, nor is a round of Paper, Rock, Scissors, practice at a daily challenge
	// or an attempt at one level of a campaign.
	PersonalBest bool
}

// Changes returns what a game meant for each seat: nothing, if it is unfinished or void.
// For a game that has just ended it takes the same time in a ledger of any size.
func Changes(ctx context.Context, ledger *repo.Ledger, id int64) (changes []Change, err error) {
	err = ledger.View(ctx, func(r *repo.Reader) error {
		game, err := r.Game(id)
		if err != nil {
			return err
		}
		for seat := range game.Players {
			change, err := changeOf(r, game, seat)
			if err != nil {
				return err
			}
			changes = append(changes, change)
		}
		return nil
	})
	return changes, err
}

func changeOf(r *repo.Reader, game repo.Record, seat int) (Change, error) {
	player, err := r.Player(game.Players[seat])
	change := Change{Player: player.Name, IsBot: player.IsBot}
	if err != nil || !game.Result.Over || game.Void {
		return change, err
	}
	inFuture := !r.FutureStart().IsZero() && !game.PlayedAt.Before(r.FutureStart())
	change.Rated = game.Rated() && len(game.Players) == 2 && !inFuture
	if change.Rated {
		if change.Before, change.After, err = r.RatingsAround(player.ID, game.Game, game.ID); err != nil {
			return change, err
		}
	}
	if isRounds(game.Game) || game.Relaxed || game.Setup.Level > 0 {
		return change, nil
	}
	if game.Setup.Daily {
		if ranked, err := r.FirstAttempt(player.Name, game.Game, game.Setup.Seed); err != nil || ranked != game.ID {
			return change, err
		}
	}
	totals, err := r.Totals(repo.Scope{Game: game.Game, Players: []int64{player.ID}})
	for _, t := range totals {
		score := game.Result.Seats[seat].Score
		setTheBest := t.Best != nil && t.Best.Score == score && t.Best.At.Equal(game.PlayedAt)
		change.PersonalBest = setTheBest && t.Played > 1 && score > 0
	}
	return change, err
}
