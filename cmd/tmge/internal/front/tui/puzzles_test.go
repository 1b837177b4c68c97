package tui

import (
	"testing"

	"tmge/cmd/tmge/internal/catalog/luckless"
	"tmge/cmd/tmge/internal/catalog/puzzles"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
	"tmge/players"
	"tmge/repo"
)

// setPuzzle gives a player a puzzle of some level, and returns it with a wrong swap.
func (r *rig) setPuzzle(player int64, level puzzles.Level) (puzzle puzzles.Puzzle, wrong match3.Swap) {
	record := repo.PuzzleRecord{Player: player, Number: 1, Level: int(level), Rating: players.NewRating()}
	if err := r.ledger.Update(r.Context(), func(w *repo.Writer) error { return w.SavePuzzleRecord(record) }); err != nil {
		r.Fatal(err)
	}
	puzzle = puzzles.New(level, puzzles.Seed{Player: player, Number: 1})
	for _, swap := range luckless.Swaps(puzzle.View) {
		if swap != puzzle.Answer {
			wrong = swap
		}
	}
	return puzzle, wrong
}

func TestEveryKindOfPuzzleIsFailedTriedAgainAndSolved(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	options := r.options(games.Game{}, "Ann")
	for level := puzzles.Level(1); int(level) <= puzzles.Levels(); level++ {
		puzzle, wrong := r.setPuzzle(options.People[0].ID, level)
		r.open(Config{Puzzles: true, Options: options, NoAnimation: true}, fullColour())
		const standing = "Puzzle rating"
		r.panelSays(standing, narrate.PuzzleTask(puzzle.Task))
		for range 2 {
			r.swap(wrong)
			r.panelSays(standing, "Not quite: ")
			r.keys("enter")
		}
		shown, _ := r.session.Tutor.Puzzle(r.Context(), options.People[0])
		r.panelSays(standing, narrate.PuzzleRule(shown)+" Hint: move a tile of row")
		r.swap(puzzle.Answer)
		r.shows("Solved, in 3 tries.")
		r.keys("enter")
		r.shows("Puzzle 2")
		r.keys("g")
		r.shows("The answer is", "Enter next puzzle")
	}
}
