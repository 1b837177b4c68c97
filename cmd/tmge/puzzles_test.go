package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestPuzzlesNeedNoGameAndShowAWrongSwapFailing(t *testing.T) {
	t.Parallel()
	shown := newHome(t).tmge("give up\n", "train", "--puzzles", "--player", "Ann")
	answer := regexp.MustCompile(`The answer is (.+)\.`).FindStringSubmatch(shown)[1]

	// A puzzle follows from its player's ID, so Ann of another ledger gets the same.
	h := newHome(t)
	wantText(t, h.tmge(answer+"\n", "train", "--puzzles", "--player", "Ann"), "Puzzle 1, rated", "Solved!", "(+", "Puzzle 2, rated", "Ann solved 1 puzzle.")
	tried := h.tmge(everySwap(1), "train", "--puzzles")
	wantText(t, tried, "Puzzle 2, rated", "clears the tiles in ( ):", "Not quite: ", "(-", "Try again: ")
	wantEqual(t, "a puzzle is set again", strings.Contains(tried, "Puzzle 1,"), false)
	wantEqual(t, "games stored", h.sql(`SELECT count(*) FROM games`), "0")
	h.wantRefusal(h.try("", "train", "--puzzles", "--player", "Computer"), 2, "cannot be a person's name")
}
