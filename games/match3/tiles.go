package match3

// tiles holds a board as four bit planes, so that one operation looks at all 64 cells.
//
// A plain tile's colour number is spelled in binary by low, mid and high. A special tile
// is in special and in exactly one other plane: low for a rocket, mid for a bomb, high
// for a sprinkle. A key is in special alone. Cells without a tile are in no plane.
//
// Four fields is the most that the compiler keeps in registers.
type tiles struct{ low, mid, high, special set }

func (t tiles) rockets() set    { return t.special & t.low }
func (t tiles) bombs() set      { return t.special & t.mid }
func (t tiles) sprinkles() set  { return t.special & t.high }
func (t tiles) explosives() set { return t.special & (t.low | t.mid | t.high) }
func (t tiles) keys() set       { return t.special &^ (t.low | t.mid | t.high) }

// colourAt returns the colour number of the plain tile in one cell.
func (t tiles) colourAt(cell set) uint64 {
	i := cell.index() & 63
	return uint64(t.low>>i&1 | t.mid>>i&1<<1 | t.high>>i&1<<2)
}

// coloured returns those of the given cells that hold a plain tile of this colour.
func (t tiles) coloured(cells set, colour uint64) set {
	want := tiles{}.painted(cells, colour)
	return cells &^ (t.special | (t.low ^ want.low) | (t.mid ^ want.mid) | (t.high ^ want.high))
}

// painted puts a colour in empty cells.
func (t tiles) painted(cells set, colour uint64) tiles {
	t.low |= cells.when(colour & 1)
	t.mid |= cells.when(colour >> 1 & 1)
	t.high |= cells.when(colour >> 2)
	return t
}

// without empties cells.
func (t tiles) without(cells set) tiles {
	return tiles{t.low &^ cells, t.mid &^ cells, t.high &^ cells, t.special &^ cells}
}

// with adds tiles whose cells are empty in t.
func (t tiles) with(more tiles) tiles {
	return tiles{t.low | more.low, t.mid | more.mid, t.high | more.high, t.special | more.special}
}

// swapped exchanges the tiles in a pair of cells.
func (t tiles) swapped(pair set) tiles {
	return tiles{exchange(t.low, pair), exchange(t.mid, pair), exchange(t.high, pair), exchange(t.special, pair)}
}

func exchange(plane, pair set) set {
	held := plane & pair
	if held == 0 {
		held = pair
	}
	if held != pair {
		plane ^= pair
	}
	return plane
}

// alike returns the cells whose tile has the colour of the tile offset bits further on.
// Both must be among the plain cells. The caller rules out pairs that wrap round an edge.
func (t tiles) alike(plain set, offset uint) set {
	differ := (t.low ^ t.low>>offset) | (t.mid ^ t.mid>>offset) | (t.high ^ t.high>>offset)
	return plain & (plain >> offset) &^ differ
}

// fallen drops the tiles into the empty cells below them, and returns the gaps left on top.
//
// Each tile falls by the number of empty cells below it. That number is taken one binary digit
// at a time, for all tiles at once, so three rounds settle any board without a branch.
func (t tiles) fallen(area, empty set) (tiles, set) {
	filled, below := area&^empty, empty>>8

	odd := oddBelow(below)
	t, filled, below = t.dropped(odd, 8), drop(filled, odd, 8), below&^odd
	odd = oddBelow(below)
	t, filled, below = t.dropped(odd, 16), drop(filled, odd, 16), below&^odd
	odd = oddBelow(below)
	t, filled = t.dropped(odd, 32), drop(filled, odd, 32)

	return t, area &^ filled
}

// fallenPast is fallen for a board on which only the loose cells take part. Of those, the
// ones in filled hold tiles.
//
// The tiles first fall to the floor as if nothing stood in the way. The loose cells, had they
// fallen so too, would have moved in three rounds; undoing those lifts each tile into place.
func (t tiles) fallenPast(loose, filled set) (tiles, set) {
	const everywhere = ^set(0)
	fixed := t.without(loose)
	t, gaps := t.without(^loose).fallen(everywhere, ^(loose & filled))

	below := ^loose >> 8
	odd := oddBelow(below)
	by1, cells, below := loose&odd<<8, drop(loose, odd, 8), below&^odd
	odd = oddBelow(below)
	by2, cells, below := cells&odd<<16, drop(cells, odd, 16), below&^odd
	by4 := cells & oddBelow(below) << 32

	lift := func(plane set) set { return raise(raise(raise(plane, by4, 32), by2, 16), by1, 8) }
	return fixed.with(tiles{lift(t.low), lift(t.mid), lift(t.high), lift(t.special)}), loose &^ lift(^gaps)
}

func raise(plane, cells set, by uint) set { return plane&^cells | (plane&cells)>>by }

// oddBelow returns the cells that have an odd number of s's cells at or below them.
func oddBelow(s set) set {
	s ^= s >> 8
	s ^= s >> 16
	return s ^ s>>32
}

func (t tiles) dropped(cells set, by uint) tiles {
	return tiles{drop(t.low, cells, by), drop(t.mid, cells, by), drop(t.high, cells, by), drop(t.special, cells, by)}
}

func drop(plane, cells set, by uint) set { return plane&^cells | (plane&cells)<<by }
