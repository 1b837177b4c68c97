// Package quest is Quest: a campaign of match-3 levels with goals, played alone.
//
// A game is one attempt at the level that [games.Setup] names. Each level is a text file in
// the folder levels, in the form that [match3.ParsePuzzle] reads.
package quest

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"tmge/games"
	"tmge/games/match3"
)

const id, title = "quest", "Quest"

//go:embed levels/*.txt
var files embed.FS

// The files are read when a level is first needed, so that other commands do not wait for them.
var (
	campaign = sync.OnceValue(func() []match3.Puzzle {
		levels, err := read(files)
		if err != nil {
			panic(err)
		}
		return levels
	})
	game = sync.OnceValue(func() games.Game { return Rules().Game() })
)

// Game returns the game. Its state is a [*match3.State].
func Game() games.Game {
	return games.Game{
		ID: id, Title: title, Rules: 1, Solo: true,
		Accepts: func(setup games.Setup) error { return game().Accepts(setup) },
		New:     func(setup games.Setup) games.State { return game().New(setup) },
	}
}

// Rules returns the game's rules, whose Campaign lists the levels in order.
func Rules() match3.Rules {
	return match3.Rules{ID: id, Title: title, Campaign: slices.Clone(campaign()), Specials: true, Hints: 3, MoveBonus: 10}
}

// read parses the level files, whose names must count up from 001.
func read(folder fs.FS) ([]match3.Puzzle, error) {
	names, err := fs.Glob(folder, "levels/*.txt")
	if err != nil {
		return nil, err
	}
	levels := make([]match3.Puzzle, len(names))
	for i, name := range names {
		if want := fmt.Sprintf("levels/%03d-", i+1); !strings.HasPrefix(name, want) {
			return nil, fmt.Errorf("%s: the name of the next level must begin %s", name, want)
		}
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		if levels[i], err = match3.ParsePuzzle(name, string(text)); err != nil {
			return nil, err
		}
	}
	return levels, nil
}
