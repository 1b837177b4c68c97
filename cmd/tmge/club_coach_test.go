//go:build unix

package main

import (
	"testing"
	"time"
)

func TestAMemberIsCoachedAsThemselves(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0) // on the real one, Bejeweled's first level could end before its swap is found
	game := everySwap(2) + "resign\nn\n"
	for _, name := range []string{"Ann", "Ben"} {
		h.tmge(game, "play", "candy", "--player", name, "--seed", "3")
	}
	h.sql(`PRAGMA foreign_keys = ON; DELETE FROM derived_reviews; DELETE FROM derived_accuracy`) // in case the game was already reviewed in the background
	const reviewed = `SELECT DISTINCT game_id FROM swaps WHERE loss IS NOT NULL ORDER BY 1`
	ann := h.serve().member("Ann")

	wantText(t, ann.run("", "review --all").stdout, "Reviewed 1 game.")
	wantEqual(t, "reviewed", h.sql(reviewed), "1")
	wantText(t, ann.run("", "review").stdout, "Review of game 1:")
	wantText(t, ann.run("show\n", "train").stdout, "from game 1 on", "It comes back tomorrow.", "Ann got 0 of 1 right.")
	wantText(t, ann.run("show\n", "train --puzzles").stdout, "Puzzle 1, rated", "The answer is", "Puzzle 2, rated")
	h.wantRefusal(ann.run("", "train --player Ben"), 2, "as yourself")

	// A swap can be found on any board, and the server reviews the game unasked.
	ann.run(everySwap(1)+"resign\nn\n", "play bejeweled")
	for deadline := time.Now().Add(screenTimeout); h.sql(reviewed) != "1\n3"; {
		if time.Now().After(deadline) {
			t.Fatalf("the games reviewed are %q", h.sql(reviewed))
		}
	}
}
