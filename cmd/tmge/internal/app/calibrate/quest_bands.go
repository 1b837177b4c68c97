package main

import (
	"fmt"
	"slices"
)

// tolerance is how many points a rate may lie outside its band: two standard errors of 200 tries.
const tolerance = 7

// band is a range of clear rates, in percent.
type band struct{ low, high int }

func (b band) String() string {
	switch {
	case b == band{0, 100}:
		return "any"
	case b.low == b.high:
		return fmt.Sprint(b.low)
	}
	return fmt.Sprintf("%d-%d", b.low, b.high)
}

func (b band) holds(rate int) bool { return rate >= b.low-tolerance && rate <= b.high+tolerance }

type bands struct{ random, greedy, search band }

func bandsOf(level int) bands {
	want := bands{random: band{0, 100}, greedy: band{35, 55}, search: band{70, 100}}
	switch {
	case level <= 5:
		want.greedy, want.search = band{90, 100}, band{95, 100}
	case level <= 50:
		want.greedy = band{sawtooth(level), sawtooth(level)}
	}
	if level > 10 {
		want.random = band{0, 25}
	}
	return want
}

// sawtooth is the greedy player's rate from level 6 to 50. Each tooth starts easy, mostly to
// teach something, and gets harder; and each lies lower than the one before.
func sawtooth(level int) int {
	teeth := []struct{ first, last, easiest, hardest int }{
		{6, 8, 90, 80}, {9, 12, 88, 70}, {13, 17, 85, 64}, {18, 22, 82, 58}, {23, 26, 80, 56},
		{27, 30, 74, 52}, {31, 35, 76, 50}, {36, 40, 68, 46}, {41, 45, 72, 44}, {46, 50, 62, 40},
	}
	for _, tooth := range teeth {
		if level <= tooth.last {
			return tooth.easiest - (tooth.easiest-tooth.hardest)*(level-tooth.first)/(tooth.last-tooth.first)
		}
	}
	return 0
}

// starsFor returns the spare moves that should earn two stars and three: for three, what the
// search player has left in 30% of its tries. The first ten levels ask for two thirds of that.
func starsFor(level int, search tries) [2]int {
	spare := make([]int, len(search))
	for i, try := range search {
		spare[i] = try.spare
	}
	slices.Sort(spare)
	three := spare[len(spare)*7/10]
	if level <= 10 {
		three = three * 2 / 3
	}
	three = max(three, 2)
	return [2]int{three / 2, three}
}

// faults lists what is wrong with a level, and what might mend it.
func (m measured) faults() (faults []string) {
	want := bandsOf(m.level)
	if stuck := m.random.stuck() + m.greedy.stuck() + m.search.stuck(); stuck > 0 {
		faults = append(faults, fmt.Sprintf("%d tries met a board that cannot be dealt", stuck))
	}
	if !want.random.holds(m.random.rate()) {
		faults = append(faults, "luck alone clears it too often")
	}
	if !want.greedy.holds(m.greedy.rate()) {
		faults = append(faults, fmt.Sprintf("the greedy player is off its band, and nearest to it with %d moves", m.suggestMoves(want.greedy)))
	}
	if m.search == nil {
		return faults
	}
	if !want.search.holds(m.search.rate()) {
		faults = append(faults, "skill does not clear it often enough")
	}
	if stars := starsFor(m.level, m.search); stars != m.puzzle.Stars {
		faults = append(faults, fmt.Sprintf("the stars should be %d %d", stars[0], stars[1]))
	}
	return faults
}
