package board

import (
	"slices"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games/match3"
)

// TokenWidth is the columns that [DrawToken] takes. It takes two rows.
const TokenWidth = 5

// DrawToken draws what a goal asks for as it looks on the board, at the corner of c.
func DrawToken(c canvas.Canvas, of match3.Tile, colours string) {
	p, shown := Painter{}.For(scales(canvas.Look{Depth: canvas.Full})[3].layout(1, 1), colours), piece{tile: of, layers: 1}
	switch of {
	case match3.Jelly:
		c.Sub(0, 0, TokenWidth, 2).Fill(jellyInk(1))
		c.Text(1, 0, "~~~", jellyInk(1))
		return
	case match3.AnySpecial:
		shown.tile = match3.Rocket
	case match3.Cage:
		shown.tile, shown.caged = match3.Tile(colours[0]), true
	}
	if !c.Rich() {
		text, style := p.lettering(shown, c.Depth)
		c.Text(1, 0, text, style)
		return
	}
	c.Picture(0, 0, p.picture(shown))
	text, style := p.label(shown, c.Depth)
	c.Text(TokenWidth/2-len(text)/2, 1, text, style)
}

// planMark is how a plan shows a cell.
type planMark struct {
	text, name string
	style      canvas.Style
}

func planMarkOf(spot match3.Spot, depth canvas.Depth) planMark {
	mark := [...]planMark{{text: ". "}, {text: "~~", name: "jelly"}, {text: "==", name: "thick"}}[spot.Jelly]
	mark.style = canvas.Style{FG: steel, BG: floorColour(spot.Jelly)}
	switch {
	case spot.Tile == match3.Crate:
		return planMark{[...]string{"x ", "xx", "XX"}[spot.Layers-1], "crate", crateInk(spot.Layers, depth)}
	case spot.Tile == match3.Moss:
		return planMark{"mm", "moss", mossInk()}
	case spot.Caged:
		mark.text, mark.name, mark.style.Bold = "[]", "cage", true
	case spot.Tile < 'A' || spot.Tile == match3.Key:
		mark.name = map[match3.Tile]string{match3.Key: "key", match3.Rocket: "rocket", match3.Bomb: "bomb", match3.Sprinkle: "sprinkle"}[spot.Tile]
		mark.text, mark.style.FG, mark.style.Bold = spot.Tile.String()+" ", paint('y'), true
	}
	return mark
}

// DrawPlan draws a level's shape and terrain without its colours, two characters a cell, at the
// left of c. Beside it, as far as there is room, it says what the marks mean.
func DrawPlan(c canvas.Canvas, b match3.Board, legend canvas.Style) {
	top, left := (c.H-b.Size())/2, 2*b.Size()+1
	named := []string{""}
	for i := range b.Size() * b.Size() {
		cell := match3.Cell{Row: i / b.Size(), Col: i % b.Size()}
		if b.At(cell) == match3.Hole {
			continue
		}
		mark := planMarkOf(b.Spot(cell), c.Depth)
		c.Text(2*cell.Col, top+cell.Row, mark.text, mark.style)
		if y := top + len(named) - 1; !slices.Contains(named, mark.name) {
			c.Text(c.Text(left, y, mark.text, mark.style)+1, y, mark.name, legend)
			named = append(named, mark.name)
		}
	}
}
