package match3

import (
	"math/bits"

	"tmge/games"
)

// coloursPerDraw is how many gaps one 64-bit draw fills. They use up at most 48 of its bits.
const coloursPerDraw = 16

// engine plays swaps on the boards of one level. It holds no board itself and allocates nothing.
type engine struct {
	area     set
	colours  uint64
	specials bool
}

func newEngine(level Level, specials bool) engine {
	return engine{squareOf(level.Size), uint64(len(level.Colours)), specials}
}

// deal returns a board with no run and at least one legal swap.
func (e *engine) deal(random *games.Stream) tiles {
	for {
		var t tiles
		for empty := e.area; empty != 0; {
			rest := empty & (empty - 1)
			next := t.painted(empty.first(), uint64(random.IntN(int(e.colours))))
			if next.runs(e.area&^rest) == (runs{}) {
				t, empty = next, rest
			}
		}
		if !t.legal(e.area).empty() {
			return t
		}
	}
}

// play makes a legal swap and follows it to its last step. It returns the board at rest and
// the points made. The steps are told to log, unless that is nil.
func (e *engine) play(t tiles, m move, random *games.Stream, log *stepLog) (tiles, int) {
	swapped := m.pair()
	t = t.swapped(swapped)

	var cleared set
	var found runs
	if t.special&swapped != 0 {
		cleared = e.detonate(t, m, log)
	} else {
		found = t.runs(e.area)
		cleared = found.cells()
	}

	points := 0
	for cleared != 0 {
		points += cleared.count()
		t = t.without(cleared)
		var made tiles
		if e.specials && found.large() != 0 {
			made = found.specials(swapped)
			t = t.with(made)
		}
		var gaps set
		t, gaps = t.fallen(e.area, cleared&^made.special)
		t = t.with(e.refill(gaps, random))
		if log != nil {
			log.step(cleared, made, t)
		}
		found, swapped = t.runs(e.area), 0
		cleared = found.cells()
	}
	return t, points
}

// firstStep returns the cells that a legal swap clears before any tile falls.
func (e *engine) firstStep(t tiles, m move) set {
	t = t.swapped(m.pair())
	if t.special&m.pair() != 0 {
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
