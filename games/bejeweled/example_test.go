package bejeweled_test

import (
	"fmt"
	"log"

	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/match3"
)

// The rules keep no clock: each move says how long it took, and running out is a move too.
func Example() {
	moves := []games.Move{
		{Seat: 1, Text: "0 0 down", Millis: 1500},
		{Seat: 1, Text: match3.MoveTimeout, Millis: 8500},
	}
	contest, err := bejeweled.Game().Replay(games.Setup{Rules: 1, Seed: 1, Seats: 1}, moves)
	if err != nil {
		log.Fatal(err)
	}
	level := contest.State().Result().Levels[0]
	fmt.Printf("%d of %d points in %d ms\n", level.Points, level.Target, level.MillisUsed)
	// Output: 3 of 5 points in 10000 ms
}

func Example_levels() {
	state := bejeweled.Game().New(games.Setup{Rules: 1, Seats: 1}).(*match3.State)
	for _, level := range state.View().Rules.Levels {
		fmt.Printf("%+v\n", level)
	}
	// Output:
	// {Size:5 Colours:RGBY Target:5 Moves:0 Seconds:10}
	// {Size:6 Colours:RGBYP Target:30 Moves:0 Seconds:30}
	// {Size:7 Colours:RGBYP Target:55 Moves:0 Seconds:40}
	// {Size:7 Colours:RGBYPO Target:70 Moves:0 Seconds:50}
	// {Size:8 Colours:RGBYPO Target:100 Moves:0 Seconds:60}
}
