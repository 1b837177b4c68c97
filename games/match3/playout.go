package match3

import (
	"math"

	"tmge/games"
)

// horizon is the most swaps in one playout. It bounds the work in a very long level.
const horizon = 40

// specialWorth is how many cleared cells a playout gives up to make or keep a special tile.
const specialWorth = 4

// search plays the rest of a level from a view.
type search struct {
	engine     engine
	view       *View
	swapMillis int64
	// swaps is how many the moves left and the clock allow, and at least the first.
	swaps int
}

func newSearch(v *View, swapMillis int64) *search {
	s := &search{engine: v.engine(), view: v, swaps: horizon}
	if v.Spec.Moves > 0 {
		s.swaps = min(s.swaps, v.MovesLeft)
	}
	if v.timed() && swapMillis > 0 {
		s.swapMillis = swapMillis
		s.swaps = int(min(int64(s.swaps), (v.MillisLeft-1)/swapMillis))
	}
	s.swaps = max(s.swaps, 1)
	return s
}

// sample is how a playout went, or the sum of several.
type sample struct {
	score, clears, swaps int
	// opening is the points of the first swap, with its cascade.
	opening int
}

// playout makes a swap, and goes on greedily to the end of the level.
func (s *search) playout(m move, random games.Stream) sample {
	var opening int
	t, points := s.view.Board.tiles, s.view.Points
	for used := 1; ; used++ {
		var gained int
		t, gained = s.engine.play(t, m, &random, nil)
		points += gained
		if used == 1 {
			opening = gained
		}
		if points >= s.view.Spec.Target {
			bonus := s.view.bonus(s.view.MovesLeft-used, s.view.MillisLeft-int64(used)*s.swapMillis)
			return sample{points + bonus.MoveBonus + bonus.SecondsCarried + bonus.SecondsScored, 1, used, opening}
		}
		if used == s.swaps {
			return sample{points, 0, used, opening}
		}
		legal := t.legal(s.engine.area)
		if legal.empty() {
			t = s.engine.deal(&random)
			legal = t.legal(s.engine.area)
		}
		m = s.greedy(t, legal, s.view.Spec.Target-points)
	}
}

// greedy returns the swap that looks best by its first step, with need points still to make.
func (s *search) greedy(t tiles, legal swaps, need int) (best move) {
	most := math.MinInt
	for !legal.empty() {
		var m move
		m, legal = legal.pop()
		if worth := s.worth(t, m, need); worth > most {
			best, most = m, worth
		}
	}
	return best
}

// worth weighs a first step in quarters of a cell. Special tiles count only if the level
// goes on, and a lower row counts a little because more tiles fall and may cascade.
func (s *search) worth(t tiles, m move, need int) int {
	cleared := s.engine.firstStep(t, m)
	cells := cleared.count()
	if s.engine.specials && cells < need {
		if spent := cleared & t.special; spent != 0 {
			cells -= specialWorth * spent.count()
		} else if cells >= rocketGroup {
			cells += specialWorth
		}
	}
	return 4*cells + m.from.cell().Row
}
