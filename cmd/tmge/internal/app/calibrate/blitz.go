package main

import (
	"fmt"

	"tmge/games"
	"tmge/games/blitz"
	"tmge/games/match3"
)

// calibrateBlitz checks that better swaps and quicker swaps both score more.
func calibrateBlitz(options) bool {
	const fast, steady, slow = 1500, match3.MultiplierMillis, 4000
	means := map[int64][2]float64{}
	fmt.Printf("Mean scores over %d seeds:\n%8s %8s %8s\n", seeds, "A swap", "Random", "Search")
	for _, millis := range []int64{fast, steady, slow} {
		means[millis] = [2]float64{meanBlitzScore(random, millis), meanBlitzScore(search, millis)}
		fmt.Printf("%6.1f s %8.0f %8.0f\n", float64(millis)/1000, means[millis][0], means[millis][1])
	}
	return printFigures(
		atLeast("Searching against random, at 1.5 s a swap", means[fast][1]/means[fast][0], 1.5, "x"),
		atLeast("Searching against random, at 3 s a swap", means[steady][1]/means[steady][0], 1.5, "x"),
		atLeast("1.5 s a swap against 3 s, at random", means[fast][0]/means[steady][0], 1.5, "x"),
		atLeast("1.5 s a swap against 3 s, searching", means[fast][1]/means[steady][1], 1.5, "x"),
	)
}

// meanBlitzScore plays a game from each seed, with every swap taking so long.
func meanBlitzScore(choose player, millis int64) float64 {
	game, total := blitz.Game(), 0
	for seed := range int64(seeds) {
		setup := games.Setup{Rules: game.Rules, Seed: seed + 1, Seats: 1}
		state, luck := game.New(setup).(*match3.State), setup.Stream(playerStream)
		for state.Turn() != 0 {
			move := games.Move{Seat: 1, Text: match3.MoveTimeout, Millis: millis}
			if millis < state.View().MillisLeft {
				move.Text = choose(state, &luck)
			}
			if _, err := state.Apply(move); err != nil {
				panic(err) // the players choose among the legal swaps
			}
		}
		total += state.Result().Seats[0].Score
	}
	return float64(total) / seeds
}
