// Calibrate plays Quest's levels with three computer players, and holds their clear rates
// against the bands. It fails if a level misses one, or meets a board that cannot be dealt.
//
//	go run ./.ci/calibrate [-quick] [LEVEL...]
package main

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"

	"tmge/games/quest"
)

func main() {
	quick := flag.Bool("quick", false, "leave out the search player, which takes nearly all the time")
	flag.Parse()
	rules := quest.Rules()
	levels, err := chosenLevels(flag.Args(), len(rules.Campaign))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}

	const row = "%5v  %-22v %5v  %6v %-7v  %6v %-7v  %6v %-7v  %5v  %v\n"
	fmt.Printf(row, "Level", "Name", "Moves", "Random", "band", "Greedy", "band", "Search", "band", "Stars", "")
	failed := 0
	for _, level := range levels {
		m, want := measure(rules, level, *quick), bandsOf(level)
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
	fmt.Printf("\n%d of %d levels are within %d points of their bands, over %d seeds.\n", len(levels)-failed, len(levels), tolerance, seeds)
	if failed > 0 {
		os.Exit(1)
	}
}

func chosenLevels(args []string, last int) (levels []int, err error) {
	for _, arg := range args {
		level, err := strconv.Atoi(arg)
		if err != nil || level < 1 || level > last {
			return nil, fmt.Errorf("%q is not a level from 1 to %d", arg, last)
		}
		levels = append(levels, level)
	}
	for level := 1; len(args) == 0 && level <= last; level++ {
		levels = append(levels, level)
	}
	return levels, nil
}
