// Package tactics is the exact solution of Melee, the computer players that are built on it, and
// the review.
package tactics

import (
	"math"
	"slices"

	"tmge/games/melee"
)

const (
	staminas  = melee.MaxStamina + 1
	hitpoints = melee.MaxHitpoints + 1
	perRound  = staminas * staminas * hitpoints * hitpoints
	// chanceScale is a stored chance of 1. It is even, so that a tie is stored exactly.
	chanceScale = math.MaxUint16 - 1
)

// position is all that the rest of a fight depends on, seen by one of its knights.
type position struct {
	// round counts those that have been fought.
	round      int
	own, other melee.Knight
}

func positionOf(fight melee.View, round, seat int) position {
	knights := fight.Before(round)
	return position{round, knights[seat-1], knights[2-seat]}
}

func (p position) flipped() position { return position{p.round, p.other, p.own} }

func (p position) after(own, other melee.Choice) position {
	knights := melee.Clash([2]melee.Knight{p.own, p.other}, [2]melee.Choice{own, other}).After
	return position{p.round + 1, knights[0], knights[1]}
}

func (p position) over() bool {
	return p.own.Hitpoints == 0 || p.other.Hitpoints == 0 || p.round == melee.MaxRounds
}

// outcome is the score of a fight that ends with these hitpoints: 1, 0, or a half for a tie.
func outcome(own, other int) float64 {
	switch {
	case own > other:
		return 1
	case own < other:
		return 0
	}
	return 0.5
}

// allowed lists the choices that a knight can make.
func allowed(knight melee.Knight) []melee.Choice {
	all := []melee.Choice{melee.Strike, melee.Smash, melee.Guard, melee.Rest}
	return slices.DeleteFunc(all, func(choice melee.Choice) bool { return !knight.Can(choice) })
}

// solution has the first knight's winning chance in every position of one pairing of arms, when
// both play perfectly. A tie counts as half a win. The choices are not kept, since one small
// matrix game gives them back.
type solution [melee.MaxRounds][perRound]uint16

// index returns where a position stands among those of its round.
func index(own, other melee.Knight) int {
	return ((own.Stamina*staminas+other.Stamina)*hitpoints+own.Hitpoints)*hitpoints + other.Hitpoints
}

// solve works back from the last round. Only what is stored is rounded, so errors do not add up.
func solve(first, second melee.Arms) *solution {
	s, start := new(solution), [2]melee.Knight{first.Knight(), second.Knight()}
	later := make([]float64, perRound)
	for i := range later {
		later[i] = outcome(i/hitpoints%hitpoints, i%hitpoints)
	}
	now := slices.Clone(later) // a position with a fallen knight keeps its outcome in every round
	for round := melee.MaxRounds - 1; round >= 0; round-- {
		for stamina := range staminas * staminas {
			start[0].Stamina, start[1].Stamina = stamina/staminas, stamina%staminas
			solveAll(start, now, later)
		}
		for i, chance := range now {
			s[round][i] = uint16(chance*chanceScale + 0.5)
		}
		now, later = later, now
	}
	return s
}

// solveAll fills in a round's chances for these knights' stamina, at any hitpoints. What a pair
// of choices does is the same for all of those, so the rules are asked only once.
func solveAll(knights [2]melee.Knight, now, later []float64) {
	rows, columns := allowed(knights[0]), allowed(knights[1])
	var effects [choices][choices]struct {
		damage [2]int
		// fallen is the index of the position that follows, with no hitpoints on either side.
		fallen int
	}
	for i, own := range rows {
		for j, other := range columns {
			round := melee.Clash(knights, [2]melee.Choice{own, other})
			round.After[0].Hitpoints, round.After[1].Hitpoints = 0, 0
			effects[i][j].damage, effects[i][j].fallen = round.Damage, index(round.After[0], round.After[1])
		}
	}
	m := matrix{rows: len(rows), columns: len(columns)}
	for own := knights[0]; own.Hitpoints > 0; own.Hitpoints-- {
		for other := knights[1]; other.Hitpoints > 0; other.Hitpoints-- {
			for i := range m.rows {
				for j := range m.columns {
					e := &effects[i][j]
					m.payoff[i][j] = later[e.fallen+max(own.Hitpoints-e.damage[0], 0)*hitpoints+max(other.Hitpoints-e.damage[1], 0)]
				}
			}
			now[index(own, other)] = m.value()
		}
	}
}
