package board

import (
	"fmt"
	"math"
	"unicode/utf8"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/match3"
)

// Painter draws the scenes of one level at one size.
type Painter struct {
	Layout
	colours string
	sprites map[spriteKey]canvas.Picture
}

// spriteKey is the key of the cache of sprites.
type spriteKey struct {
	tile   match3.Tile
	layers int
	caged  bool
}

// For returns a painter for a layout and a level's colours. If both are unchanged, that is p with its cached sprites.
func (p Painter) For(layout Layout, colours string) Painter {
	if p.Layout == layout && p.colours == colours {
		return p
	}
	return Painter{layout, colours, map[spriteKey]canvas.Picture{}}
}

func (p Painter) gem(tile match3.Tile) gem { return gems()[gemIndex(tile, p.colours)] }

func (p Painter) picture(of piece) canvas.Picture {
	tile, key := of.tile, spriteKey{of.tile, of.layers, of.caged}
	picture, cut := p.sprites[key]
	switch {
	case cut:
		return picture
	case tile == match3.Crate || tile == match3.Moss || tile == match3.Cage:
		picture = p.terrainSprite(tile, of.layers)
	case of.caged: // the colour fills the cage, since the bars hide the shape
		picture = canvas.NewPicture(p.tileW, p.tileH)
		picture.Rect(0, 0, p.tileW, p.tileH, p.gem(tile).face)
		picture.Paste(0, 0, p.terrainSprite(match3.Cage, 0))
	default:
		picture = sprite(p.sheet, gemIndex(tile, p.colours))
	}
	p.sprites[key] = picture
	return picture
}

// Draw draws a scene with its corner at that of c.
func (p Painter) Draw(c canvas.Canvas, scene Scene) {
	c = c.Sub(0, 0, p.W, p.H)
	if c.HasPictures() {
		p.drawPictures(c, scene)
	} else {
		p.drawLetters(c, scene)
	}
	if scene.floor != nil {
		p.drawExits(c, scene)
	}
	for _, mark := range scene.Marks {
		if mark.sign != "" {
			at := p.Centre(mark.At).Add(p.Centre(mark.to)).Div(2)
			c.Text(at.X, at.Y, mark.sign, canvas.Style{FG: shadow, BG: mark.Kind.colour(), Bold: true})
		}
	}
	if scene.burst != nil && len(scene.burst.cleared) > 0 {
		p.drawPoints(c, scene)
	}
}

// DrawSamples draws rows of tiles in the middle of c, as large as they fit.
func DrawSamples(c canvas.Canvas, colours string, rows ...[]match3.Tile) {
	var scene Scene
	for row, tiles := range rows {
		for col, tile := range tiles {
			scene.add(match3.Cell{Row: row, Col: col}, match3.Spot{Tile: tile}, false)
		}
	}
	p := Painter{}.For(fit(c, len(rows[0]), len(rows)), colours)
	p.Draw(p.In(c), scene)
}

// DrawSpots is [DrawSamples] for one row of cells with their jelly, cages and layers.
func DrawSpots(c canvas.Canvas, colours string, spots ...match3.Spot) {
	scene := Scene{floor: []floorCell{}}
	for col, spot := range spots {
		scene.add(match3.Cell{Col: col}, spot, true)
	}
	p := Painter{}.For(fit(c, len(spots), 1), colours)
	p.Draw(p.In(c), scene)
}

func (k MarkKind) colour() canvas.Colour {
	return [...]canvas.Colour{
		Cursor:    canvas.White,
		Picked:    canvas.White,
		Suggested: canvas.BrightGreen | 0x7dffb0,
		Wrong:     canvas.BrightRed | 0xff5d5d,
	}[k]
}

func (p Painter) drawPictures(c canvas.Canvas, scene Scene) {
	picture := c.Scratch()
	if scene.floor == nil {
		picture = stage.Backdrop(c)
	}
	if scene.Multiplier > 0 {
		p.paintMultiplier(picture, scene)
	}
	p.paintFloor(picture, scene)
	for _, mark := range scene.Marks {
		p.paintMark(picture, mark, scene.jellyAt(mark.At))
	}
	for piece := range scene.inOrder {
		x, y := p.corner(piece.row, piece.col)
		picture.Paste(x, y, dissolved(p.picture(piece), piece.gone))
	}
	if scene.burst != nil {
		p.paintBurst(picture, scene.burst, scene.age)
	}
	c.Picture(0, 0, picture)
	p.drawJellyMarks(c, scene)

	for piece := range scene.inOrder {
		if piece.gone == 0 && !scene.hides(piece) {
			text, style := p.label(piece, c.Depth)
			at := p.centre(piece.row, piece.col)
			c.Text(at.X-utf8.RuneCountInString(text)/2, at.Y, text, style)
		}
	}
}

// paintMark blackens the ground behind a tile, and draws a ring or its corners in the gaps around it.
func (p Painter) paintMark(picture canvas.Picture, mark Mark, jelly int) {
	left, top := p.corner(float64(mark.At.Row), float64(mark.At.Col))
	colour, w, h := mark.Kind.colour(), p.tileW+2, p.tileH+2
	ground := canvas.Black
	picture.Rect(left-1, top-1, w, h, colour)
	if mark.Kind == Cursor {
		const arm = 2
		picture.Rect(left-1+arm, top-1, w-2*arm, h, ground)
		picture.Rect(left-1, top-1+arm, w, h-2*arm, ground)
	}
	if jelly > 0 {
		ground = floorColour(jelly)
	}
	picture.Rect(left, top, w-2, h-2, ground)
}

// dissolved returns a tile that flashes white and shrinks to nothing.
func dissolved(whole canvas.Picture, gone float64) canvas.Picture {
	if gone == 0 {
		return whole
	}
	lit, left := whole.Tinted(canvas.White, 0.45+gone), canvas.NewPicture(whole.W, whole.H)
	for y := range lit.H {
		for x := range lit.W {
			if math.Hypot(float64(x-lit.W/2)/float64(lit.W), float64(y-lit.H/2)/float64(lit.H)) < 1-gone {
				left.Set(x, y, lit.At(x, y))
			}
		}
	}
	return left
}

// drawPoints floats a step's points up from the middle of what it cleared.
func (p Painter) drawPoints(c canvas.Canvas, scene Scene) {
	b := scene.burst
	middle := b.cleared[len(b.cleared)/2]
	at, label := p.centre(middle.row-0.6*scene.age, middle.col), fmt.Sprintf(" +%d ", b.step.Points)
	style := canvas.Style{FG: shadow, BG: canvas.White, Bold: true, Reverse: c.Depth == canvas.Mono}
	end := c.Text(at.X-len(label)/2, max(at.Y, 0), label, style)
	if scene.Multiplier > 1 {
		style.BG = MultiplierColour(scene.Multiplier)
		c.Text(end, max(at.Y, 0), fmt.Sprintf(" x%d ", scene.Multiplier), style)
	}
}
