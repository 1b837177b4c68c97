package board

import (
	"image"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/match3"
)

// drawLetters draws a scene without half blocks, for a terminal without colour or without
// UTF-8. Each tile is its letter between brackets of its own.
func (p Painter) drawLetters(c canvas.Canvas, scene Scene) {
	c.Fill(canvas.Style{BG: stage.BoardBackground})
	if p.size > 2 {
		c.Box(canvas.Style{FG: canvas.Grey | 0x4e4d63, Faint: c.Depth == canvas.Mono})
	}
	if scene.Multiplier > 0 {
		p.drawMultiplierBars(c, scene)
	}
	for piece := range scene.inOrder {
		at := p.centre(piece.row, piece.col)
		label, style := p.lettering(piece, c.Depth)
		switch {
		case piece.gone > 0.5:
			label, style = " . ", canvas.Style{FG: Colour(piece.tile, p.colours)}
		case piece.gone > 0:
			label, style = "-+-", canvas.Style{FG: canvas.White, Bold: true}
		case p.down >= 8 && c.Depth == canvas.Mono:
			c.Sub(at.X-3, at.Y-1, 7, 3).Box(canvas.Style{Faint: true})
		case p.down >= 8:
			c.Sub(at.X-3, at.Y-1, 7, 3).Fill(style)
		case c.Depth != canvas.Mono && p.across > 4:
			c.Sub(at.X-2, at.Y, 5, 1).Fill(style)
		}
		c.Text(at.X-1, at.Y, label, style)
		switch {
		case piece.gone > 0:
		case piece.tile == match3.Crate:
			drawSides(c, at, "[]", style)
		case piece.caged:
			drawSides(c, at, "||", canvas.Style{FG: shadow, BG: steel})
		}
	}
	for _, plot := range scene.floor {
		if plot.jelly > 0 {
			drawSides(c, p.Centre(plot.at), [...]string{"~~", "=="}[plot.jelly-1], jellyStyle(plot.jelly))
		}
	}
	for _, mark := range scene.Marks {
		p.drawLetterMark(c, mark)
	}
}

// drawSides writes a character on each side of a tile's three.
func drawSides(c canvas.Canvas, at image.Point, sides string, style canvas.Style) {
	c.Text(at.X-2, at.Y, sides[:1], style)
	c.Text(at.X+2, at.Y, sides[1:], style)
}

// drawLetterMark boxes a tile, with sides that tell the kinds apart without colour.
func (p Painter) drawLetterMark(c canvas.Canvas, mark Mark) {
	at, style := p.Centre(mark.At), canvas.Style{FG: mark.Kind.colour(), Bold: true}
	box := c.Sub(at.X-3, at.Y-1, 7, 3)
	if p.down >= 8 && c.Depth != canvas.Mono {
		box = c.Sub(at.X-4, at.Y-2, 9, 5)
	}
	box.HeavyBox(style)
	sides := [...]string{Cursor: "", Picked: "><", Suggested: "??", Wrong: "xx"}[mark.Kind]
	if sides != "" {
		style.Reverse = true
		box.Text(0, box.H/2, sides[:1], style)
		box.Right(box.H/2, sides[1:], style)
	}
}
