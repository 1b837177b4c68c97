package main

import (
	"slices"
	"strings"
	"testing"

	"tmge/games/match3"
	"tmge/games/quest"
)

func TestALevelOffItsBandFails(t *testing.T) {
	const level = 14
	rules := quest.Rules()
	if faults := measure(rules, level, true).faults(); faults != nil {
		t.Errorf("as shipped: %q", faults)
	}
	rules.Campaign[level-1].Moves = mostMoves
	faults := measure(rules, level, true).faults()
	if len(faults) != 1 || !strings.HasSuffix(faults[0], "with 12 moves") {
		t.Errorf("with %d moves: %q", mostMoves, faults)
	}
}

func TestABoardThatCannotBeDealtFails(t *testing.T) {
	smothered, err := match3.ParsePuzzle("test", "name Bog\nidea None.\ncolours POYAD\nmoves 30\nstars 1 2\ngoals moss\nm m m m\nm m m m\nx x x x\n. . . .")
	if err != nil {
		t.Fatal(err)
	}
	faults := measure(match3.Rules{Campaign: []match3.Puzzle{smothered}, Specials: true}, 1, true).faults()
	if !slices.ContainsFunc(faults, func(fault string) bool { return strings.Contains(fault, "cannot be dealt") }) {
		t.Errorf("got %q", faults)
	}
}
