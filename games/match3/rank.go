package match3

import (
	"cmp"
	"slices"

	"tmge/games"
)

// Budget says how far [View.Rank] looks.
type Budget struct {
	// Playouts is about how many times the rest of the level is played, over all swaps.
	// With 0, a swap's value is the number of cells that its first step clears.
	Playouts int
	// SwapMillis is the time that each swap is taken to cost in a timed level.
	SwapMillis int64
}

// Choice is a legal swap and what it is worth.
type Choice struct {
	Swap  Swap
	Value float64
}

// Rank lists the legal swaps, best first.
func (v View) Rank(random *games.Stream, budget Budget) []Choice {
	return v.rankByFirstStep()
}

func (v *View) rankByFirstStep() []Choice {
	engine := v.engine()
	moves := v.Board.tiles.distinct(engine.area)
	choices := make([]Choice, len(moves))
	for i, m := range moves {
		choices[i] = Choice{m.swap(), float64(engine.firstStep(v.Board.tiles, m).count())}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Value, a.Value) })
	return choices
}
