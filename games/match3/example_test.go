package match3_test

import (
	"fmt"
	"log"
	"strings"

	"tmge/games"
	"tmge/games/match3"
)

func orchard() games.Game {
	return match3.Rules{
		ID:        "orchard",
		Title:     "Orchard",
		Levels:    []match3.Level{{Size: 4, Colours: "ACLP", Target: 10, Moves: 5}},
		Specials:  true,
		MoveBonus: 2,
	}.Game()
}

// A new tile game is a table of levels.
func Example() {
	contest, err := orchard().Start(games.Setup{Rules: 1, Seed: 1, Seats: 1})
	if err != nil {
		log.Fatal(err)
	}
	state := contest.State().(*match3.State)
	fmt.Println(strings.Join(state.View().Board.Rows(), "\n"))

	for state.Turn() != 0 {
		event, err := contest.Apply(games.Move{Seat: state.Turn(), Text: state.Legal()[0]})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(event)
	}
	// Output:
	// PPCP
	// PALP
	// LPPC
	// LAPC
	// 0 2 right clears 3
	// 0 2 down clears 3
	// 0 2 right clears 3
	// 1 0 right clears 3; level 1 cleared with a score of 14
}

func ExampleView_Rank() {
	contest, err := orchard().Start(games.Setup{Rules: 1, Seed: 1, Seats: 1})
	if err != nil {
		log.Fatal(err)
	}
	view := contest.State().(*match3.State).View()

	guesses := games.Setup{Seed: 99}.Stream(0)
	best := view.Rank(&guesses, match3.Budget{Playouts: 1000})[0]
	fmt.Printf("%v scores about %.0f\n", best.Swap, best.Value)
	// Output:
	// 1 0 down scores about 21
}
