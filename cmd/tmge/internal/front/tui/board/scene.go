package board

import (
	"math"

	"tmge/games/match3"
)

// Scene is a board at one moment.
type Scene struct {
	// Marks are drawn in order, so the last is on top.
	Marks []Mark
	// Points is what the move being shown has scored so far, and Step the step it has reached, from 1.
	Points int
	Step   int

	// Board is the last board that the move has reached, whose goals count down.
	Board match3.Board
	// Finale is true once the goals are met or the minute is over, and Cheering during the pause before its animation. Launched
	// counts the spare moves that have become rockets.
	Finale, Cheering bool
	RocketsMade      int
	// Multiplier is that of Blitz, or 0. Fuse is the fraction of time left before it is halved.
	Multiplier         int
	MultiplierTimeLeft float64

	pieces []piece
	// floor lists the cells that are no holes. It is nil on a plain square.
	floor []floorCell
	// burst is the step whose tiles are bursting, and age how far that has come, from 0 to 1.
	burst *burst
	age   float64
}

// floorCell is a cell that is no hole, with its layers of jelly.
type floorCell struct {
	at    match3.Cell
	jelly int
}

// piece is what fills a cell, at a place which is between cells while it moves.
type piece struct {
	tile     match3.Tile
	layers   int
	caged    bool
	row, col float64
	// gone runs from 0 to 1 as the tile is cleared.
	gone float64
}

// burst holds what one step of a cascade removes, for drawing its sparks.
type burst struct {
	step    match3.Step
	cleared []piece
	// broken are the crates, moss and cages that it wore down.
	broken []piece
	// wiped is the jelly that it took a layer off.
	wiped []piece
}

// Mark singles out a tile.
type Mark struct {
	Kind MarkKind
	At   match3.Cell
	// sign, if any, stands between the tile and its partner in a swap.
	sign string
	to   match3.Cell
}

// MarkKind is why a tile is marked.
type MarkKind int

// The kinds of mark.
const (
	Cursor MarkKind = iota
	Picked
	Suggested
	Wrong
)

// MarkSwap marks both tiles of a swap, with an arrow between them, or a cross if it was at fault.
func MarkSwap(kind MarkKind, swap match3.Swap) []Mark {
	arrows := [...]string{match3.Left: "◀", match3.Right: "▶", match3.Up: "▲", match3.Down: "▼"}
	sign := arrows[swap.Direction]
	if kind == Wrong {
		sign = "×"
	}
	return []Mark{{Kind: kind, At: swap.To()}, {kind, swap.From, sign, swap.To()}}
}

// Still returns the scene of a board on which nothing moves.
func Still(b match3.Board) Scene {
	size := b.Size()
	scene := Scene{Board: b, pieces: make([]piece, 0, size*size)}
	shaped := len(b.Goals()) > 0
	for i := range size * size {
		cell := match3.Cell{Row: i / size, Col: i % size}
		scene.add(cell, b.Spot(cell), shaped)
	}
	return scene
}

// add puts in a cell's piece and, on a board that is more than a square, its floor.
func (s *Scene) add(cell match3.Cell, spot match3.Spot, shaped bool) {
	s.pieces = append(s.pieces, pieceOf(cell, spot))
	if shaped && spot.Tile != match3.Hole {
		s.floor = append(s.floor, floorCell{cell, spot.Jelly})
	}
}

func pieceOf(cell match3.Cell, spot match3.Spot) piece {
	return piece{tile: spot.Tile, layers: spot.Layers, caged: spot.Caged, row: float64(cell.Row), col: float64(cell.Col)}
}

// isBlock reports whether a piece fills its cell without being a tile.
func (p piece) isBlock() bool { return p.tile == match3.Crate || p.tile == match3.Moss }

// fixed reports whether a piece neither swaps nor falls.
func (p piece) fixed() bool { return p.caged || p.isBlock() || p.tile == match3.Hole }

// at returns a cell's piece in a scene made by [Still], which lists them row by row.
func (s Scene) at(cell match3.Cell) *piece { return &s.pieces[cell.Row*s.Board.Size()+cell.Col] }

// inOrder yields the pieces that are drawn, from the back: tiles fall behind whatever is fixed.
func (s Scene) inOrder(yield func(piece) bool) {
	for _, fixed := range [...]bool{false, true} {
		for _, p := range s.pieces {
			if p.fixed() == fixed && p.tile != match3.Hole && !yield(p) {
				return
			}
		}
	}
}

// hides reports whether a falling tile is passing behind something fixed.
func (s Scene) hides(p piece) bool {
	cell := match3.Cell{Row: int(math.Round(p.row)), Col: int(math.Round(p.col))}
	if s.floor == nil || p.fixed() || p.row == float64(cell.Row) {
		return false
	}
	there := pieceOf(cell, s.Board.Spot(cell))
	return there.caged || there.isBlock()
}

// jellyAt returns the layers of jelly under a cell.
func (s Scene) jellyAt(cell match3.Cell) int {
	for _, plot := range s.floor {
		if plot.at == cell {
			return plot.jelly
		}
	}
	return 0
}
