package board

import (
	"math"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/match3"
)

// MultiplierColour goes from cold to hot as the multiplier of Blitz climbs.
func MultiplierColour(multiplier int) canvas.Colour {
	colours := [match3.MaxMultiplier]canvas.Colour{
		canvas.Blue | 0x6f7fd8, canvas.Cyan | 0x2aa9d2, canvas.Cyan | 0x1fb59b, canvas.Green | 0x4cb944,
		canvas.Yellow | 0xd1a400, canvas.Yellow | 0xf5821f, canvas.Red | 0xf5483b, canvas.Magenta | 0xf23fc3,
	}
	return colours[min(max(multiplier, 1), len(colours))-1]
}

// paintMultiplier tints the background by the multiplier, and draws the time left to keep it as bars on both edges of the board.
func (p Painter) paintMultiplier(picture canvas.Picture, scene Scene) {
	colour := MultiplierColour(scene.Multiplier)
	picture.Rect(0, 1, picture.W, picture.H-2, stage.BoardBackground.Mix(colour, 0.025*float64(scene.Multiplier-1)))
	height := int(math.Ceil(scene.MultiplierTimeLeft * float64(picture.H)))
	picture.Rect(0, picture.H-height, 1, height, colour)
	picture.Rect(picture.W-1, picture.H-height, 1, height, colour)
}

// drawMultiplierBars is [Painter.paintMultiplier] for a terminal without pictures.
func (p Painter) drawMultiplierBars(c canvas.Canvas, scene Scene) {
	style := canvas.Style{FG: MultiplierColour(scene.Multiplier)}
	for y := c.H - int(math.Ceil(scene.MultiplierTimeLeft*float64(c.H))); y < c.H; y++ {
		c.Text(0, y, "█", style)
		c.Right(y, "█", style)
	}
}
