package board

import (
	"strconv"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/match3"
)

// DrawCoordinates numbers the rows and columns in the margins of a board that has been drawn
// in c, so that a swap such as "4 2 down" can be found.
func (l Layout) DrawCoordinates(c canvas.Canvas) {
	var style canvas.Style
	if c.HasPictures() {
		style = canvas.Style{FG: canvas.White | 0xa5a4bc, BG: stage.BoardBackground}
	}
	for i := range l.size {
		at := l.Centre(match3.Cell{Row: i, Col: i})
		c.Text(0, at.Y, strconv.Itoa(i), style)
		c.Text(at.X, l.H-1, strconv.Itoa(i), style)
	}
}
