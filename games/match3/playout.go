package match3

import (
	"math"

	"tmge/games"
)

// horizon is the most swaps in one playout. It bounds the work in a very long level.
const horizon = 40

// specialWorth is how many cleared cells a playout gives up to make or keep a special tile.
const specialWorth = 4

// A playout of Blitz looks blitzHorizon swaps ahead, since beyond that luck dominates. Each special tile that it leaves counts
// as blitzSpecialWorth points, about what setting it off scores.
const blitzHorizon, blitzSpecialWorth = 4, 10

// The end of a level with goals is weighed on about the scale of a level's score. Falling
// short is worth up to nearWorth, and half of that with nothing done.
const (
	clearWorth = 70
	spareWorth = 3
	nearWorth  = 40
)

// search plays the rest of a level from a view.
type search struct {
	engine     engine
	view       *View
	swapMillis int64
	// swaps is how many the moves left and the clock allow, and at least the first.
	swaps int
	// startWork is what a level with goals had to do at its start.
	startWork int
}

func newSearch(v *View, budget Budget) *search {
	s := &search{engine: v.engine(), view: v, swaps: horizon}
	if budget.Swaps > 0 {
		s.swaps = min(s.swaps, budget.Swaps)
	}
	if v.Rules.Blitz {
		s.swaps = min(s.swaps, blitzHorizon)
	}
	if s.engine.puzzle {
		start := newEngine(v.Puzzle.Board(), true)
		s.startWork = max(start.work(v.Puzzle.Board().tiles, start.area), 1)
	}
	if v.Spec.Moves > 0 {
		s.swaps = min(s.swaps, v.MovesLeft)
	}
	if v.timed() && budget.SwapMillis > 0 {
		s.swapMillis = budget.SwapMillis
		s.swaps = int(min(int64(s.swaps), (v.MillisLeft-1)/s.swapMillis))
	}
	s.swaps = max(s.swaps, 1)
	return s
}

// sample is how a playout went, or the sum of several.
type sample struct {
	// worth is the level's score or, in a level with goals, what [Choice] says. It is in hundredths.
	worth         int
	clears, swaps int
	// opening is the points of the first swap, with its cascade.
	opening int
}

// playout makes a swap, and goes on greedily to the end of the level.
func (s *search) playout(m move, random games.Stream) sample {
	if s.engine.puzzle {
		return s.playoutForGoals(m, random)
	}
	var opening int
	t, points, target := s.view.Board.tiles, s.view.Points, s.view.Spec.Target
	if s.view.Rules.Blitz {
		points, target = 0, math.MaxInt
	}
	for used := 1; ; used++ {
		var gained int
		t, gained = s.engine.play(t, m, &random, nil)
		points += gained
		if used == 1 {
			opening = gained
		}
		if points >= target {
			bonus := s.view.bonus(s.view.MovesLeft-used, s.view.MillisLeft-int64(used)*s.swapMillis)
			return sample{100 * (points + bonus.MoveBonus + bonus.SecondsCarried + bonus.SecondsScored), 1, used, opening}
		}
		if used == s.swaps && s.view.Rules.Blitz {
			return sample{100 * (points + blitzSpecialWorth*t.special.count()) / blitzHorizon, 0, used, opening}
		}
		if used == s.swaps {
			return sample{100 * points, 0, used, opening}
		}
		legal := s.engine.legal(t)
		if legal.empty() {
			t, _ = s.engine.redeal(t, &random) // a plain square can always be dealt
			legal = s.engine.legal(t)
		}
		m = s.greedy(t, legal, target-points)
	}
}

// playoutForGoals is the playout of a level with goals.
func (s *search) playoutForGoals(m move, random games.Stream) sample {
	e := s.engine
	t, opening := e.play(s.view.Board.tiles, m, &random, nil)
	for used := 1; ; used++ {
		if e.terrain.met(t) {
			return sample{100 * (clearWorth + spareWorth*(s.view.MovesLeft-used)), 1, used, opening}
		}
		var legal swaps
		if used < s.swaps {
			t = e.spread(t, &random)
			legal = e.legal(t)
			if legal.empty() {
				t, _ = e.redeal(t, &random)
				legal = e.legal(t)
			}
		}
		if legal.empty() {
			undone := 100 * nearWorth * e.work(t, e.area) / (2 * s.startWork)
			return sample{max(100*nearWorth-undone, 0), 0, used, opening}
		}
		t, _ = e.play(t, e.aim(t, legal), &random, nil)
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
