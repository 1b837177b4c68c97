// Package play is the only driver of games: it seats players, keeps the clock, moves for
// the computer and saves. The front ends draw its state and hand it moves.
package play

import (
	"fmt"
	"slices"
	"strings"

	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/candycrush"
	"tmge/games/knightfight"
	"tmge/games/match3"
	"tmge/games/prs"
	"tmge/players"
)

type listing struct {
	games.Game
	aliases []string
}

// catalog is the one list of games, in the order of the menu.
func catalog() []listing {
	return []listing{
		{bejeweled.Game(), nil},
		{candycrush.Game(), []string{"candy"}},
		{prs.Game(), []string{"rps"}},
		{knightfight.Game(), []string{"duel", "knight"}},
	}
}

// Games returns every game, in the order of the menu.
func Games() []games.Game {
	var all []games.Game
	for _, listed := range catalog() {
		all = append(all, listed.Game)
	}
	return all
}

// Find returns the game with this ID, alias or title, in any case.
func Find(name string) (games.Game, error) {
	squeeze := func(text string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(" ,-_", r) {
				return -1
			}
			return r
		}, strings.ToLower(text))
	}
	var ids, spellings []string
	for _, listed := range catalog() {
		if typed := squeeze(name); typed == listed.ID || typed == squeeze(listed.Title) || slices.Contains(listed.aliases, typed) {
			return listed.Game, nil
		}
		ids, spellings = append(ids, listed.ID), append(append(spellings, listed.ID), listed.aliases...)
	}
	if nearest, ok := players.Nearest(name, spellings); ok {
		meant, _ := Find(nearest)
		return games.Game{}, fmt.Errorf("there is no game %.40q; did you mean %s?", name, meant.ID)
	}
	return games.Game{}, fmt.Errorf("there is no game %.40q; choose one of %s", name, strings.Join(ids, ", "))
}

// Family is a set of games that share their screens.
type Family int

// The families, named by what their moves are about.
const (
	Throws Family = iota // Paper, Rock, Scissors
	Duel                 // KnightFight; the state is a *knightfight.Duel
	Tiles                // match-3; the state is a *match3.State
)

// FamilyOf returns the family of a listed game.
func FamilyOf(game games.Game) Family {
	switch game.ID {
	case prs.Game().ID:
		return Throws
	case knightfight.Game().ID:
		return Duel
	}
	return Tiles
}

// TileRules returns the level table of a game of the family [Tiles].
func TileRules(game games.Game) match3.Rules {
	return game.New(games.Setup{Rules: game.Rules, Seats: 1}).(*match3.State).View().Rules
}

// Timed says that a game is played against the clock, and so can be relaxed.
func Timed(game games.Game) bool {
	return FamilyOf(game) == Tiles &&
		slices.ContainsFunc(TileRules(game).Levels, func(level match3.Level) bool { return level.Seconds > 0 })
}
