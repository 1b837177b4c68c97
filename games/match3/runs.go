package match3

// Sizes of the groups that make special tiles.
const (
	rocketGroup   = 4
	bombGroup     = 5
	sprinkleGroup = 7
)

// runs marks the first cell of every three in a line that have one colour.
type runs struct{ across, down set }

func (t tiles) runs(area set) runs {
	plain := area &^ t.special
	across, down := t.alike(plain, 1)&^lastColumn, t.alike(plain, 8)
	return runs{across & (across >> 1), down & (down >> 8)}
}

func (r runs) cellsAcross() set { return r.across | r.across<<1 | r.across<<2 }
func (r runs) cellsDown() set   { return r.down | r.down<<8 | r.down<<16 }
func (r runs) cells() set       { return r.cellsAcross() | r.cellsDown() }

// large returns at least one cell of each group of four or more, and none of the others.
func (r runs) large() set {
	return r.across&(r.across>>1) | r.down&(r.down>>8) | r.cellsAcross()&r.cellsDown()
}

// group grows a cell to all the runs joined to it by shared tiles. Runs that only touch stay apart.
func (r runs) group(cells set) set {
	for {
		joined := runs{r.across & (cells | cells>>1 | cells>>2), r.down & (cells | cells>>8 | cells>>16)}.cells()
		if joined == cells {
			return cells
		}
		cells = joined
	}
}

// specials returns the special tiles that the runs make. swapped is empty after the first step.
// A group that is all in cages makes none.
func (r runs) specials(swapped, caged set) (made tiles) {
	for large := r.large(); large != 0; {
		group := r.group(large.first())
		large &^= group
		at := group & swapped
		if at == 0 {
			at = (group &^ caged).lowest()
		}
		made.special |= at
		switch size := group.count(); {
		case size >= sprinkleGroup:
			made.high |= at
		case size >= bombGroup:
			made.mid |= at
		case size >= rocketGroup:
			made.low |= at
		}
	}
	return made
}
