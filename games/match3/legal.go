package match3

// move is a swap as the engine takes it: two sets of one cell.
type move struct{ from, to set }

func moveOf(s Swap) move { return move{setOf(s.From), setOf(s.To())} }

func (m move) pair() set { return m.from | m.to }

func (m move) sideways() bool { return m.pair()&(m.pair()>>1) != 0 }

func (m move) swap() Swap {
	direction := Down
	switch m.to {
	case m.from >> 1:
		direction = Left
	case m.from << 1:
		direction = Right
	case m.from >> 8:
		direction = Up
	}
	return Swap{m.from.cell(), direction}
}

// swaps is a set of swaps, each marked at its left or upper cell.
type swaps struct{ right, down set }

func (s swaps) count() int { return s.right.count() + s.down.count() }

func (s swaps) empty() bool { return s.right|s.down == 0 }

// pop returns one swap and the rest. Those to the right come before those downward.
func (s swaps) pop() (move, swaps) {
	if from := s.right.first(); from != 0 {
		return move{from, from << 1}, swaps{s.right &^ from, s.down}
	}
	from := s.down.first()
	return move{from, from << 8}, swaps{0, s.down &^ from}
}

// legal returns the swaps that make a run or move a special tile, on a board without runs.
func (e *engine) legal(t tiles) swaps {
	plain := e.area &^ t.special

	// Each of these holds the cells that have the colour of the cell so named.
	east := t.alike(plain, 1) &^ lastColumn
	south := t.alike(plain, 8)
	twoEast := t.alike(plain, 2) &^ (lastColumn | lastColumn>>1)
	twoSouth := t.alike(plain, 16)
	southEast := t.alike(plain, 9) &^ lastColumn
	southWest := t.alike(plain, 7) &^ firstColumn
	northWest, northEast := southEast<<9, southWest<<7

	// A tile that moves makes a run with two tiles straight ahead of its new cell, with
	// two on either side of that cell, or with one on each side.
	right := twoEast&(east>>2) | southEast&(south>>9) | northEast&(south<<15) | southEast&northEast
	left := (twoEast<<2)&(east<<3) | southWest&(south>>7) | northWest&(south<<17) | southWest&northWest
	down := twoSouth&(south>>16) | southEast&(east>>9) | southWest&(east>>6) | southEast&southWest
	up := (twoSouth<<16)&(south<<24) | northEast&(east<<7) | northWest&(east<<10) | northEast&northWest

	explosives, loose := t.explosives(), e.loose()
	return swaps{
		right: (right | explosives | (left|explosives)>>1) & loose & (loose >> 1) &^ lastColumn,
		down:  (down | explosives | (up|explosives)>>8) & loose & (loose >> 8),
	}
}

// distinct lists the legal swaps in reading order, right before down. Swapping from the
// other cell does the same, except with two rockets, which are listed both ways.
func (e *engine) distinct(t tiles) []move {
	legal := e.legal(t)
	moves := make([]move, 0, legal.count())
	add := func(m move) {
		moves = append(moves, m)
		if t.rockets()&m.pair() == m.pair() {
			moves = append(moves, move{m.to, m.from})
		}
	}
	for cells := legal.right | legal.down; cells != 0; cells &= cells - 1 {
		from := cells.first()
		if legal.right&from != 0 {
			add(move{from, from << 1})
		}
		if legal.down&from != 0 {
			add(move{from, from << 8})
		}
	}
	return moves
}
