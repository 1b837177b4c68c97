package quest

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/match3"
)

var update = flag.Bool("update", false, "add the new levels to "+releasedFile)

// releasedFile has a line for each level: its number, a digest of one attempt, and that attempt's swaps.
const releasedFile = "testdata/released.txt"

// Stored games replay on their level, so -update never rewrites a line.
func TestAReleasedLevelNeverChanges(t *testing.T) {
	text, err := os.ReadFile(releasedFile)
	if err != nil {
		t.Fatal(err)
	}
	levels, released := len(Rules().Campaign), 0
	for line := range strings.Lines(string(text)) {
		released++
		_, swaps, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if released > levels || attemptLine(released, strings.Split(swaps, ",")) != line {
			t.Errorf("level %d no longer plays as it did when it was released", released)
		}
	}
	if released < levels && !*update {
		t.Fatalf("level %d is new: once it is calibrated, run go test ./games/quest -update", released+1)
	}
	for level := released + 1; level <= levels; level++ {
		text = append(text, attemptLine(level, hintedSwaps(level))...)
		if err := os.WriteFile(releasedFile, text, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func start(level int) *match3.State {
	return Game().New(games.Setup{Rules: 1, Seed: 1, Seats: 1, Level: level}).(*match3.State)
}

func hintedSwaps(level int) (swaps []string) {
	for state := start(level); state.Turn() != 0; {
		swap := state.View().Rank(nil, match3.Budget{})[0].Swap.String()
		swaps = append(swaps, swap)
		state.Apply(games.Move{Seat: 1, Text: swap})
	}
	return swaps
}

// attemptLine digests all that a replay depends on. A level's name and idea may be reworded.
func attemptLine(level int, swaps []string) string {
	state, digest := start(level), sha256.New()
	add := func(board match3.Board) {
		for i := range board.Size() * board.Size() {
			fmt.Fprint(digest, board.Spot(match3.Cell{Row: i / board.Size(), Col: i % board.Size()}), " ")
		}
		fmt.Fprintln(digest, board.Goals())
	}
	view := state.View()
	fmt.Fprintln(digest, view.Puzzle.Moves, view.Puzzle.Stars, view.Spec.Colours)
	add(view.Puzzle.Board())
	for _, swap := range swaps {
		event, err := state.Apply(games.Move{Seat: 1, Text: swap})
		if err != nil {
			return err.Error()
		}
		add(event.(match3.Event).After)
	}
	fmt.Fprintln(digest, state.Result().Seats[0].Score)
	return fmt.Sprintf("%d %.6x: %s\n", level, digest.Sum(nil), strings.Join(swaps, ","))
}
