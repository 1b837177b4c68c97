// Package candycrush is Candy Crush: five match-3 levels with limited moves, hints and special tiles.
package candycrush

import (
	"tmge/games"
	"tmge/games/match3"
)

// Game returns the game. Its state is a [*match3.State].
func Game() games.Game { return rules().Game() }

func rules() match3.Rules {
	const colours = "POYAD"
	return match3.Rules{
		ID:    "candycrush",
		Title: "Candy Crush",
		Levels: []match3.Level{
			{Size: 5, Colours: colours, Target: 5, Moves: 10},
			{Size: 6, Colours: colours, Target: 40, Moves: 10},
			{Size: 7, Colours: colours, Target: 70, Moves: 12},
			{Size: 8, Colours: colours, Target: 95, Moves: 12},
			{Size: 8, Colours: colours, Target: 140, Moves: 15},
		},
		Specials:  true,
		Hints:     3,
		MoveBonus: 5,
	}
}
