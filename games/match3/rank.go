package match3

import (
	"cmp"
	"math/bits"
	"slices"

	"tmge/games"
)

// Budget says how [View.Rank] searches.
type Budget struct {
	// Playouts is about how many times the rest of the level is played, over all the swaps.
	// With 0, swaps are ranked by their first step alone.
	Playouts int
	// Swaps, unless 0, cuts each playout short after so many swaps.
	Swaps int
	// SwapMillis is the time that each swap is taken to cost in a timed level.
	SwapMillis int64
	// Only, unless empty, names the swaps to rank. They share the playouts evenly, so their
	// values compare without bias. Those that are not legal are left out.
	Only []Swap
}

// Choice is a legal swap and what it is worth.
type Choice struct {
	Swap Swap
	// Value is the mean level score of the swap's playouts, with a point for each second
	// carried over. Without playouts it is the number of cells in the first step.
	//
	// A level with goals is not played for its score. There a playout is worth 70 and 3 for
	// each spare move if it clears the level, and otherwise up to 40, by how near it came.
	// A first step is worth what it does for the goals, where clearing one tile for a colour goal is 1.
	//
	// In Blitz a playout is worth the points a swap over the next four, counting 10 for each special
	// tile then left. Neither this nor Points has the multiplier in it, which is the same for every swap.
	Value float64
	// ClearRate is the share of those playouts that cleared the level, Swaps the mean number of
	// swaps in them, and Points the mean points of this swap with its cascade. All are 0 without playouts.
	ClearRate, Swaps, Points float64
}

// Rank lists the legal swaps, best first, each from one side unless the side matters.
// The tiles to come are guessed from random, which a budget of no playouts does not use.
//
// The search drops the worse half of the swaps after each round of playouts. So the first
// few values are the most exact, and the later ones are not always in order.
func (v View) Rank(random *games.Stream, budget Budget) []Choice {
	if budget.Playouts <= 0 {
		return v.rankByFirstStep(budget.Only)
	}
	search, field := newSearch(&v, budget), v.candidates(budget.Only)
	rounds := 1
	if len(budget.Only) == 0 && len(field) > 1 {
		rounds = bits.Len(uint(len(field) - 1))
	}
	for alive := field; len(alive) > 0; alive = alive[:(len(alive)+1)/2] {
		for range max(budget.Playouts/(rounds*len(alive)), 1) {
			// Every swap gets the same random refills, so that only the swap differs.
			luck := games.Setup{Seed: int64(random.Uint64())}.Stream(0)
			for i := range alive {
				alive[i].add(search.playout(alive[i].move, luck))
			}
		}
		sortBestFirst(alive)
		if len(budget.Only) > 0 || len(alive) <= 2 {
			break
		}
	}
	return choices(field)
}

func (v *View) rankByFirstStep(only []Swap) []Choice {
	engine, field := v.engine(), v.candidates(only)
	for i := range field {
		if t, m := v.Board.tiles, field[i].move; engine.puzzle {
			field[i].add(sample{worth: 100 * (engine.work(t, engine.area) - engine.workAfter(t, m)) / tileWork})
		} else {
			field[i].add(sample{worth: 100 * engine.firstStep(t, m).count()})
		}
	}
	sortBestFirst(field)
	return choices(field)
}

// candidate is a swap with the scores sampled for it.
type candidate struct {
	move    move
	total   sample
	samples int
}

func (c *candidate) add(s sample) {
	c.total = sample{c.total.worth + s.worth, c.total.clears + s.clears, c.total.swaps + s.swaps, c.total.opening + s.opening}
	c.samples++
}

func (v *View) candidates(only []Swap) []candidate {
	var moves []move
	if len(only) == 0 {
		moves = v.swaps()
	}
	for _, swap := range only {
		if v.checkSwap(swap) == nil {
			moves = append(moves, moveOf(swap))
		}
	}
	field := make([]candidate, len(moves))
	for i, m := range moves {
		field[i].move = m
	}
	return field
}

// sortBestFirst sorts candidates that have equally many samples.
func sortBestFirst(field []candidate) {
	slices.SortStableFunc(field, func(a, b candidate) int { return cmp.Compare(b.total.worth, a.total.worth) })
}

func choices(field []candidate) []Choice {
	list := make([]Choice, len(field))
	for i, c := range field {
		mean := func(sum int) float64 { return float64(sum) / float64(c.samples) }
		list[i] = Choice{c.move.swap(), float64(c.total.worth) / float64(100*c.samples), mean(c.total.clears), mean(c.total.swaps), mean(c.total.opening)}
	}
	return list
}
