package narrate

import (
	"slices"

	"tmge/games"
	"tmge/games/match3"
)

// Element is something that a campaign's level can have, explained.
type Element struct {
	Name, Rule string
	// Samples are cells that show it.
	Samples []match3.Spot

	demo demo
	// inSpot reports whether a cell has this element.
	inSpot func(match3.Spot) bool
}

// demo is a few swaps on a small board. Its seed lets no cascade distract from them.
type demo struct {
	// goals are those that the board's elements need, each followed by a comma.
	goals, board string
	seed         int64
	swaps        []string
}

// Demonstrate plays the swaps that show the element at work. The engine plays them, so they show the real rule.
func (e Element) Demonstrate() (events []match3.Event, err error) {
	// The goal of 99 tiles cannot be met, so the demonstration does not end in a finale.
	puzzle, err := match3.ParsePuzzle(e.Name, "name -\nidea -\ncolours "+DemoColours+"\nmoves 9\nstars 1 2\ngoals "+e.demo.goals+"99 P\n"+e.demo.board)
	if err != nil {
		return nil, err
	}
	game := match3.Rules{Campaign: []match3.Puzzle{puzzle}, Specials: true}.Game()
	state := game.New(games.Setup{Rules: game.Rules, Seed: e.demo.seed, Seats: 1, Level: 1})
	for _, swap := range e.demo.swaps {
		event, err := state.Apply(games.Move{Seat: 1, Text: swap})
		if err != nil {
			return nil, err
		}
		events = append(events, event.(match3.Event))
	}
	return events, nil
}

// DemoColours are the colours of every demonstration's board.
const DemoColours = "PYAO"

func elements() []Element {
	crate := func(layers int) match3.Spot { return match3.Spot{Tile: match3.Crate, Layers: layers} }
	holds := func(tile match3.Tile) func(match3.Spot) bool {
		return func(spot match3.Spot) bool { return spot.Tile == tile }
	}
	return []Element{{
		Name: "Jelly", Rule: "It lies under a tile and stays put. Clear the tile on it to wipe it away.",
		Samples: []match3.Spot{{Tile: 'Y', Jelly: 1}},
		inSpot:  func(spot match3.Spot) bool { return spot.Jelly > 0 },
		demo:    demo{"jelly, ", ". . . .\n. . Y .\nY~ Y~ A~ ~\n. . . .", 4, []string{"1 2 down"}},
	}, {
		Name: "Holes", Rule: "No run crosses a hole, but tiles fall past it and blasts fly over it.",
		Samples: []match3.Spot{{Tile: 'A'}, {Tile: match3.Hole}, {Tile: 'A'}},
		inSpot:  holds(match3.Hole),
		demo:    demo{"", ". . . .\n. - - .\n. . P .\nP P Y .", 1, []string{"2 2 down"}},
	}, {
		Name: "Crates", Rule: "A run beside a crate, or a blast on it, breaks one layer. Each x is a layer.",
		Samples: []match3.Spot{crate(1), crate(2), crate(3)},
		inSpot:  holds(match3.Crate),
		demo:    demo{"", ". . . .\n. . A .\nA A P .\nx xx xxx x", 7, []string{"1 2 down"}},
	}, {
		Name: "Thick jelly", Rule: "It has two layers, so the tile on it must be cleared twice.",
		Samples: []match3.Spot{{Tile: 'Y', Jelly: 2}},
		inSpot:  func(spot match3.Spot) bool { return spot.Jelly > 1 },
		demo:    demo{"jelly, ", ". . . .\nO O Y .\nY= Y= A= O=\n. . . .", 2, []string{"1 2 down", "2 3 left"}},
	}, {
		Name: "Keys", Rule: "Clear the tiles under a key, to bring it down to the foot of its column.",
		Samples: []match3.Spot{{Tile: match3.Key}},
		inSpot:  holds(match3.Key),
		demo:    demo{"keys, ", ". k . .\n. P . .\n. P . .\n. A P .", 1, []string{"3 2 left"}},
	}, {
		Name: "Cages", Rule: "A caged tile cannot move. A run through it, or a blast, opens the cage.",
		Samples: []match3.Spot{{Tile: 'P', Caged: true}},
		inSpot:  func(spot match3.Spot) bool { return spot.Caged },
		demo:    demo{"", ". . . .\n. . P .\n[P] [P] A [Y]\n. . . .", 2, []string{"1 2 down"}},
	}, {
		Name: "Moss", Rule: "A run beside it or a blast clears it. What is left takes a tile after each swap.",
		Samples: []match3.Spot{{Tile: match3.Moss}},
		inSpot:  holds(match3.Moss),
		demo:    demo{"moss, ", ". . . .\n. . Y .\nY Y A .\nm m m m", 2, []string{"1 2 down"}},
	}}
}

// Elements returns those that a level starts with.
func Elements(puzzle match3.Puzzle) []Element {
	board := puzzle.Board()
	return slices.DeleteFunc(elements(), func(element Element) bool {
		for i := range board.Size() * board.Size() {
			if element.inSpot(board.Spot(match3.Cell{Row: i / board.Size(), Col: i % board.Size()})) {
				return false
			}
		}
		return true
	})
}

// NewElements returns, by level, the elements and kinds of order that no earlier level has.
func NewElements(levels []match3.Puzzle) map[int][]Element {
	novelties, known := map[int][]Element{}, map[string]bool{}
	for i, puzzle := range levels {
		for _, element := range append(Elements(puzzle), collectGoals(puzzle)...) {
			if !known[element.Name] {
				known[element.Name] = true
				novelties[i+1] = append(novelties[i+1], element)
			}
		}
	}
	return novelties
}

// collectGoals returns an explanation of each kind of collecting goal in a level: colours, and special tiles.
func collectGoals(puzzle match3.Puzzle) (kinds []Element) {
	var colours, specials []match3.Spot
	for _, goal := range puzzle.Board().Goals() {
		switch {
		case IsColour(goal.Of):
			colours = append(colours, match3.Spot{Tile: goal.Of})
		case isSpecial(goal.Of):
			specials = []match3.Spot{{Tile: match3.Rocket}, {Tile: match3.Bomb}, {Tile: match3.Sprinkle}}
		}
	}
	if colours != nil {
		kinds = append(kinds, Element{
			Name: "Orders", Rule: "Swap two neighbours to line up three or more. Tiles of the colours asked for count.",
			Samples: colours,
			demo:    demo{"", ". . . .\n. . P .\nP P A .\n. . . .", 2, []string{"1 2 down"}},
		})
	}
	if specials != nil {
		kinds = append(kinds, Element{
			Name: "Special tiles", Rule: "Groups of 4, 5 and 7 make them. Swap one to set it off: only then does it count.",
			Samples: specials,
			demo:    demo{"", ". . . .\n. . A .\nA A Y A\n. . . .", 3, []string{"1 2 down", "2 2 left"}},
		})
	}
	return kinds
}
