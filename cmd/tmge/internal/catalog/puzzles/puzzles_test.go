package puzzles

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/players"
)

func cellsOf(board match3.Board) (cells []match3.Cell) {
	for i := range board.Size() * board.Size() {
		cells = append(cells, match3.Cell{Row: i / board.Size(), Col: i % board.Size()})
	}
	return cells
}

// does reads off the boards and steps of an event, and not off its goals, whether it does a task.
func does(task Task, event match3.Event) bool {
	count := func(board match3.Board) (n int) {
		for _, cell := range cellsOf(board) {
			if spot := board.Spot(cell); spot.Tile == task.Of || task.Of == match3.Jelly && spot.Jelly > 0 || task.Of == match3.Cage && spot.Caged {
				n++
			}
		}
		return n
	}
	left := count(event.Steps[len(event.Steps)-1].Board)
	switch task.Of {
	case match3.Jelly, match3.Key:
		return left == 0
	case match3.Crate, match3.Cage:
		return count(event.Before)-left >= task.Count
	}
	matches := func(tile match3.Tile) bool {
		return tile == task.Of || task.Of == match3.AnySpecial && slices.Contains([]match3.Tile{match3.Rocket, match3.Bomb, match3.Sprinkle}, tile)
	}
	done, from, to := 0, event.Swap.From, event.Swap.To()
	tileAt := func(cell match3.Cell) match3.Tile {
		if other, swapped := map[match3.Cell]match3.Cell{from: to, to: from}[cell]; swapped {
			cell = other
		}
		return event.Before.At(cell)
	}
	for _, step := range event.Steps {
		for _, made := range step.Made {
			if task.Make && matches(made.Tile) {
				done++
			}
		}
		for _, cell := range step.Cleared {
			if !task.Make && matches(tileAt(cell)) {
				done++
			}
		}
		tileAt = step.Board.At
	}
	return done >= task.Count
}

// Every swap of every cell is played with many real refills. An accepted one does the task with
// them all. A refused one is shown failing, and does fail unless new tiles come to its help.
func TestEveryAcceptedSwapDoesTheTaskAndNoRefusedOneDoes(t *testing.T) {
	t.Parallel()
	const refills = 30
	for level := Level(1); int(level) <= Levels(); level++ {
		for number := range 12 {
			puzzle, accepted := New(level, Seed{1, number}), 0
			complain := func(swap match3.Swap, fault string) {
				t.Errorf("level %d, puzzle %d, %+v: %v %s\n%v", level, number, puzzle.Task, swap, fault, gridOf(puzzle.View.Board))
			}
			for _, cell := range cellsOf(puzzle.View.Board) {
				for direction := match3.Left; direction <= match3.Down; direction++ {
					swap := match3.Swap{From: cell, Direction: direction}
					attempt, err := puzzle.Try(swap)
					if err != nil {
						continue
					}
					if does(puzzle.Task, attempt.Event) != attempt.Solved {
						complain(swap, "is shown doing otherwise than it is judged")
					}
					if attempt.Solved {
						accepted++
						if !bots.SameTiles(swap, puzzle.Answer) {
							complain(swap, "is a second answer")
						}
					}
					failed := false
					for refill := uint32(0); refill < refills && !failed; refill++ {
						event, _ := puzzle.View.Try(swap, games.Setup{Seed: 7}.Stream(refill))
						failed = !does(puzzle.Task, event)
					}
					if failed == attempt.Solved {
						complain(swap, fmt.Sprint("is judged solved: ", attempt.Solved, ", but real refills say otherwise"))
					}
				}
			}
			if accepted == 0 {
				complain(puzzle.Answer, "is not accepted")
			}
		}
	}
}

func TestPuzzlesRepeatOnlyWithTheirSeed(t *testing.T) {
	seen := map[match3.Board]bool{}
	for i := range 200 {
		seed := Seed{int64(i % 2), i / 2}
		board := New(1, seed).View.Board
		if seen[board] || New(1, seed).View.Board != board {
			t.Fatalf("%+v gives a board that was seen, or another one each time", seed)
		}
		seen[board] = true
	}
}

func TestTheNextPuzzleIsNearTheRatingAndHasAnotherTask(t *testing.T) {
	met := map[Level]bool{}
	for rating := 800; rating <= 2000; rating += 100 {
		var last Level
		for number := range 30 {
			next := Next(last, rating, Seed{1, number})
			if off := next.recipe().rating - rating; off < -450 || off > 450 || last != 0 && next.recipe().task.Of == last.recipe().task.Of {
				t.Fatalf("at %d, level %d follows level %d", rating, next, last)
			}
			last, met[next] = next, true
		}
	}
	if len(met) != Levels() {
		t.Errorf("only %d of %d levels are ever set", len(met), Levels())
	}
}

// BenchmarkPuzzle compares making a puzzle with one of hard's searches, on the first board of
// Candy Crush's last level. Both ratios are meant to be under 1.
func BenchmarkPuzzle(b *testing.B) {
	game, setup := candycrush.Game(), games.Setup{Rules: 1, Seed: 1, Seats: 1}
	state, random := game.New(setup).(*match3.State), setup.Stream(1000)
	for state.View().Level < len(state.View().Rules.Levels) {
		if _, err := state.Apply(bots.Swap(players.Easy, state.View(), &random)); err != nil {
			b.Fatal(err)
		}
	}
	var search time.Duration
	spent, number := make([]time.Duration, Levels()), 0
	for b.Loop() {
		number++
		began := time.Now()
		bots.Swap(players.Hard, state.View(), &random)
		search += time.Since(began)
		for i := range spent {
			began = time.Now()
			New(Level(i+1), Seed{1, number})
			spent[i] += time.Since(began)
		}
	}
	var all time.Duration
	for _, span := range spent {
		all += span
	}
	b.ReportMetric(float64(all)/float64(Levels())/float64(search), "mean/search")
	b.ReportMetric(float64(slices.Max(spent))/float64(search), "slowest-level/search")
}
