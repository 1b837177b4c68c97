// Package blitz is Blitz: one minute on one match-3 board, with special tiles and a multiplier for speed.
package blitz

import (
	"tmge/games"
	"tmge/games/match3"
)

// Game returns the game. Its state is a [*match3.State].
func Game() games.Game {
	return match3.Rules{
		ID:       "blitz",
		Title:    "Blitz",
		Levels:   []match3.Level{{Size: 8, Colours: "RGBYPO", Seconds: 60}},
		Specials: true,
		Blitz:    true,
	}.Game()
}
