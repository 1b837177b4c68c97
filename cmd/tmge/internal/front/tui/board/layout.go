package board

import (
	"image"
	"math"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games/match3"
)

// scale is one size of tile.
type scale struct {
	// across and down are the pixels from one tile to the next, and top those above the first.
	across, down, top int
	sheet             string
	// lettersAt is a row of pixels that the letter on a tile covers.
	lettersAt int
}

// scales lists the tile sizes, largest first. Pictures can be two and a half rows apart, which fits 8x8 of them in 24 rows, but
// letters need whole rows. So at that size a letter is in its tile's middle or lower half, depending on the row.
func scales(look canvas.Look) []scale {
	smallest := scale{6, 5, 1, sheet4, 2}
	if !look.HasPictures() {
		smallest = scale{across: 6, down: 4, top: 2}
	}
	return []scale{{11, 10, 1, sheet9, 4}, {9, 8, 1, sheet7, 3}, {7, 6, 1, sheet5, 2}, smallest}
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

// Fit lays out a board with the largest tiles that fit in c, or else the smallest.
func Fit(c canvas.Canvas, size int) Layout { return fit(c, size, size) }

// FitToWatch is [Fit] with one size more, at which two boards of 8x8 share 80 columns. It leaves
// no room for marks or terrain.
func FitToWatch(c canvas.Canvas, size int) Layout {
	if l := Fit(c, size); l.fits(c) {
		return l
	}
	if !c.HasPictures() {
		return scale{across: 4, down: 4, top: 2}.layout(size, size)
	}
	return scale{4, 4, 1, sheet3, 1}.layout(size, size)
}

func fit(c canvas.Canvas, cols, rows int) (l Layout) {
	for _, s := range scales(c.Look) {
		l = s.layout(cols, rows)
		if l.fits(c) {
			break
		}
	}
	return l
}

func (s scale) layout(cols, rows int) Layout {
	l := Layout{scale: s, size: rows, tileW: (s.across - 2) | 1, tileH: s.down - 1, H: (rows*s.down+1)/2 + 1}
	l.W = (cols-1)*s.across + l.tileW + 2*margin
	return l
}

func (l Layout) fits(c canvas.Canvas) bool { return l.W <= c.W && l.H <= c.H }

// margin is the columns beside the outer tiles.
const margin = 2

// corner returns the top left pixel of a tile, which may be between cells.
func (l Layout) corner(row, col float64) (x, y int) {
	return margin + int(math.Round(col*float64(l.across))), l.top + int(math.Round(row*float64(l.down)))
}

// Centre returns the cell of the screen that holds a tile's letter, counted from the board's corner.
func (l Layout) Centre(cell match3.Cell) image.Point {
	return l.centre(float64(cell.Row), float64(cell.Col))
}

func (l Layout) centre(row, col float64) image.Point {
	x, y := l.corner(row, col)
	return image.Pt(x+l.tileW/2, (y+l.lettersAt)>>1)
}

// CellAt returns the tile nearest to a cell of the screen, counted from the board's corner,
// and whether that is on the board.
func (l Layout) CellAt(at image.Point) (match3.Cell, bool) {
	col := math.Floor(float64(at.X-margin+(l.across-l.tileW)/2) / float64(l.across))
	row := math.Floor(float64(2*at.Y+1-l.top) / float64(l.down))
	cell := match3.Cell{Row: int(row), Col: int(col)}
	return cell, cell == Clamp(cell, l.size)
}

// Clamp returns the nearest cell on a board of this size.
func Clamp(cell match3.Cell, size int) match3.Cell {
	return match3.Cell{Row: min(max(cell.Row, 0), size-1), Col: min(max(cell.Col, 0), size-1)}
}

// In returns the window in the middle of c that the board takes.
func (l Layout) In(c canvas.Canvas) canvas.Canvas { return c.Middle(l.W, l.H) }
