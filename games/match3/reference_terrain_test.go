package match3

import (
	"strings"

	"tmge/games"
)

// referenceTerrain is the reference's part for a level with goals. Holes, crates, moss and
// keys stand in the grid.
type referenceTerrain struct {
	jelly, layers [maxSize][maxSize]int8
	caged         marks
	// foot is the lowest row of each column that is no hole.
	foot  [maxSize]int
	goals [maxGoals]Goal
}

func referenceTerrainOf(board Board) *referenceTerrain {
	t := &referenceTerrain{}
	copy(t.goals[:], board.Goals())
	for row := range board.size {
		for col := range board.size {
			spot := board.Spot(Cell{row, col})
			t.jelly[row][col], t.layers[row][col], t.caged[row][col] = int8(spot.Jelly), int8(spot.Layers), spot.Caged
			if spot.Tile != Hole {
				t.foot[col] = row
			}
		}
	}
	return t
}

func (r *reference) puzzleBoard() Board {
	board, t := Board{size: r.size, colours: r.colours}, r.terrain
	for row := range r.size {
		for col := range r.size {
			board.put(Cell{row, col}, Spot{r.grid[row][col], int(t.layers[row][col]), int(t.jelly[row][col]), t.caged[row][col]})
		}
	}
	for i, g := range t.goals {
		kept := goal{of: g.Of, total: int16(g.Total)}
		if isColour(g.Of) {
			kept.colour = uint8(strings.IndexByte(r.colours, byte(g.Of)))
		}
		if isColour(g.Of) || isSpecial(g.Of) || g.Of == AnySpecial {
			kept.ordered = int16(g.Left)
		}
		board.terrain.goals[i] = kept
	}
	return board
}

func (r *reference) caged(c Cell) bool { return r.terrain != nil && r.terrain.caged[c.Row][c.Col] }

func (r *reference) fixed(c Cell) bool {
	tile := r.at(c)
	return tile == Hole || tile == Crate || tile == Moss || r.caged(c)
}

func (r *reference) keyIsHome() bool {
	for col := 0; r.terrain != nil && col < r.size; col++ {
		if r.grid[r.terrain.foot[col]][col] == Key {
			return true
		}
	}
	return false
}

// count takes one off each goal that asks for this, or with -1 puts one on.
func (r *reference) count(of Tile, done int) {
	for i := range r.terrain.goals {
		if g := &r.terrain.goals[i]; g.Of == of || g.Of == AnySpecial && isSpecial(of) {
			g.Left = max(g.Left-done, 0)
		}
	}
}

func (r *reference) met() bool {
	return r.terrain.goals[0].Left+r.terrain.goals[1].Left+r.terrain.goals[2].Left == 0
}

// beside says that one of a cell's four neighbours passes a test.
func (r *reference) beside(row, col int, test func(row, col int) bool) bool {
	return row > 0 && test(row-1, col) || row+1 < r.size && test(row+1, col) ||
		col > 0 && test(row, col-1) || col+1 < r.size && test(row, col+1)
}

// strike applies a step's hit to each cell, and returns the tiles that it clears.
func (r *reference) strike(hit *marks, blast bool) (cleared marks) {
	t := r.terrain
	isHit := func(row, col int) bool { return hit[row][col] }
	for row := range r.size {
		for col := range r.size {
			switch tile := r.grid[row][col]; {
			case tile == Crate || tile == Moss:
				if hit[row][col] || !blast && r.beside(row, col, isHit) {
					r.count(tile, 1)
					t.layers[row][col] = max(t.layers[row][col]-1, 0)
					if t.layers[row][col] == 0 {
						r.grid[row][col] = 0
					}
				}
			case tile == Key && row == t.foot[col]:
				cleared[row][col] = true
				r.count(Key, 1)
			case !hit[row][col] || tile == Hole || tile == Key:
			case t.caged[row][col]:
				t.caged[row][col] = false
				r.count(Cage, 1)
			default:
				cleared[row][col] = true
				r.count(tile, 1)
				if t.jelly[row][col] > 0 {
					t.jelly[row][col]--
					r.count(Jelly, 1)
				}
			}
		}
	}
	return cleared
}

func (r *reference) fallPast() (rows int) {
	for col := range r.size {
		to := r.size - 1
		for from := to; from >= 0; from-- {
			if tile := r.grid[from][col]; tile != 0 && !r.fixed(Cell{from, col}) {
				for r.fixed(Cell{to, col}) {
					to--
				}
				r.grid[from][col], r.grid[to][col] = 0, tile
				to--
			}
		}
		rows = max(rows, to+1)
	}
	return rows
}

func (r *reference) spread(random *games.Stream) {
	var within [maxSize * maxSize]Cell
	n := 0
	isMoss := func(row, col int) bool { return r.grid[row][col] == Moss }
	for row := range r.size {
		for col := range r.size {
			if isColour(r.grid[row][col]) && !r.terrain.caged[row][col] && r.beside(row, col, isMoss) {
				within[n] = Cell{row, col}
				n++
			}
		}
	}
	if n > 0 {
		at := within[random.IntN(n)]
		r.grid[at.Row][at.Col] = Moss
		r.count(Moss, -1)
	}
}

// redeal deals the plain tiles outside cages again, and says whether it could.
func (r *reference) redeal(random *games.Stream) bool {
	var buffer [2 * maxSize * maxSize]Swap
	before, kept := r.grid, r.grid
	for row := range r.size {
		for col := range r.size {
			if isColour(kept[row][col]) && !r.terrain.caged[row][col] {
				kept[row][col] = 0
			}
		}
	}
	for range 1000 {
		r.grid = kept
		if r.fillWithoutRuns(random) && len(r.legal(buffer[:0])) > 0 {
			return true
		}
	}
	r.grid = before
	return false
}

func (r *reference) fillWithoutRuns(random *games.Stream) bool {
	for row := range r.size {
		for col := range r.size {
			var refused [maxColours]bool
			for left := len(r.colours); r.grid[row][col] == 0; {
				if left == 0 {
					return false
				}
				colour := random.IntN(len(r.colours))
				r.grid[row][col] = Tile(r.colours[colour])
				if r.inRun(Cell{row, col}) {
					r.grid[row][col] = 0
					if !refused[colour] {
						refused[colour], left = true, left-1
					}
				}
			}
		}
	}
	return true
}
