package tactics

import (
	"sync"

	"tmge/games/knightfight"
	"tmge/games/melee"
)

// AllArms lists every weapon with every armor.
func AllArms() (all []melee.Arms) {
	for _, weapon := range knightfight.Weapons() {
		for _, armor := range knightfight.Armors() {
			all = append(all, melee.Arms{Weapon: weapon, Armor: armor})
		}
	}
	return all
}

// solutions has each pairing in one of its two orders. Each is solved on first use, which blocks only the callers that
// need the same one. All of them together take 50 MB, so none is dropped.
var solutions = sync.OnceValue(func() map[[2]melee.Arms]func() *solution {
	all, byPairing := AllArms(), map[[2]melee.Arms]func() *solution{}
	for i, first := range all {
		for _, second := range all[i:] {
			byPairing[[2]melee.Arms{first, second}] = sync.OnceValue(func() *solution { return solve(first, second) })
		}
	}
	return byPairing
})

// chance returns how likely a knight is to win from here, if both play perfectly.
func (p position) chance() float64 {
	if p.over() {
		return outcome(p.own.Hitpoints, p.other.Hitpoints)
	}
	solved, stored := solutions()[[2]melee.Arms{p.own.Arms, p.other.Arms}]
	if !stored {
		return 1 - p.flipped().chance()
	}
	return float64(solved()[p.round][index(p.own, p.other)]) / chanceScale
}

// best returns the solution's choices.
func (p position) best() Mix { return p.bestAgainst(Mix{}, 0) }

// bestAgainst returns the best choices against a rival who follows a forecast for a share of the
// time, and otherwise does what hurts most: Johanson's restricted Nash response, for one round.
func (p position) bestAgainst(forecast Mix, share float64) (mix Mix) {
	// Among equal chances a knight prefers to gain hitpoints on the other, so that it neither
	// dawdles when it has won nor gives up when it has lost. This is less than a stored chance's step.
	const eagerness = 1e-7
	rows, columns := allowed(p.own), allowed(p.other)
	m := matrix{rows: len(rows), columns: len(columns)}
	for i, own := range rows {
		expected := 0.0
		for j, other := range columns {
			next := p.after(own, other)
			m.payoff[i][j] = next.chance() + eagerness*float64(next.own.Hitpoints-next.other.Hitpoints+p.other.Hitpoints)
			expected += forecast.Of(other) * m.payoff[i][j]
		}
		for j := range columns {
			m.payoff[i][j] += share * (expected - m.payoff[i][j])
		}
	}
	_, shares := m.solve()
	for i, own := range rows {
		mix[own-melee.Strike] = shares[i]
	}
	return mix
}

// Best returns the solution's choices for a seat in the round to come.
func Best(fight melee.View, seat int) Mix { return positionOf(fight, len(fight.Rounds), seat).best() }

// Chance returns how likely a seat is to win once both are armed, if both play perfectly from here.
func Chance(fight melee.View, seat int) float64 {
	return positionOf(fight, len(fight.Rounds), seat).chance()
}

// Prepare solves a fight's pairing of arms, unless that is done already.
func Prepare(fight melee.View) {
	if fight.Armed {
		Chance(fight, 1)
	}
}
