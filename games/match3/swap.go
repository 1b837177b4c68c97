package match3

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
)

// Cell is a place on the board. Rows and columns count from 0, from the top left.
type Cell struct{ Row, Col int }

// Direction is the side on which a swap finds its second tile.
type Direction int

const (
	Left Direction = iota
	Right
	Up
	Down
)

// String returns the direction's name in lower case.
func (d Direction) String() string {
	switch d {
	case Left:
		return "left"
	case Right:
		return "right"
	case Up:
		return "up"
	case Down:
		return "down"
	}
	return "nowhere"
}

// ParseDirection reads a direction's name or first letter, in any case.
func ParseDirection(text string) (Direction, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for d := Left; d <= Down; d++ {
		if name := d.String(); text == name || text == name[:1] {
			return d, nil
		}
	}
	return 0, errors.New("the direction is left, right, up or down (l, r, u or d)")
}

// Swap exchanges the tile at From with its neighbour.
type Swap struct {
	From      Cell
	Direction Direction
}

// To returns the neighbour's cell, which may be off the board.
func (s Swap) To() Cell {
	to := s.From
	switch s.Direction {
	case Left:
		to.Col--
	case Right:
		to.Col++
	case Up:
		to.Row--
	case Down:
		to.Row++
	}
	return to
}

// String returns the swap as a move, such as "2 3 left".
func (s Swap) String() string {
	return strconv.Itoa(s.From.Row) + " " + strconv.Itoa(s.From.Col) + " " + s.Direction.String()
}

// storedSwap reads a swap just as [Swap.String] writes it. Replays read nothing else, and
// [ParseSwap] takes longer than the move itself.
func storedSwap(text string) (Swap, bool) {
	if len(text) < len("0 0 up") || text[1] != ' ' || text[3] != ' ' {
		return Swap{}, false
	}
	row, col := int(text[0]-'0'), int(text[2]-'0')
	for _, direction := range [...]Direction{Left, Right, Up, Down} {
		if text[4:] == direction.String() {
			return Swap{Cell{row, col}, direction}, row <= 9 && col <= 9
		}
	}
	return Swap{}, false
}

// ParseSwap reads a row, a column and a direction, apart by spaces or commas, such as
// "2 3 left" or "2,3,L". Whether the cell is on the board is for the game to say.
func ParseSwap(text string) (Swap, error) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(fields) != 3 {
		return Swap{}, errors.New("a swap is a row, a column and a direction, such as 2 3 left")
	}
	row, rowErr := strconv.ParseUint(fields[0], 10, 16)
	col, colErr := strconv.ParseUint(fields[1], 10, 16)
	if rowErr != nil || colErr != nil {
		return Swap{}, errors.New("the row and the column are numbers on the board's edge, as in 2 3 left")
	}
	direction, err := ParseDirection(fields[2])
	if err != nil {
		return Swap{}, err
	}
	return Swap{Cell{int(row), int(col)}, direction}, nil
}
