package match3

import (
	"math/bits"
	"strings"

	"tmge/games"
)

// reference is a second engine, written cell by cell from the rules. It is the oracle for
// the bitboard engine and the baseline for its speed, so it is kept efficient: fixed arrays,
// no allocation, and a swap is tested only along the lines through its two cells.
type reference struct {
	grid     [maxSize][maxSize]Tile
	size     int
	colours  string
	specials bool
	// terrain is nil on a plain square.
	terrain *referenceTerrain
}

type marks [maxSize][maxSize]bool

func referenceOf(board Board, specials bool) *reference {
	r := &reference{size: board.size, colours: board.colours, specials: specials}
	for row, line := range board.Rows() {
		for col := range line {
			r.grid[row][col] = Tile(line[col])
		}
	}
	if len(board.Goals()) > 0 {
		r.terrain = referenceTerrainOf(board)
	}
	return r
}

func (r *reference) board() Board {
	if r.terrain != nil {
		return r.puzzleBoard()
	}
	rows := make([]string, r.size)
	for row := range rows {
		rows[row] = string(r.bytes(row))
	}
	return boardOf(r.colours, rows...)
}

func (r *reference) bytes(row int) []byte {
	line := make([]byte, r.size)
	for col := range line {
		line[col] = byte(r.grid[row][col])
	}
	return line
}

func isSpecial(tile Tile) bool { return tile <= Sprinkle && tile != 0 }

func isColour(tile Tile) bool { return tile >= 'A' && tile <= 'Z' }

func (r *reference) at(c Cell) Tile { return r.grid[c.Row][c.Col] }

func (r *reference) exchange(a, b Cell) {
	r.grid[a.Row][a.Col], r.grid[b.Row][b.Col] = r.at(b), r.at(a)
}

func (r *reference) inRun(c Cell) bool {
	tile, length := r.at(c), 1
	if !isColour(tile) {
		return false
	}
	for col := c.Col - 1; col >= 0 && r.grid[c.Row][col] == tile; col-- {
		length++
	}
	for col := c.Col + 1; col < r.size && r.grid[c.Row][col] == tile; col++ {
		length++
	}
	if length >= 3 {
		return true
	}
	length = 1
	for row := c.Row - 1; row >= 0 && r.grid[row][c.Col] == tile; row-- {
		length++
	}
	for row := c.Row + 1; row < r.size && r.grid[row][c.Col] == tile; row++ {
		length++
	}
	return length >= 3
}

func (r *reference) isLegal(a, b Cell) bool {
	if r.terrain != nil && (r.fixed(a) || r.fixed(b)) {
		return false
	}
	if isSpecial(r.at(a)) || isSpecial(r.at(b)) {
		return true
	}
	if r.at(a) == r.at(b) {
		return false
	}
	r.exchange(a, b)
	legal := r.inRun(a) || r.inRun(b)
	r.exchange(a, b)
	return legal
}

// legal appends the legal swaps to the right, and then those downward.
func (r *reference) legal(swaps []Swap) []Swap {
	for row := range r.size {
		for col := range r.size - 1 {
			if r.isLegal(Cell{row, col}, Cell{row, col + 1}) {
				swaps = append(swaps, Swap{Cell{row, col}, Right})
			}
		}
	}
	for row := range r.size - 1 {
		for col := range r.size {
			if r.isLegal(Cell{row, col}, Cell{row + 1, col}) {
				swaps = append(swaps, Swap{Cell{row, col}, Down})
			}
		}
	}
	return swaps
}

func (r *reference) deal(random *games.Stream) {
	var buffer [2 * maxSize * maxSize]Swap
	for {
		r.grid = [maxSize][maxSize]Tile{}
		for row := range r.size {
			for col := range r.size {
				for r.grid[row][col] == 0 || r.inRun(Cell{row, col}) {
					r.grid[row][col] = Tile(r.colours[random.IntN(len(r.colours))])
				}
			}
		}
		if len(r.legal(buffer[:0])) > 0 {
			return
		}
	}
}

// play makes a legal swap and returns its points. Unless steps is nil, it appends the steps there.
func (r *reference) play(swap Swap, random *games.Stream, steps *[]Step) (points int) {
	r.exchange(swap.From, swap.To())
	for swapped := []Cell{swap.From, swap.To()}; ; swapped = nil {
		var cleared marks
		var made [maxSize][maxSize]Tile
		blast := swapped != nil && (isSpecial(r.at(swap.From)) || isSpecial(r.at(swap.To())))
		if blast {
			r.detonate(swap, &cleared)
		} else if !r.markRuns(swapped, &cleared, &made) && !r.keyIsHome() {
			return points
		}
		if r.terrain != nil {
			cleared = r.strike(&cleared, blast)
		}
		var step Step
		for row := range r.size {
			for col := range r.size {
				if !cleared[row][col] {
					continue
				}
				points++
				r.grid[row][col] = made[row][col]
				if steps != nil {
					step.Cleared = append(step.Cleared, Cell{row, col})
					if made[row][col] != 0 {
						step.Made = append(step.Made, Made{Cell{row, col}, made[row][col]})
					}
				}
			}
		}
		r.refill(r.fall(), random)
		if steps != nil {
			step.Board = r.board()
			*steps = append(*steps, step)
		}
	}
}

// line is one run.
type line struct {
	first, last Cell
	group       int
}

func (l line) holds(c Cell) bool {
	return c.Row >= l.first.Row && c.Row <= l.last.Row && c.Col >= l.first.Col && c.Col <= l.last.Col
}

func (r *reference) findLines(lines []line) []line {
	for i := range r.size {
		left, top := 0, 0
		for j := 1; j <= r.size; j++ {
			if j == r.size || r.grid[i][j] != r.grid[i][left] {
				if j-left >= 3 && isColour(r.grid[i][left]) {
					lines = append(lines, line{Cell{i, left}, Cell{i, j - 1}, len(lines)})
				}
				left = j
			}
			if j == r.size || r.grid[j][i] != r.grid[top][i] {
				if j-top >= 3 && isColour(r.grid[top][i]) {
					lines = append(lines, line{Cell{top, i}, Cell{j - 1, i}, len(lines)})
				}
				top = j
			}
		}
	}
	return lines
}

// joinLines gives runs that share a tile the same group.
func joinLines(lines []line) {
	for i := range lines {
		for j := range lines {
			a, b := lines[i], lines[j]
			if shared := (Cell{a.first.Row, b.first.Col}); a.group == b.group || !a.holds(shared) || !b.holds(shared) {
				continue
			}
			for k := range lines {
				if lines[k].group == b.group {
					lines[k].group = a.group
				}
			}
		}
	}
}

func (r *reference) markRuns(swapped []Cell, cleared *marks, made *[maxSize][maxSize]Tile) bool {
	var buffer [4 * maxSize]line
	lines := r.findLines(buffer[:0])
	joinLines(lines)
	for group := range lines {
		size, at, atSwap := 0, Cell{Row: -1}, false
		for _, l := range lines {
			for row := l.first.Row; row <= l.last.Row && l.group == group; row++ {
				for col := l.first.Col; col <= l.last.Col; col++ {
					if cleared[row][col] {
						continue
					}
					cleared[row][col] = true
					size++
					if c := (Cell{row, col}); swapped != nil && (c == swapped[0] || c == swapped[1]) {
						at, atSwap = c, true
					} else if !atSwap && !r.caged(c) && (row > at.Row || row == at.Row && col < at.Col) {
						at = c
					}
				}
			}
		}
		switch {
		case !r.specials || size < 4 || at.Row < 0:
		case size == 4:
			made[at.Row][at.Col] = Rocket
		case size <= 6:
			made[at.Row][at.Col] = Bomb
		default:
			made[at.Row][at.Col] = Sprinkle
		}
	}
	return len(lines) > 0
}

// fall returns the number of rows, from the top, that have gaps.
func (r *reference) fall() (rows int) {
	if r.terrain != nil {
		return r.fallPast()
	}
	for col := range r.size {
		to := r.size - 1
		for from := to; from >= 0; from-- {
			if tile := r.grid[from][col]; tile != 0 {
				r.grid[from][col], r.grid[to][col] = 0, tile
				to--
			}
		}
		rows = max(rows, to+1)
	}
	return rows
}

func (r *reference) refill(rows int, random *games.Stream) {
	var draw, colour uint64
	filled := 0
	for row := range rows {
		for col := range r.size {
			if r.grid[row][col] == 0 {
				if filled%16 == 0 {
					draw = random.Uint64()
				}
				filled++
				colour, draw = bits.Mul64(draw, uint64(len(r.colours)))
				r.grid[row][col] = Tile(r.colours[colour])
			}
		}
	}
}

func (r *reference) detonate(swap Swap, cleared *marks) {
	from, to := swap.From, swap.To()
	b := blaster{r, cleared, from.Row == to.Row}
	cleared[from.Row][from.Col], cleared[to.Row][to.Col] = true, true
	switch {
	case r.at(from) == Sprinkle && r.at(to) == Sprinkle:
		b.box(0, 0, r.size, r.size)
	case r.at(from) == Rocket && r.at(to) == Rocket:
		b.rocket(to, true)
		b.rocket(to, false)
	default:
		b.alone(from, r.at(to))
		b.alone(to, r.at(from))
	}
}

type blaster struct {
	*reference
	cleared  *marks
	sideways bool
}

func (b blaster) alone(c Cell, partner Tile) {
	switch tile := b.at(c); {
	case tile == Rocket:
		b.rocket(c, b.sideways)
	case tile == Bomb:
		b.box(c.Row-1, c.Col-1, c.Row+1, c.Col+1)
	case tile == Sprinkle && isSpecial(partner):
		b.every(Rocket)
		b.every(Bomb)
		b.every(Sprinkle)
	case tile == Sprinkle && partner == Key:
		b.every(b.commonest())
	case tile == Sprinkle:
		b.every(partner)
	}
}

func (b blaster) hit(c Cell) {
	if b.cleared[c.Row][c.Col] {
		return
	}
	b.cleared[c.Row][c.Col] = true
	switch b.at(c) {
	case Rocket:
		b.rocket(c, !b.sideways)
	case Bomb:
		b.box(c.Row-1, c.Col-1, c.Row+1, c.Col+1)
	case Sprinkle:
		b.every(b.commonest())
	}
}

func (b blaster) rocket(c Cell, alongRow bool) {
	if alongRow {
		b.box(c.Row, 0, c.Row, b.size)
	} else {
		b.box(0, c.Col, b.size, c.Col)
	}
}

func (b blaster) box(top, left, bottom, right int) {
	for row := max(top, 0); row <= min(bottom, b.size-1); row++ {
		for col := max(left, 0); col <= min(right, b.size-1); col++ {
			b.hit(Cell{row, col})
		}
	}
}

func (b blaster) every(tile Tile) {
	for row := range b.size {
		for col := range b.size {
			if b.grid[row][col] == tile {
				b.hit(Cell{row, col})
			}
		}
	}
}

func (r *reference) commonest() Tile {
	var counts [maxColours]int
	for row := range r.size {
		for _, tile := range r.grid[row][:r.size] {
			if isColour(tile) {
				counts[strings.IndexByte(r.colours, byte(tile))]++
			}
		}
	}
	best := 0
	for colour, count := range counts {
		if count > counts[best] {
			best = colour
		}
	}
	return Tile(r.colours[best])
}
