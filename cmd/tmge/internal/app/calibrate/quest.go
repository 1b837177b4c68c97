package main

import (
	"fmt"
	"strings"

	"tmge/games/quest"
)

// calibrateQuest plays levels with three computer players. A level fails if a clear rate misses
// its band, or if it meets a board that cannot be dealt.
func calibrateQuest(o options) bool {
	rules := quest.Rules()
	const row = "%5v  %-22v %5v  %6v %-7v  %6v %-7v  %6v %-7v  %5v  %v\n"
	fmt.Printf(row, "Level", "Name", "Moves", "Random", "band", "Greedy", "band", "Search", "band", "Stars", "")
	failed := 0
	for _, level := range o.levels {
		m, want := measure(rules, level, o.quick), bandsOf(level)
		search, verdict := "-", "ok"
		if m.search != nil {
			search = fmt.Sprint(m.search.rate(), "%")
		}
		if faults := m.faults(); len(faults) > 0 {
			verdict = "FAILS: " + strings.Join(faults, "; ")
			failed++
		}
		fmt.Printf(row, level, m.puzzle.Name, m.puzzle.Moves, fmt.Sprint(m.random.rate(), "%"), want.random,
			fmt.Sprint(m.greedy.rate(), "%"), want.greedy, search, want.search, fmt.Sprint(m.puzzle.Stars[0], m.puzzle.Stars[1]), verdict)
	}
	fmt.Printf("\n%d of %d levels are within %d points of their bands, over %d seeds.\n", len(o.levels)-failed, len(o.levels), tolerance, seeds)
	return failed == 0
}
