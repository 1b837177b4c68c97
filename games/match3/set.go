package match3

import "math/bits"

// set is a set of cells: bit 8*row+col stands for a cell, whatever the board's size.
// So s<<1 is s moved one column right, and s<<8 is s moved one row down.
type set uint64

const (
	firstRow    set = 0xff
	lastRow         = firstRow << 56
	firstColumn set = 0x0101010101010101
	lastColumn      = firstColumn << 7
)

func setOf(cell Cell) set { return 1 << (8*cell.Row + cell.Col) }

// squareOf returns the cells of a board of this size.
func squareOf(size int) set { return firstColumn >> (64 - 8*size) * (1<<size - 1) }

func (s set) count() int { return bits.OnesCount64(uint64(s)) }

// first keeps only the first cell in reading order.
func (s set) first() set { return s & -s }

// index returns the bit number of the first cell.
func (s set) index() int { return bits.TrailingZeros64(uint64(s)) }

// cell returns the first cell.
func (s set) cell() Cell { return Cell{s.index() / 8, s.index() % 8} }

// cells lists the cells in reading order.
func (s set) cells() []Cell {
	cells := make([]Cell, 0, s.count())
	for ; s != 0; s &= s - 1 {
		cells = append(cells, s.cell())
	}
	return cells
}

// nth keeps only the nth cell in reading order, counting from 0.
func (s set) nth(n int) set {
	for range n {
		s &= s - 1
	}
	return s.first()
}

// lowest keeps only the leftmost cell of the lowest row.
func (s set) lowest() set {
	rowStart := (bits.Len64(uint64(s)) - 1) & 56
	return (s & (firstRow << rowStart)).first()
}

// row returns the whole row of the first cell.
func (s set) row() set { return firstRow << (s.index() & 56) }

// column returns the whole column of the first cell.
func (s set) column() set { return firstColumn << (s.index() & 7) }

// around returns the cells and their eight neighbours.
func (s set) around() set {
	s |= s<<1&^firstColumn | s>>1&^lastColumn
	return s | s<<8 | s>>8
}

// beside returns the cells that share a side with any of these.
func (s set) beside() set { return s<<1&^firstColumn | s>>1&^lastColumn | s<<8 | s>>8 }

// above returns the cells that have any of these further down their column.
func (s set) above() set {
	s = s>>8 | s>>16
	s |= s >> 16
	return s | s>>32
}

// below returns the cells that have any of these further up their column.
func (s set) below() set {
	s = s<<8 | s<<16
	s |= s << 16
	return s | s<<32
}

// when returns the set if bit is 1 and nothing if it is 0, without a branch.
func (s set) when(bit uint64) set { return s & -set(bit) }
