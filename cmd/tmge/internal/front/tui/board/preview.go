package board

import (
	"slices"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games/match3"
)

// GoalIconWidth is the columns that [DrawGoalIcon] takes. It takes two rows.
const GoalIconWidth = 5

// DrawGoalIcon draws the icon of a goal at the corner of c.
func DrawGoalIcon(c canvas.Canvas, of match3.Tile, colours string) {
	p, shown := Painter{}.For(scales(canvas.Look{Depth: canvas.Full})[3].layout(1, 1), colours), piece{tile: of, layers: 1}
	switch of {
	case match3.Jelly:
		c.Sub(0, 0, GoalIconWidth, 2).Fill(jellyStyle(1))
		c.Text(1, 0, "~~~", jellyStyle(1))
		return
	case match3.AnySpecial:
		shown.tile = match3.Rocket
	case match3.Cage:
		shown.tile, shown.caged = match3.Tile(colours[0]), true
	}
	if !c.HasPictures() {
		text, style := p.lettering(shown, c.Depth)
		c.Text(1, 0, text, style)
		return
	}
	c.Picture(0, 0, p.picture(shown))
	text, style := p.label(shown, c.Depth)
	c.Text(GoalIconWidth/2-len(text)/2, 1, text, style)
}

// previewMark is how a cell is drawn in a level's preview.
type previewMark struct {
	text, name string
	style      canvas.Style
}

func previewMarkOf(spot match3.Spot, depth canvas.Depth) previewMark {
	mark := [...]previewMark{{text: ". "}, {text: "~~", name: "jelly"}, {text: "==", name: "thick"}}[spot.Jelly]
	mark.style = canvas.Style{FG: steel, BG: floorColour(spot.Jelly)}
	switch {
	case spot.Tile == match3.Crate:
		return previewMark{[...]string{"x ", "xx", "XX"}[spot.Layers-1], "crate", crateStyle(spot.Layers, depth)}
	case spot.Tile == match3.Moss:
		return previewMark{"mm", "moss", mossStyle()}
	case spot.Caged:
		mark.text, mark.name, mark.style.Bold = "[]", "cage", true
	case spot.Tile < 'A' || spot.Tile == match3.Key:
		mark.name = map[match3.Tile]string{match3.Key: "key", match3.Rocket: "rocket", match3.Bomb: "bomb", match3.Sprinkle: "sprinkle"}[spot.Tile]
		mark.text, mark.style.FG, mark.style.Bold = spot.Tile.String()+" ", artColour('y'), true
	}
	return mark
}

// DrawPreview draws a preview of a level at the left of c: its shape and terrain, two characters a cell, with a legend if there is
// room.
func DrawPreview(c canvas.Canvas, b match3.Board, legend canvas.Style) {
	top, left := (c.H-b.Size())/2, 2*b.Size()+1
	named := []string{""}
	for i := range b.Size() * b.Size() {
		cell := match3.Cell{Row: i / b.Size(), Col: i % b.Size()}
		if b.At(cell) == match3.Hole {
			continue
		}
		mark := previewMarkOf(b.Spot(cell), c.Depth)
		c.Text(2*cell.Col, top+cell.Row, mark.text, mark.style)
		if y := top + len(named) - 1; !slices.Contains(named, mark.name) {
			c.Text(c.Text(left, y, mark.text, mark.style)+1, y, mark.name, legend)
			named = append(named, mark.name)
		}
	}
}
