package match3

import (
	"math/bits"

	"tmge/games"
)

// coloursPerDraw is how many gaps one 64-bit draw fills. They use up at most 48 of its bits.
const coloursPerDraw = 16

// maxDeals is how often a board is dealt before the level is given up.
const maxDeals = 1000

// engine plays swaps in one level, and allocates nothing. The tiles are passed in and out,
// which keeps them in registers. The terrain is the engine's own and wears down as it plays,
// so a swap is tried out on a copy of the engine.
type engine struct {
	// board is every cell that is no hole, and area those of them that hold tiles.
	board, area set
	colours     uint64
	specials    bool
	// stepBonus is how much more a cell is worth in each step of a cascade than in the one before.
	stepBonus int
	// puzzle is true if the level has goals and terrain. A plain square skips all that.
	puzzle bool
	// exits has the lowest cell of each column, where keys are collected.
	exits   set
	terrain terrain
}

func newEngine(b Board, specials bool) engine {
	board := squareOf(b.size) &^ b.terrain.holes
	return engine{
		board: board, area: board &^ b.terrain.blocks(), exits: board &^ board.above(),
		colours: uint64(len(b.colours)), specials: specials,
		puzzle: b.terrain != terrain{}, terrain: b.terrain,
	}
}

// deal fills the empty cells so that the board has no run and at least one legal swap.
// If it cannot, it returns false.
func (e *engine) deal(kept tiles, empty set, random *games.Stream) (tiles, bool) {
	for range maxDeals {
		if t, filled := e.fill(kept, empty, random); filled && !e.legal(t).empty() {
			return t, true
		}
	}
	return kept, false
}

// fill gives each empty cell a colour that completes no run. It fails at a cell that has none.
func (e *engine) fill(t tiles, empty set, random *games.Stream) (tiles, bool) {
	for refused := 0; empty != 0; {
		rest, colour := empty&(empty-1), random.IntN(int(e.colours))
		if next := t.painted(empty.first(), uint64(colour)); next.runs(e.area&^rest) == (runs{}) {
			t, empty, refused = next, rest, 0
		} else {
			refused |= 1 << colour
		}
		if refused == 1<<e.colours-1 {
			return t, false
		}
	}
	return t, true
}

// redeal deals the plain tiles that are not caged again. If it cannot, the board stays as it is.
func (e *engine) redeal(t tiles, random *games.Stream) (tiles, bool) {
	plain := e.loose() &^ t.special
	if dealt, ok := e.deal(t.without(plain), plain, random); ok {
		return dealt, true
	}
	return t, false
}

// play makes a legal swap and follows it to its last step. It returns the board at rest and
// the points made. The steps are told to log, unless that is nil.
func (e *engine) play(t tiles, m move, random *games.Stream, log *stepLog) (tiles, int) {
	swapped := m.pair()
	t = t.swapped(swapped)
	if t.explosives()&swapped != 0 {
		return e.cascade(t, e.detonate(t, m, log), runs{}, 0, random, log)
	}
	found := t.runs(e.area)
	return e.cascade(t, found.cells(), found, swapped, random, log)
}

// cascade plays steps until the board is at rest. The first hits the given cells, which are
// those of a blast or of the runs found.
func (e *engine) cascade(t tiles, hit set, found runs, swapped set, random *games.Stream, log *stepLog) (tiles, int) {
	points := 0
	for worth := 1; hit != 0; worth += e.stepBonus {
		var made tiles
		if e.specials && found.large() != 0 {
			made = found.specials(swapped, e.terrain.cages)
		}
		cleared, gaps := hit, set(0)
		if e.puzzle {
			t, cleared, gaps = e.strikeAndFall(t, hit, found.cells(), made)
		} else {
			t, gaps = t.without(cleared).with(made).fallen(e.area, cleared&^made.special)
		}
		points += worth * cleared.count()
		t = t.with(e.refill(gaps, random))
		if log != nil {
			log.step(cleared, made, t, &e.terrain, worth)
		}
		found, swapped = t.runs(e.area), 0
		hit = found.cells() | t.keys()&e.exits
	}
	return t, points
}

// firstStep returns the cells that a swap hits before any tile falls, and none if it makes
// no run and moves no special tile.
func (e *engine) firstStep(t tiles, m move) set {
	t = t.swapped(m.pair())
	if t.explosives()&m.pair() != 0 {
		return e.detonate(t, m, nil)
	}
	return t.runs(e.area).cells()
}

// refill returns random tiles for the gaps, in reading order. It reads a draw as a fraction
// and takes that fraction's digits, in the base of the number of colours.
func (e *engine) refill(gaps set, random *games.Stream) (fresh tiles) {
	for gaps != 0 {
		draw := random.Uint64()
		for n := 0; n < coloursPerDraw && gaps != 0; n++ {
			var colour uint64
			colour, draw = bits.Mul64(draw, e.colours)
			fresh = fresh.painted(gaps.first(), colour)
			gaps &= gaps - 1
		}
	}
	return fresh
}
