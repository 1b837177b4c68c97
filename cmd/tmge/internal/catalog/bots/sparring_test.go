package bots

import (
	"math/rand/v2"
	"slices"
)

// The sparring field shares no code with the players that it tests. Throws are plain
// numbers here, in the order of prs.Throw.

// bout is what a sparring strategy knows: the throws so far, and its own dice.
type bout struct {
	mine, theirs []int
	dice         *rand.Rand
}

type strategy func(*bout) int

type partner struct {
	name string
	// simple strategies are deterministic and do not model their opponent in depth.
	simple bool
	fresh  func() strategy
}

func beats(throw int) int { return (throw + 2) % 3 }

func payoff(mine, theirs int) int { return [3]int{0, 1, -1}[(theirs-mine+3)%3] }

// ago returns the throw of n rounds ago, or 0 before the first.
func ago(throws []int, n int) int {
	if n > len(throws) {
		return 0
	}
	return throws[len(throws)-n]
}

func (b *bout) any() int { return b.dice.IntN(3) }

func (b *bout) lastPayoff() int { return payoff(ago(b.mine, 1), ago(b.theirs, 1)) }

// biased draws 0, 1 or 2, the first two with these chances.
func (b *bout) biased(p0, p1 float64) int {
	switch x := b.dice.Float64(); {
	case x < p0:
		return 0
	case x < p0+p1:
		return 1
	}
	return 2
}

// top returns the heaviest throw, at random if several tie.
func (b *bout) top(weights [3]float64) int {
	for {
		if throw := b.any(); weights[throw] == slices.Max(weights[:]) {
			return throw
		}
	}
}

func tally(throws []int) (counts [3]float64) {
	for _, throw := range throws {
		counts[throw]++
	}
	return counts
}

func field() []partner {
	return slices.Concat(simplePartners(), noisyPartners(), adaptivePartners())
}

func stateless(s strategy) func() strategy { return func() strategy { return s } }

func cycle(throws string) func() strategy {
	return stateless(func(b *bout) int { return int(throws[len(b.mine)%len(throws)] - '0') })
}

func simplePartners() []partner {
	return []partner{
		{"constant", true, cycle("1")},
		{"cycle of 3", true, cycle("012")},
		{"cycle of 5", true, cycle("00121")},
		{"cycle of 12", true, cycle("011202210012")},
		{"cycle of 64", true, cycle("0212200110212010022110121020011222010210012021121002201101220210")},
		{"blocks of 10", true, stateless(func(b *bout) int { return len(b.mine) / 10 % 3 })},
		{"copy", true, stateless(func(b *bout) int { return ago(b.theirs, 1) })},
		{"copy from 4 ago", true, stateless(func(b *bout) int { return ago(b.theirs, 4) })},
		{"beat last", true, stateless(func(b *bout) int { return beats(ago(b.theirs, 1)) })},
		{"lose to last", true, stateless(func(b *bout) int { return (ago(b.theirs, 1) + 1) % 3 })},
		{"sum of last", true, stateless(func(b *bout) int { return (ago(b.mine, 1) + ago(b.theirs, 1)) % 3 })},
		{"sum of their last two", true, stateless(func(b *bout) int { return (ago(b.theirs, 1) + ago(b.theirs, 2) + 1) % 3 })},
		{"win-stay lose-shift", true, stateless(winStayLoseShift)},
		{"win-shift lose-stay", true, stateless(func(b *bout) int { return (ago(b.mine, 1) + b.lastPayoff() + 1) % 3 })},
		{"beat commonest", true, stateless(func(b *bout) int {
			counts := tally(b.theirs)
			return beats(slices.Index(counts[:], slices.Max(counts[:])))
		})},
	}
}

func winStayLoseShift(b *bout) int {
	if b.lastPayoff() > 0 {
		return ago(b.mine, 1)
	}
	return beats(ago(b.mine, 1))
}

func noisyPartners() []partner {
	return []partner{
		{"random", false, stateless((*bout).any)},
		{"biased 60-20-20", false, stateless(func(b *bout) int { return b.biased(0.6, 0.2) })},
		{"biased 40-35-25", false, stateless(func(b *bout) int { return b.biased(0.4, 0.35) })},
		{"never repeats", false, stateless(func(b *bout) int { return (ago(b.mine, 1) + b.biased(0, 0.5)) % 3 })},
		{"seldom repeats", false, stateless(func(b *bout) int { return (ago(b.mine, 1) + b.biased(0.12, 0.44)) % 3 })},
		{"evens out its throws", false, stateless(func(b *bout) int {
			c := tally(b.mine)
			return (b.top([3]float64{-c[0], -c[1], -c[2]}) + b.biased(0.8, 0.1)) % 3
		})},
		{"beats their rarest", false, stateless(func(b *bout) int {
			c := tally(b.theirs)
			return beats(b.top([3]float64{-c[0], -c[1], -c[2]}))
		})},
		{"random on odd rounds", false, stateless(func(b *bout) int {
			if len(b.mine)%2 == 0 {
				return b.any()
			}
			return (ago(b.mine, 1) + len(b.mine)) % 3
		})},
		{"careless win-stay", false, func() strategy { return careless(0.5, winStayLoseShift) }},
		{"drifting bias", false, func() strategy { return drifting(func(*bout) int { return 0 }) }},
		{"drifting reply", false, func() strategy { return drifting(func(b *bout) int { return ago(b.theirs, 1) }) }},
		{"drifting sum", false, func() strategy { return drifting(func(b *bout) int { return ago(b.mine, 1) + ago(b.theirs, 1) }) }},
		{"switches every 50", false, func() strategy { return switcher(func(b *bout) bool { return len(b.mine)%50 == 0 }) }},
		{"switches when losing", false, func() strategy {
			return switcher(func(b *bout) bool { return b.lastPayoff() < 0 && b.dice.IntN(8) == 0 })
		}},
	}
}

func careless(chance float64, s strategy) strategy {
	return func(b *bout) int {
		if throw := s(b); b.dice.Float64() >= chance {
			return throw
		}
		return b.any()
	}
}

// drifting favours a shift from a base throw, and now and then another shift.
func drifting(base strategy) strategy {
	shift := 0
	return func(b *bout) int {
		if b.dice.IntN(60) == 0 {
			shift = b.any()
		}
		return (base(b) + shift + b.biased(0.6, 0.2)) % 3
	}
}

// switcher plays a simple strategy, and another whenever it is time.
func switcher(time func(*bout) bool) strategy {
	var current strategy
	return func(b *bout) int {
		if current == nil || time(b) {
			all := simplePartners()
			current = all[b.dice.IntN(len(all))].fresh()
		}
		return current(b)
	}
}
