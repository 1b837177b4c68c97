package candycrush_test

import (
	"fmt"
	"log"
	"strings"

	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
)

func Example() {
	contest, err := candycrush.Game().Start(games.Setup{Rules: 1, Seed: 1, Seats: 1})
	if err != nil {
		log.Fatal(err)
	}
	state := contest.State().(*match3.State)
	fmt.Println(strings.Join(state.View().Board.Rows(), "\n"))

	event, err := contest.Apply(games.Move{Seat: 1, Text: state.Legal()[0], Millis: 1500})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(event)
	// Output:
	// DDYDD
	// PADDA
	// AADOY
	// PDOOY
	// DAAPP
	// 0 1 right clears 8 in 2 steps; level 1 cleared with a score of 53
}

func Example_levels() {
	state := candycrush.Game().New(games.Setup{Rules: 1, Seats: 1}).(*match3.State)
	for _, level := range state.View().Rules.Levels {
		fmt.Printf("%+v\n", level)
	}
	// Output:
	// {Size:5 Colours:POYAD Target:5 Moves:10 Seconds:0}
	// {Size:6 Colours:POYAD Target:40 Moves:10 Seconds:0}
	// {Size:7 Colours:POYAD Target:70 Moves:12 Seconds:0}
	// {Size:8 Colours:POYAD Target:95 Moves:12 Seconds:0}
	// {Size:8 Colours:POYAD Target:140 Moves:15 Seconds:0}
}
