package board

import (
	"math"
	"slices"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/match3"
)

const sparksPerTile = 4

// paintBurst draws the blasts of a step while its tiles clear, and their sparks until the rest have fallen.
func (p Painter) paintBurst(picture canvas.Picture, b *burst, age float64) {
	for i, cleared := range slices.Concat(b.cleared, b.broken, b.wiped) {
		x, y := p.middle(cleared.row, cleared.col)
		colour := Colour(cleared.tile, p.colours).Mix(stage.BoardBackground, age*age*0.7)
		for spark := range sparksPerTile {
			angle := float64(i) + 2*math.Pi*float64(spark)/sparksPerTile
			reach := float64(p.across) * age
			picture.Set(int(x+reach*math.Cos(angle)), int(y+reach*(math.Sin(angle)+0.6*age)), colour)
		}
	}
	if age < 0.5 {
		for _, blast := range b.step.Fired {
			p.paintBlast(picture, blast, b.cleared, 2*age)
		}
	}
}

// middle returns the pixel in the middle of a tile.
func (p Painter) middle(row, col float64) (x, y float64) {
	left, top := p.corner(row, col)
	return float64(left + p.tileW/2), float64(top + p.tileH/2)
}

func (p Painter) paintBlast(picture canvas.Picture, blast match3.Blast, cleared []piece, t float64) {
	x, y := p.middle(float64(blast.At.Row), float64(blast.At.Col))
	flame, reach := artColour('y').Mix(artColour('o'), t), int(float64(p.W)*min(1, 2*t))
	switch blast.Shape {
	case match3.Row:
		picture.Rect(int(x)-reach, int(y)-1, 2*reach, 3, flame)
		picture.Rect(int(x)-reach, int(y), 2*reach, 1, canvas.White)
	case match3.Column:
		picture.Rect(int(x)-1, int(y)-reach, 3, 2*reach, flame)
		picture.Rect(int(x), int(y)-reach, 1, 2*reach, canvas.White)
	case match3.Square:
		p.paintRing(picture, x, y, 1.7*t, flame)
	case match3.WholeBoard, match3.AllSpecials:
		p.paintRing(picture, x, y, float64(p.size)*t, artColour('p'))
	case match3.OneColour:
		for _, target := range cleared {
			if target.tile == blast.Colour {
				toX, toY := p.middle(target.row, target.col)
				for along := 0.0; along < min(1, 2*t); along += 1 / float64(p.W) {
					picture.Set(int(x+(toX-x)*along), int(y+(toY-y)*along), p.gem(target.tile).face.Mix(canvas.White, 0.5))
				}
			}
		}
	}
}

// paintRing draws a shock wave whose radius is counted in tiles.
func (p Painter) paintRing(picture canvas.Picture, middleX, middleY, radius float64, colour canvas.Colour) {
	for y := range picture.H {
		for x := range picture.W {
			behind := radius - math.Hypot((float64(x)-middleX)/float64(p.across), (float64(y)-middleY)/float64(p.down))
			if behind >= 0 && behind < 0.5 {
				picture.Set(x, y, canvas.White.Mix(colour, 4*behind))
			}
		}
	}
}
