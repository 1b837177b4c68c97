package board

import (
	"tmge/games/match3"
)

// Scene is a board at one moment.
type Scene struct {
	// Marks are drawn in order, so the last is on top.
	Marks []Mark
	// Points is what the move being shown has scored so far, and Step the step it has reached, from 1.
	Points int
	Step   int

	pieces []piece
	// burst is the step whose tiles are bursting, and age how far that has come, from 0 to 1.
	burst *burst
	age   float64
}

// piece is a tile at a place, which is between cells while it moves.
type piece struct {
	tile     match3.Tile
	row, col float64
	// gone runs from 0 to 1 as the tile is cleared.
	gone float64
}

// burst is what a step throws off as it clears its tiles.
type burst struct {
	step    match3.Step
	number  int
	cleared []piece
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
	Advised
	Faulted
)

// MarkSwap marks both tiles of a swap, with an arrow between them, or a cross if it was at fault.
func MarkSwap(kind MarkKind, swap match3.Swap) []Mark {
	arrows := [...]string{match3.Left: "◀", match3.Right: "▶", match3.Up: "▲", match3.Down: "▼"}
	sign := arrows[swap.Direction]
	if kind == Faulted {
		sign = "×"
	}
	return []Mark{{Kind: kind, At: swap.To()}, {kind, swap.From, sign, swap.To()}}
}

// Still returns a board at rest.
func Still(b match3.Board) Scene { return Scene{pieces: gridOf(b).pieces()} }

// grid is a board that can be changed. An empty cell holds 0.
type grid [][]match3.Tile

func gridOf(b match3.Board) grid {
	g := make(grid, b.Size())
	for row, tiles := range b.Rows() {
		g[row] = []match3.Tile(tiles)
	}
	return g
}

func (g grid) at(cell match3.Cell) *match3.Tile { return &g[cell.Row][cell.Col] }

// pieces lists the tiles row by row.
func (g grid) pieces() []piece {
	pieces := make([]piece, 0, len(g)*len(g))
	for row, tiles := range g {
		for col, tile := range tiles {
			pieces = append(pieces, piece{tile: tile, row: float64(row), col: float64(col)})
		}
	}
	return pieces
}

func (g grid) index(cell match3.Cell) int { return cell.Row*len(g) + cell.Col }
