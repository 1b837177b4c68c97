// Package bejeweled is Bejeweled: five match-3 levels against the clock, with no special tiles.
package bejeweled

import (
	"tmge/games"
	"tmge/games/match3"
)

// Game returns the game. Its state is a [*match3.State].
func Game() games.Game { return rules().Game() }

func rules() match3.Rules {
	return match3.Rules{
		ID:    "bejeweled",
		Title: "Bejeweled",
		Levels: []match3.Level{
			{Size: 5, Colours: "RGBY", Target: 5, Seconds: 10},
			{Size: 6, Colours: "RGBYP", Target: 30, Seconds: 30},
			{Size: 7, Colours: "RGBYP", Target: 55, Seconds: 40},
			{Size: 7, Colours: "RGBYPO", Target: 70, Seconds: 50},
			{Size: 8, Colours: "RGBYPO", Target: 100, Seconds: 60},
		},
	}
}
