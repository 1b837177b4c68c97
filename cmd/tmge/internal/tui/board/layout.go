package board

import (
	"image"
	"math"

	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/games/match3"
)

// scale is one size of tile: the cells from one tile to the next, and the pictures.
type scale struct {
	cols, rows int
	sheet      string
	// top is the pixels above the first tile.
	top int
}

// scales lists the sizes, largest first.
func scales() []scale {
	return []scale{{11, 5, sheet9, 1}, {9, 4, sheet7, 1}, {7, 3, sheet5, 1}, {6, 2, sheet3, 2}}
}

// Layout is a board at one size of tile.
type Layout struct {
	// W and H are the whole board's, in cells.
	W, H int

	scale
	size int
	// tileW and tileH are a picture's, in pixels.
	tileW, tileH int
}

// Fit lays out a board with the largest tiles that fit, or else the smallest.
func Fit(size, w, h int) Layout { return fit(size, size, w, h) }

func fit(across, down, w, h int) (l Layout) {
	for _, s := range scales() {
		l = Layout{scale: s, size: down, tileW: (s.cols - 2) | 1, tileH: 2*s.rows - 1, H: down*s.rows + 1}
		if l.W = (across-1)*s.cols + l.tileW + 2*margin; l.W <= w && l.H <= h {
			break
		}
	}
	return l
}

// margin is the columns beside the outer tiles.
const margin = 2

// corner returns the top left pixel of a tile, which may be between cells.
func (l Layout) corner(row, col float64) (x, y int) {
	return margin + int(math.Round(col*float64(l.cols))), l.top + int(math.Round(row*float64(2*l.rows)))
}

// Centre returns the cell of the screen that holds a tile's letter, counted from the board's corner.
func (l Layout) Centre(cell match3.Cell) image.Point {
	return l.centre(float64(cell.Row), float64(cell.Col))
}

func (l Layout) centre(row, col float64) image.Point {
	x, y := l.corner(row, col)
	return image.Pt(x+l.tileW/2, (y+l.tileH/2)>>1)
}

// CellAt returns the tile nearest to a cell of the screen, counted from the board's corner,
// and whether that is on the board.
func (l Layout) CellAt(at image.Point) (match3.Cell, bool) {
	col := math.Floor(float64(at.X-margin+(l.cols-l.tileW)/2) / float64(l.cols))
	row := math.Floor(float64(at.Y-l.top/2) / float64(l.rows))
	cell := match3.Cell{Row: int(row), Col: int(col)}
	return cell, cell == Clamp(cell, l.size)
}

// Clamp returns the nearest cell on a board of this size.
func Clamp(cell match3.Cell, size int) match3.Cell {
	return match3.Cell{Row: min(max(cell.Row, 0), size-1), Col: min(max(cell.Col, 0), size-1)}
}

// In returns the window in the middle of c that the board takes.
func (l Layout) In(c canvas.Canvas) canvas.Canvas { return c.Middle(l.W, l.H) }
