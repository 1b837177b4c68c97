package puzzles

import (
	"slices"
	"strings"

	"tmge/games/match3"
)

// undealt is a cell whose colour is left to the deal.
const undealt = "."

// grid is a board as a level's file writes it, row by row.
type grid struct {
	size  int
	spots []string
}

func newGrid(size int) grid { return grid{size, slices.Repeat([]string{undealt}, size*size)} }

func gridOf(board match3.Board) grid {
	g := newGrid(board.Size())
	for i := range g.spots {
		g.spots[i] = board.Spot(match3.Cell{Row: i / g.size, Col: i % g.size}).String()
	}
	return g
}

func (g grid) at(cell match3.Cell) *string { return &g.spots[cell.Row*g.size+cell.Col] }

// turned returns where a cell lands in one of the eight ways to turn and mirror the board.
func (g grid) turned(cell match3.Cell, way int) match3.Cell {
	if way&1 != 0 {
		cell.Row = g.size - 1 - cell.Row
	}
	if way&2 != 0 {
		cell.Col = g.size - 1 - cell.Col
	}
	if way&4 != 0 {
		cell.Row, cell.Col = cell.Col, cell.Row
	}
	return cell
}

func (g grid) String() string {
	var rows []string
	for row := range slices.Chunk(g.spots, g.size) {
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, "\n")
}
