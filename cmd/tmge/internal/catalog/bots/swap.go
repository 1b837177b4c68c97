// Package bots holds the computer players and the review of a match-3 game.
//
// A computer player is given only what a person sees, and a random source of its own.
package bots

import (
	"tmge/games"
	"tmge/games/match3"
	"tmge/players"
)

// hardPlayouts is hard's budget for one swap. It is a count and not a time, so that a seed
// gives the same game on any machine.
const hardPlayouts = 2500

// Swap returns a computer player's move in a match-3 game, with the time it is charged.
// That is a swap, or a time-out if the clock has no room for one. The view must be of a
// game that is not over, and random must not be one of the streams that deal its tiles.
func Swap(bot players.Bot, view match3.View, random *games.Stream) games.Move {
	move := games.Move{Seat: view.Seat, Text: match3.MoveTimeout, Millis: swapMillis(bot)}
	if view.Rules.Blitz {
		move.Millis = blitzMillis(bot, random)
	}
	if view.Spec.Seconds == 0 || move.Millis < view.MillisLeft {
		move.Text = choose(bot, view, random).String()
	}
	return move
}

func choose(bot players.Bot, view match3.View, random *games.Stream) match3.Swap {
	if bot == players.Hard {
		return view.Rank(random, match3.Budget{Playouts: hardPlayouts, SwapMillis: swapMillis(bot)})[0].Swap
	}
	choices := view.Rank(random, match3.Budget{})
	among := len(choices)
	for bot == players.Medium && choices[among-1].Value < choices[0].Value {
		among--
	}
	return choices[random.IntN(among)].Swap
}

// blitzMillis varies from swap to swap, as a person's time does. At a fixed pace a player would
// either never lose the multiplier or never gain it.
func blitzMillis(bot players.Bot, random *games.Stream) int64 {
	quickest, slowest := 1500, 5000
	switch bot {
	case players.Hard:
		quickest, slowest = 1800, 3300
	case players.Medium:
		slowest = 3500
	}
	return int64(quickest + random.IntN(slowest-quickest))
}

func swapMillis(bot players.Bot) int64 {
	switch bot {
	case players.Hard:
		return 2500
	case players.Medium:
		return 3000
	}
	return 4000
}
