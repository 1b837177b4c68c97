// Package match3 is the engine and the level flow that every tile-swapping game shares.
//
// A game is a [Rules] table. Its moves are a [Swap] such as "2 3 left", [MoveHint],
// [MoveResign], [MoveTimeout], [MovePause] and, in a race, [MoveStop]. Its state is a
// [*State], which shows a screen or a computer player only a [View], and each move gives an [Event].
package match3

import (
	"fmt"
	"slices"
	"strings"

	"tmge/games"
)

// Limits of a level. With fewer colours, a board without runs cannot always be dealt.
const (
	minSize, maxSize       = 3, 8
	minColours, maxColours = 3, 8
)

// Level is one line of a game's level table.
type Level struct {
	// Size is the number of rows and of columns, from 3 to 8.
	Size int
	// Colours has one capital letter a colour, 3 to 8 of them. Their order breaks a sprinkle's ties.
	Colours string
	// Target is the number of points that clears the level.
	Target int
	// Moves limits the swaps, and Seconds the time. 0 means no limit.
	Moves   int
	Seconds int
}

// Rules is all that sets one tile game apart from another.
type Rules struct {
	// ID and Title are those of the [games.Game].
	ID    string
	Title string
	// Levels are played in order, each by every seat in turn.
	Levels []Level
	// Campaign, unless empty, takes their place. A game is then one seat's attempt at the
	// level that its setup names.
	Campaign []Puzzle
	// Specials is true if groups of four or more make special tiles.
	Specials bool
	// Hints is the number of hints that a seat has in each level.
	Hints int
	// MoveBonus is the score for each move left when a level is cleared.
	MoveBonus int
	// Blitz plays each level for points until its time is up, with no target. A cell is worth the
	// number of its step in the cascade, times [View.Multiplier]. The special tiles left go off at the end.
	Blitz bool
}

// Game returns the game that these rules describe.
// It panics if the table has no level, or one outside the limits that [Level] states.
func (r Rules) Game() games.Game {
	if len(r.Levels) == 0 && len(r.Campaign) == 0 {
		panic(fmt.Sprintf("match3: %q has no levels", r.ID))
	}
	for i, level := range r.Levels {
		if fault := level.fault(r.Blitz); fault != "" {
			panic(fmt.Sprintf("match3: level %d of %q %s", i+1, r.ID, fault))
		}
	}
	r.Levels, r.Campaign = slices.Clone(r.Levels), slices.Clone(r.Campaign)
	if len(r.Campaign) > 0 {
		r.Levels = nil
	}
	for i, puzzle := range r.Campaign {
		if puzzle.layout == nil || puzzle.Moves < 1 {
			panic(fmt.Sprintf("match3: level %d of %q needs to come from ParsePuzzle", i+1, r.ID))
		}
		r.Levels = append(r.Levels, puzzle.level())
	}
	return games.Game{
		ID:      r.ID,
		Title:   r.Title,
		Rules:   1,
		Solo:    true,
		Accepts: r.accepts,
		New:     func(setup games.Setup) games.State { return newState(r, setup) },
	}
}

// fault says why a level cannot be played, or returns "".
func (l Level) fault(blitz bool) string {
	switch {
	case l.Size < minSize || l.Size > maxSize:
		return fmt.Sprintf("needs a size from %d to %d", minSize, maxSize)
	case len(l.Colours) < minColours || len(l.Colours) > maxColours:
		return fmt.Sprintf("needs %d to %d colours", minColours, maxColours)
	case blitz && (l.Target != 0 || l.Moves != 0 || l.Seconds < 1):
		return "needs a clock, and neither a target nor a limit on moves"
	case !blitz && l.Target < 1:
		return "needs a target of at least 1"
	case l.Moves < 0 || l.Seconds < 0:
		return "has a negative limit"
	case !distinctCapitals(l.Colours):
		return "needs a different capital letter for each colour"
	}
	return ""
}

func distinctCapitals(text string) bool {
	for i, letter := range text {
		if letter < 'A' || letter > 'Z' || strings.IndexRune(text, letter) != i {
			return false
		}
	}
	return true
}
