package match3

import (
	"errors"
	"strings"
)

// Spot is all that one cell holds.
type Spot struct {
	// Tile is a colour, a special tile, [Key], [Crate], [Moss] or [Hole].
	Tile Tile
	// Layers counts a crate's layers, and Jelly those of the jelly under the cell.
	Layers, Jelly int
	// Caged is true if the tile neither swaps nor falls.
	Caged bool
}

// anyTile stands in a level's file for a colour that is left to the deal.
const anyTile Tile = '.'

// deepJelly stands for two layers, as [Jelly] does for one.
const deepJelly = '='

// Spot returns what is in a cell, or the zero value if the cell is off the board.
func (b Board) Spot(cell Cell) Spot {
	if !b.has(cell) {
		return Spot{}
	}
	at, land := setOf(cell), &b.terrain
	return Spot{
		Tile:   b.At(cell),
		Layers: (land.crates[0] & at).count() + (land.crates[1] & at).count() + (land.crates[2] & at).count(),
		Jelly:  (land.jelly[0] & at).count() + (land.jelly[1] & at).count(),
		Caged:  land.cages&at != 0,
	}
}

// String writes the spot as a level's file does: "P", "[P]" in a cage, "xx" for a crate of
// two layers, and any of them followed by "~" on one layer of jelly or "=" on two.
func (s Spot) String() string {
	text := strings.Repeat(s.Tile.String(), max(s.Layers, 1))
	if s.Caged {
		text = "[" + text + "]"
	}
	switch {
	case s.Jelly == 1:
		text += Jelly.String()
	case s.Jelly > 1:
		text += string(deepJelly)
	}
	return text
}

// parseSpot is the reverse of [Spot.String]. The tile may be left out over jelly or in a cage.
func parseSpot(text, colours string) (spot Spot, err error) {
	if rest, found := strings.CutSuffix(text, Jelly.String()); found {
		text, spot.Jelly = rest, 1
	} else if rest, found := strings.CutSuffix(text, string(deepJelly)); found {
		text, spot.Jelly = rest, 2
	}
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text, spot.Caged = text[1:len(text)-1], true
	}
	if text == "" {
		text = anyTile.String()
	}
	spot.Tile = Tile(text[0])
	plain := spot.Tile == anyTile || strings.Contains(colours, text[:1])
	switch {
	case text == "x" || text == "xx" || text == "xxx":
		spot.Layers = len(text)
	case len(text) > 1 || !plain && !strings.Contains("#!*km-", text):
		return spot, errors.New("is none of . " + colours + " # ! * k x xx xxx m - [ ] ~ =")
	}
	switch {
	case spot.Caged && !plain:
		return spot, errors.New("puts something other than a colour in a cage")
	case spot.Tile == Hole && spot.Jelly > 0:
		return spot, errors.New("puts jelly under a hole")
	}
	return spot, nil
}

// put fills an empty cell.
func (b *Board) put(cell Cell, spot Spot) {
	at, land := setOf(cell), &b.terrain
	for layer := range spot.Jelly {
		land.jelly[layer] |= at
	}
	for layer := range spot.Layers {
		land.crates[layer] |= at
	}
	if spot.Caged {
		land.cages |= at
	}
	switch spot.Tile {
	case anyTile, Crate:
	case Hole:
		land.holes |= at
	case Moss:
		land.moss |= at
	case Key:
		b.tiles.special |= at
	case Rocket:
		b.tiles = b.tiles.with(tiles{low: at, special: at})
	case Bomb:
		b.tiles = b.tiles.with(tiles{mid: at, special: at})
	case Sprinkle:
		b.tiles = b.tiles.with(tiles{high: at, special: at})
	default:
		b.tiles = b.tiles.painted(at, uint64(strings.IndexByte(b.colours, byte(spot.Tile))))
	}
}
