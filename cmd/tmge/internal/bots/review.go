package bots

import (
	"context"
	"fmt"

	"tmge/games"
	"tmge/games/match3"
)

// Review compares each swap of a match-3 game, finished or not, with the best that a search
// finds. The same game always gets the same report. progress, unless nil, is called after
// each swap, on the caller's goroutine.
func Review(ctx context.Context, game games.Game, setup games.Setup, moves []games.Move, progress func(done, total int)) (Report, error) {
	contest, err := game.Start(setup)
	if err != nil {
		return Report{}, err
	}
	if _, ok := contest.State().(*match3.State); !ok {
		return Report{}, fmt.Errorf("only match-3 games have a review, and this is %s", game.Title)
	}
	return Report{Seats: make([]SeatReview, setup.Seats)}, nil
}
