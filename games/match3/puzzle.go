package match3

import "tmge/games"

// Puzzle is a level of a campaign. It has a board of its own, and goals in place of a target.
// [ParsePuzzle] makes one.
type Puzzle struct {
	// Name is its title, and Idea a sentence for the player.
	Name, Idea string
	Moves      int
	// Stars has the spare moves that earn two stars, and three.
	Stars [2]int

	layout *layout
}

// layout is the board that a puzzle's file draws.
type layout struct {
	// drawn has no tile in the undealt cells.
	drawn   Board
	undealt set
	// sample is one valid deal, found when the level was parsed. It is used if a later deal fails.
	sample Board
}

// Board returns one of the boards that the puzzle can start with.
func (p Puzzle) Board() Board {
	if p.layout == nil {
		return Board{}
	}
	return p.layout.sample
}

func (p Puzzle) level() Level {
	return Level{Size: p.layout.drawn.size, Colours: p.layout.drawn.colours, Moves: p.Moves}
}

// stars returns what clearing the puzzle earns with so many moves to spare.
func (p Puzzle) stars(spare int) int {
	switch {
	case spare >= p.Stars[1]:
		return 3
	case spare >= p.Stars[0]:
		return 2
	}
	return 1
}

// plainLayout leaves every cell to the deal.
func plainLayout(level Level) layout {
	return layout{drawn: Board{size: level.Size, colours: level.Colours}, undealt: squareOf(level.Size)}
}

// deal returns a first board.
func (l layout) deal(random *games.Stream) Board {
	engine, board := newEngine(l.drawn, false), l.drawn
	dealt, ok := engine.deal(board.tiles, l.undealt, random)
	if !ok {
		return l.sample
	}
	board.tiles = dealt
	return board
}
