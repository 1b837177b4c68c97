package board

import (
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games/match3"
)

// DrawToken draws three characters that stand for a goal, at the start of a row, and returns the column after them.
func DrawToken(c canvas.Canvas, y int, of match3.Tile, colours string) int {
	text, style := "~~~", canvas.Style{FG: canvas.White, BG: thinJelly}
	switch of {
	case match3.Jelly:
	case match3.Cage:
		text, style = "┃ ┃", canvas.Style{FG: shadow, BG: steel}
	case match3.AnySpecial:
		text, style = "#!*", canvas.Style{FG: shadow, BG: steel}
	default:
		text, style = Painter{colours: colours}.lettering(piece{tile: of, layers: 1}, c.Depth)
	}
	return c.Text(0, y, text, style)
}

// DrawPlan draws a level's shape and terrain without its colours, two characters a cell, at the left of c.
func DrawPlan(c canvas.Canvas, b match3.Board) {
	top := (c.H - b.Size()) / 2
	for i := range b.Size() * b.Size() {
		cell := match3.Cell{Row: i / b.Size(), Col: i % b.Size()}
		spot := b.Spot(cell)
		text, style := [...]string{". ", "~~", "=="}[spot.Jelly], canvas.Style{FG: steel, BG: floorColour(spot.Jelly)}
		switch {
		case spot.Tile == match3.Hole:
			continue
		case spot.Tile == match3.Crate:
			text, style = [...]string{"x ", "xx", "XX"}[spot.Layers-1], crateInk(spot.Layers, c.Depth)
		case spot.Tile == match3.Moss:
			text, style = "mm", mossInk()
		case spot.Caged:
			text, style.Bold = "[]", true
		case spot.Tile < 'A' || spot.Tile == match3.Key:
			text, style.FG, style.Bold = spot.Tile.String()+" ", paint('y'), true
		}
		c.Text(2*cell.Col, top+cell.Row, text, style)
	}
}
