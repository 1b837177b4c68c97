package board

import (
	"image"
	"math"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games/match3"
)

// No tile shares a fallback colour with jelly or moss, so they can be told apart in 16 colours too.
const (
	thinJelly  = canvas.Blue | 0x2c40bd
	thickJelly = canvas.Cyan | 0x6c7cf7
	jellyFlare = canvas.BrightBlue | 0xc4ccff
	mossColour = canvas.Green | 0x2f7d32
	steel      = canvas.Silver | 0xc9cedc
	// iron is dark, so that neither the tile in a cage nor the cursor on it is lost.
	iron = canvas.Grey | 0x757c96
	// bareFloor is lighter than most terminals' dark, so that a board's shape stands out from its holes.
	bareFloor = canvas.Black | 0x29283a
)

// floorColour returns a cell's background colour for its number of jelly layers.
func floorColour(jelly int) canvas.Colour {
	return [...]canvas.Colour{bareFloor, thinJelly, thickJelly}[jelly]
}

// crateColours returns a crate's boards and its frame, which is sturdier with each layer.
func crateColours(layers int) (boards, frame canvas.Colour) {
	switch layers {
	case 1:
		return canvas.Red | 0xd9a866, canvas.Yellow | 0x96632f
	case 2:
		return canvas.Red | 0x96632f, canvas.Yellow | 0x5e3a1a
	}
	return canvas.Red | 0x6b4320, canvas.Silver | 0x8b93a8
}

// Colour returns the colour in which a goal is shown, in a level with these colours.
func Colour(of match3.Tile, colours string) canvas.Colour {
	switch of {
	case match3.Jelly:
		return canvas.BrightBlue | 0x7d8cf5
	case match3.Moss:
		return canvas.Green | 0x4caf50
	case match3.Crate:
		return canvas.Yellow | 0xd9a866
	case match3.Cage, match3.AnySpecial, match3.Rocket, match3.Bomb, match3.Sprinkle:
		return steel
	}
	return gems()[gemIndex(of, colours)].face
}

// paintFloor paints the cells that are no holes, and their jelly.
func (p Painter) paintFloor(picture canvas.Picture, scene Scene) {
	for _, plot := range scene.floor {
		x, y := p.corner(float64(plot.at.Row), float64(plot.at.Col))
		picture.Rect(x-margin, y-1, p.tileW+2*margin, p.tileH+2, bareFloor)
	}
	for _, plot := range scene.floor {
		if plot.jelly > 0 {
			p.paintJelly(picture, plot.at, floorColour(plot.jelly))
		}
	}
	if scene.burst == nil {
		return
	}
	// Jelly that is wiped flares up as its tile clears, and fades as the next one falls in.
	flare := 1 - math.Abs(2*scene.age-1)
	for _, wiped := range scene.burst.wiped {
		cell := match3.Cell{Row: int(wiped.row), Col: int(wiped.col)}
		p.paintJelly(picture, cell, floorColour(scene.jellyAt(cell)).Mix(jellyFlare, flare))
	}
}

func (p Painter) paintJelly(picture canvas.Picture, cell match3.Cell, colour canvas.Colour) {
	x, y := p.corner(float64(cell.Row), float64(cell.Col))
	picture.Rect(x-1, y, p.across, p.tileH+1, colour)
}

func jellyStyle(layers int) canvas.Style {
	return canvas.Style{FG: canvas.White, BG: floorColour(layers), Bold: true}
}

// drawJellyMarks writes the plain screens' sign for jelly beside each tile that lies on some,
// since a tile leaves too little of the ground to tell its shade by.
func (p Painter) drawJellyMarks(c canvas.Canvas, scene Scene) {
	for _, plot := range scene.floor {
		at := p.Centre(plot.at).Sub(image.Pt(p.tileW/2+1, 0))
		underMark := slices.ContainsFunc(scene.Marks, func(mark Mark) bool {
			return mark.At.Row == plot.at.Row && (mark.At.Col == plot.at.Col || mark.At.Col == plot.at.Col-1 && p.across-p.tileW == 1)
		})
		if plot.jelly > 0 && !underMark {
			c.Text(at.X, at.Y, [...]string{"~", "="}[plot.jelly-1], jellyStyle(plot.jelly))
		}
	}
}

// exits returns the cells in which the board's keys would be collected if they fell straight down.
func (s Scene) exits() (cells []match3.Cell) {
	size := s.Board.Size()
	for col := range size {
		foot, hasKey := match3.Cell{}, false
		for row := range size {
			cell := match3.Cell{Row: row, Col: col}
			if tile := s.Board.At(cell); tile != match3.Hole {
				foot, hasKey = cell, hasKey || tile == match3.Key
			}
		}
		if hasKey {
			cells = append(cells, foot)
		}
	}
	return cells
}

// drawExits puts an arrow under each column that has a key, where that must get to.
func (p Painter) drawExits(c canvas.Canvas, scene Scene) {
	for _, exit := range scene.exits() {
		at := p.Centre(exit)
		at.Y++
		if c.HasPictures() {
			_, top := p.corner(float64(exit.Row), 0)
			at.Y = (top + p.tileH + 1) / 2
		}
		c.Text(at.X, at.Y, "▼", canvas.Style{FG: shadow, BG: artColour('i'), Bold: true})
	}
}

// terrainSprite draws a crate, moss or an empty cage at the size of a tile.
func (p Painter) terrainSprite(of match3.Tile, layers int) canvas.Picture {
	picture := canvas.NewPicture(p.tileW, p.tileH)
	boards, frame := crateColours(layers)
	for y := range picture.H {
		for x := range picture.W {
			side, end := x == 0 || x == picture.W-1, y == 0 || y == picture.H-1
			switch {
			case of == match3.Moss:
				picture.Set(x, y, mossColour.Mix([...]canvas.Colour{shadow, canvas.White, mossColour}[(x*x+2*y+x*y)%3], 0.22))
			case of == match3.Crate && (side || end && (picture.H > 4 || y == 0)):
				picture.Set(x, y, frame)
			case of == match3.Crate:
				picture.Set(x, y, boards.Mix(shadow, 0.12*float64(y%2)))
			case y == 0, (x-picture.W/2)%2 != 0: // the bars leave the middle free for the letter
				picture.Set(x, y, iron)
			}
		}
	}
	return picture
}

func mossStyle() canvas.Style { return canvas.Style{FG: canvas.BrightGreen | 0xb9f0a8, BG: mossColour} }

func crateStyle(layers int, depth canvas.Depth) canvas.Style {
	boards, _ := crateColours(layers)
	if layers == 1 && depth == canvas.Full {
		return canvas.Style{FG: shadow, BG: boards}
	}
	return canvas.Style{FG: canvas.White, BG: boards, Bold: true}
}

// label returns the text on a piece's picture, and its style.
func (p Painter) label(piece piece, depth canvas.Depth) (string, canvas.Style) {
	switch piece.tile {
	case match3.Moss:
		return "m", mossStyle()
	case match3.Crate:
		return [...]string{"x", "x x", "xxx"}[piece.layers-1], crateStyle(piece.layers, depth)
	}
	if piece.tile == match3.Key {
		return "", p.gem(piece.tile).letterStyle(depth) // a letter would cover its shape
	}
	return piece.tile.String(), p.gem(piece.tile).letterStyle(depth)
}

// lettering returns the three characters that stand for a piece where there are no pictures.
func (p Painter) lettering(piece piece, depth canvas.Depth) (string, canvas.Style) {
	text, style := p.label(piece, depth)
	switch {
	case piece.tile == match3.Moss:
		return strings.Repeat(text, 3), style
	case piece.tile == match3.Key:
		return "key", style
	case piece.tile == match3.Crate && piece.layers == 1:
		return " x ", style
	case piece.tile == match3.Crate:
		return text, style
	}
	// Without colour, two tones make runs easier to spot.
	style.Reverse = depth == canvas.Mono && gemIndex(piece.tile, p.colours)%2 == 1
	if piece.caged {
		return "┃" + text + "┃", style
	}
	brackets := p.gem(piece.tile).brackets
	return brackets[:1] + text + brackets[1:], style
}
