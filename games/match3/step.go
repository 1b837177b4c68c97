package match3

// Step is one round of clearing, falling and refilling.
//
// To follow it, take the board before (for a swap's first step, with the two tiles
// exchanged), empty the Cleared cells, put in the Made tiles, and let each column fall.
// The gaps left on top hold the new tiles in Board. Tiles fall past the holes, crates, moss
// and cages that Board still has.
type Step struct {
	// Cleared lists the cells that score, row by row. It includes those of Made, and the
	// keys collected.
	Cleared []Cell
	// Points is what they score: one each, except in Blitz.
	Points int
	// Made lists the special tiles made, row by row, where they are before the fall.
	Made []Made
	// Fired lists the special tiles that went off, each after the one that set it off.
	// Only a swap's first step has any, and the steps of a finale.
	Fired []Blast
	// Board is the board after the refill.
	Board Board
}

// Made is a new special tile.
type Made struct {
	At   Cell
	Tile Tile
}

// Blast is a special tile going off. Two swapped rockets are two blasts from one cell.
type Blast struct {
	// At is where the tile is after the swap.
	At    Cell
	Tile  Tile
	Shape Shape
	// Colour is the colour cleared when the shape is OneColour.
	Colour Tile
}

// Shape says which cells a [Blast] clears.
type Shape int

const (
	Row         Shape = iota // the tile's row
	Column                   // the tile's column
	Square                   // the 3x3 square around the tile
	OneColour                // every tile of one colour
	AllSpecials              // every special tile
	WholeBoard               // everything
)

// stepLog turns what the engine does into steps. A search passes nil and pays nothing for it.
type stepLog struct {
	// frame is a board that supplies the size and the colours of each step's board.
	frame Board
	// multiplier is 0 in a game without one.
	multiplier int
	blasts     []Blast
	steps      []Step
}

func (l *stepLog) board(t tiles) Board {
	return Board{tiles: t, size: l.frame.size, colours: l.frame.colours}
}

func (l *stepLog) fired(t tiles, at set, shape Shape, colour uint64) {
	if l != nil {
		l.addBlast(t, at, shape, colour)
	}
}

func (l *stepLog) addBlast(t tiles, at set, shape Shape, colour uint64) {
	blast := Blast{At: at.cell(), Tile: l.board(t).At(at.cell()), Shape: shape}
	if shape == OneColour {
		blast.Colour = Tile(l.frame.colours[colour])
	}
	l.blasts = append(l.blasts, blast)
}

func (l *stepLog) step(cleared set, made, after tiles, land *terrain, worth int) {
	step := Step{Cleared: cleared.cells(), Fired: l.blasts, Board: l.board(after)}
	step.Board.terrain, step.Points = *land, len(step.Cleared)*worth*max(l.multiplier, 1)
	for _, cell := range made.special.cells() {
		step.Made = append(step.Made, Made{cell, l.board(made).At(cell)})
	}
	l.steps, l.blasts = append(l.steps, step), nil
}
