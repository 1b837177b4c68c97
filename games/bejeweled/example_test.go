package bejeweled_test

import (
	"fmt"
	"log"
	"strings"

	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/match3"
)

func Example() {
	contest, err := bejeweled.Game().Start(games.Setup{Rules: 1, Seed: 1, Seats: 1})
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
	// YYGYY
	// RBYYB
	// YYGBR
	// YGGBY
	// BBRRG
	// 0 0 down clears 3
}

func ExampleRules() {
	for _, level := range bejeweled.Rules().Levels {
		fmt.Printf("%+v\n", level)
	}
	// Output:
	// {Size:5 Colours:RGBY Target:5 Moves:0 Seconds:10}
	// {Size:6 Colours:RGBYP Target:30 Moves:0 Seconds:30}
	// {Size:7 Colours:RGBYP Target:55 Moves:0 Seconds:40}
	// {Size:7 Colours:RGBYPO Target:70 Moves:0 Seconds:50}
	// {Size:8 Colours:RGBYPO Target:100 Moves:0 Seconds:60}
}
