package match3

// Tile is a colour's capital letter, a special tile, or something else that fills a cell.
type Tile byte

// The special tiles.
const (
	Rocket   Tile = '#'
	Bomb     Tile = '!'
	Sprinkle Tile = '*'
)

// What else a cell can hold in a level with goals.
const (
	// Key is swapped and falls like a tile, and is collected at the foot of its column.
	Key Tile = 'k'
	// Crate and Moss give way to a run beside them or a blast on them. Moss spreads.
	Crate Tile = 'x'
	Moss  Tile = 'm'
	// Hole is no part of the board. Tiles fall past it.
	Hole Tile = '-'
)

// What else a [Goal] can ask for. None of these is ever a cell's tile.
const (
	AnySpecial Tile = '+'
	Jelly      Tile = '~'
	Cage       Tile = '['
)

// String returns the tile's one character.
func (t Tile) String() string { return string(rune(t)) }

// Board is a square of tiles. It is a small value, and two boards compare with ==.
type Board struct {
	tiles   tiles
	size    int
	colours string
	terrain terrain
}

// Size returns the number of rows, which is also the number of columns.
func (b Board) Size() int { return b.size }

// At returns the tile in a cell, or 0 if the cell is off the board.
func (b Board) At(cell Cell) Tile {
	if !b.has(cell) {
		return 0
	}
	at := setOf(cell)
	switch {
	case b.terrain.holes&at != 0:
		return Hole
	case b.terrain.crates[0]&at != 0:
		return Crate
	case b.terrain.moss&at != 0:
		return Moss
	case b.tiles.keys()&at != 0:
		return Key
	case b.tiles.rockets()&at != 0:
		return Rocket
	case b.tiles.bombs()&at != 0:
		return Bomb
	case b.tiles.sprinkles()&at != 0:
		return Sprinkle
	}
	return Tile(b.colours[b.tiles.colourAt(at)])
}

// Rows returns one string a row, from the top, with one character a tile. For jelly, cages
// and layers, see [Board.Spot].
func (b Board) Rows() []string {
	rows := make([]string, b.size)
	for row := range rows {
		var line [maxSize]byte
		for col := range b.size {
			line[col] = byte(b.At(Cell{row, col}))
		}
		rows[row] = string(line[:b.size])
	}
	return rows
}

func (b Board) has(cell Cell) bool {
	return cell.Row >= 0 && cell.Row < b.size && cell.Col >= 0 && cell.Col < b.size
}
