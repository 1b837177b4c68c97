// Calibrate plays games with computer players, prints each figure beside its band, and fails if
// one misses it. Numbers pick levels of Quest.
//
//	go run ./cmd/tmge/internal/app/calibrate [-quick] [GAME...] [LEVEL...]
package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"tmge/games/quest"
)

// calibrations has, by game, what prints its figures and says whether all are within their bands.
var calibrations = map[string]func(options) bool{
	"blitz": calibrateBlitz,
	"melee": calibrateMelee,
	"quest": calibrateQuest,
}

type options struct {
	quick bool
	games []string
	// levels are those of Quest.
	levels []int
}

func main() {
	var o options
	flag.BoolVar(&o.quick, "quick", false, "leave out Quest's search player, which takes most of the time")
	flag.Parse()
	if err := o.choose(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	passed := true
	for _, game := range o.games {
		fmt.Printf("== %s\n", game)
		passed = calibrations[game](o) && passed
		fmt.Println()
	}
	if !passed {
		os.Exit(1)
	}
}

// choose reads which games and levels are wanted. Without any, it chooses all.
func (o *options) choose(args []string) error {
	all, last := slices.Sorted(maps.Keys(calibrations)), len(quest.Rules().Campaign)
	for _, arg := range args {
		if level, err := strconv.Atoi(arg); err == nil && level >= 1 && level <= last {
			o.levels, arg = append(o.levels, level), "quest"
		}
		if calibrations[arg] == nil {
			return fmt.Errorf("%q is neither a level of Quest, 1 to %d, nor one of %s", arg, last, strings.Join(all, ", "))
		}
		if !slices.Contains(o.games, arg) {
			o.games = append(o.games, arg)
		}
	}
	if o.games == nil {
		o.games = all
	}
	if o.levels == nil {
		for level := range last {
			o.levels = append(o.levels, level+1)
		}
	}
	return nil
}
