package board

import (
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/stage"
)

// drawLetters draws a scene without half blocks, for a terminal without colour or without
// UTF-8. Each tile is its letter between brackets of its own.
func (p Painter) drawLetters(c canvas.Canvas, scene Scene) {
	c.Fill(canvas.Style{BG: stage.Night})
	if p.size > 2 {
		c.Box(canvas.Style{FG: canvas.Grey | 0x4e4d63, Faint: c.Depth == canvas.Mono})
	}
	for _, piece := range scene.pieces {
		g, at := p.gem(piece.tile), p.centre(piece.row, piece.col)
		label, style := g.brackets[:1]+piece.tile.String()+g.brackets[1:], g.ink(c.Depth)
		// Without colour, two tones make runs easier to spot.
		style.Reverse = c.Depth == canvas.Mono && gemIndex(piece.tile, p.colours)%2 == 1
		switch {
		case piece.gone > 0.5:
			label, style = " . ", canvas.Style{FG: g.face}
		case piece.gone > 0:
			label, style = "-+-", canvas.Style{FG: canvas.White, Bold: true}
		case p.down >= 8 && c.Depth == canvas.Mono:
			c.Sub(at.X-3, at.Y-1, 7, 3).Box(canvas.Style{Faint: true})
		case p.down >= 8:
			c.Sub(at.X-3, at.Y-1, 7, 3).Fill(style)
		case c.Depth != canvas.Mono:
			c.Sub(at.X-2, at.Y, 5, 1).Fill(style)
		}
		c.Text(at.X-1, at.Y, label, style)
	}
	for _, mark := range scene.Marks {
		p.drawLetterMark(c, mark)
	}
}

// drawLetterMark boxes a tile, with sides that tell the kinds apart without colour.
func (p Painter) drawLetterMark(c canvas.Canvas, mark Mark) {
	at, style := p.Centre(mark.At), canvas.Style{FG: mark.Kind.colour(), Bold: true}
	box := c.Sub(at.X-3, at.Y-1, 7, 3)
	if p.down >= 8 && c.Depth != canvas.Mono {
		box = c.Sub(at.X-4, at.Y-2, 9, 5)
	}
	box.HeavyBox(style)
	sides := [...]string{Cursor: "", Picked: "><", Advised: "??", Faulted: "xx"}[mark.Kind]
	if sides != "" {
		style.Reverse = true
		box.Text(0, box.H/2, sides[:1], style)
		box.Right(box.H/2, sides[1:], style)
	}
}
