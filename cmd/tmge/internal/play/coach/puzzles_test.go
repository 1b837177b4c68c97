package coach

import (
	"errors"
	"sync"
	"testing"

	"tmge/cmd/tmge/internal/catalog/luckless"
	"tmge/cmd/tmge/internal/play"
	"tmge/games/match3"
	"tmge/repo"
)

// solver plays one person's puzzles.
type solver struct {
	*testing.T
	Tutor
	person play.Person
}

func newSolver(t *testing.T, c *Coach, name string) solver {
	person, err := c.hall.Keyboard(t.Context()).LookupOrAdd(name)
	ok(t, err)
	return solver{t, atKeyboard(t, c), person}
}

func (s solver) current() Puzzle {
	puzzle, err := s.Puzzle(s.Context(), s.person)
	ok(s, err)
	return puzzle
}

// swap returns a right or a wrong swap in the current puzzle.
func (s solver) swap(right bool) match3.Swap {
	record, err := s.readPuzzleRecord(s.Context(), s.person)
	ok(s, err)
	puzzle := puzzleOf(record)
	for _, swap := range luckless.Swaps(puzzle.View) {
		if attempt, _ := puzzle.Try(swap); attempt.Solved == right {
			return swap
		}
	}
	s.Fatalf("puzzle %d has no such swap", record.Number)
	return match3.Swap{}
}

func (s solver) try(right bool) PuzzleResult {
	result, err := s.TryPuzzle(s.Context(), s.person, s.current().Number, s.swap(right))
	ok(s, err)
	return result
}

func TestOnlyAPuzzlesFirstTryMovesTheRating(t *testing.T) {
	c, _ := newCoach(t)
	ann := newSolver(t, c, "Ann")
	first := ann.current()
	if _, err := ann.TryPuzzle(t.Context(), ann.person, 1, match3.Swap{Direction: match3.Up}); err == nil || ann.current().Misses != 0 {
		t.Errorf("a swap off the board gives %v, and %d misses", err, ann.current().Misses)
	}
	if missed := ann.try(false); missed.Over() || missed.Change >= 0 || missed.Puzzle.HintRow != nil || ann.current().View.Board != first.View.Board {
		t.Errorf("a wrong swap gives %+v", missed)
	}
	if again := ann.try(false); again.Change != 0 || *again.Puzzle.HintRow != ann.swap(true).From.Row || again.Puzzle.Standing.SolvedToday {
		t.Errorf("a second wrong swap gives %+v", again)
	}
	late := ann.try(true)
	if want := (PuzzleStanding{ann.current().Standing.Rating, 1, 0, true}); !late.Solved || late.Change != 0 || late.Puzzle.Standing != want {
		t.Errorf("the answer at the third try gives %+v", late)
	}
	if _, err := ann.GiveUpPuzzle(t.Context(), ann.person, 1); !errors.Is(err, ErrPuzzleOver) {
		t.Errorf("giving up a solved puzzle gives %v", err)
	}
	if solved := ann.try(true); solved.Change <= 0 || solved.Puzzle.Standing.Streak != 1 || solved.SaveError != nil {
		t.Errorf("the answer at the first try gives %+v", solved)
	}
	answer := ann.swap(true)
	if shown, err := ann.GiveUpPuzzle(t.Context(), ann.person, 3); err != nil || shown.Solved || shown.Change >= 0 || shown.Event.Swap != answer {
		t.Errorf("giving up gives %+v, %v", shown, err)
	}
	c.hall.Clock().(*calendar).now = day(2)
	if next := ann.current(); next.Number != 4 || next.Standing.SolvedToday || next.Standing.Solved != 2 {
		t.Errorf("the next day begins with %+v", next)
	}
}

func TestPuzzlesFollowThePlayersStrength(t *testing.T) {
	c, _ := newCoach(t)
	for name, strength := range map[string]int{"Ann": 850, "Ben": 1500} {
		player := newSolver(t, c, name)
		for range 30 {
			if puzzle := player.current(); puzzle.Difficulty <= strength {
				player.try(true)
			} else if _, err := player.GiveUpPuzzle(t.Context(), player.person, puzzle.Number); err != nil {
				t.Fatal(err)
			}
		}
		if rating := player.current().Standing.Rating; rating < strength-120 || rating > strength+120 {
			t.Errorf("someone who solves every puzzle up to %d is rated %d", strength, rating)
		}
	}
}

func TestAPuzzleSolvedInSeveralWindowsCountsOnce(t *testing.T) {
	c, _ := newCoach(t)
	ann := newSolver(t, c, "Ann")
	answer := ann.swap(true)
	var windows sync.WaitGroup
	for range 4 {
		windows.Go(func() {
			if _, err := ann.TryPuzzle(t.Context(), ann.person, 1, answer); err != nil && !errors.Is(err, ErrPuzzleOver) {
				t.Error(err)
			}
		})
	}
	windows.Wait()
	if next := ann.current(); next.Number != 2 || next.Standing.Solved != 1 {
		t.Errorf("next is %+v", next)
	}
}

func TestPuzzlesGoOnWhenTheyCannotBeSaved(t *testing.T) {
	c, _ := newCoach(t)
	guest := solver{t, atKeyboard(t, c), play.Person{Name: "Guest"}}
	if result := guest.try(true); result.SaveError == nil || guest.current().Number != 2 {
		t.Errorf("got %+v, and then puzzle %d", result, guest.current().Number)
	}
}

func TestAMemberIsSetOnlyTheirOwnPuzzles(t *testing.T) {
	c, _ := newCoach(t)
	ann, ben := newSolver(t, c, "Ann"), newSolver(t, c, "Ben")
	if _, err := c.For(c.hall.SignIn(t.Context(), repo.ClubKey{Player: ann.person})).GiveUpPuzzle(t.Context(), ben.person, 1); err == nil {
		t.Error("Ann gives up Ben's puzzle")
	}
}

func TestAMergeKeepsTheLongerPuzzleRecord(t *testing.T) {
	c, ledger := newCoach(t)
	ann, ben, cy := newSolver(t, c, "Ann"), newSolver(t, c, "Ben"), newSolver(t, c, "Cy")
	for _, player := range []solver{ann, ben, ben, cy} {
		player.try(true)
	}
	for _, name := range []string{"Ben", "Cy"} {
		ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
			_, err := w.MergePlayers(name, "Ann", day(1))
			return err
		}))
		if solved := ann.current().Standing.Solved; solved != 2 {
			t.Errorf("with %s merged into her, Ann has solved %d", name, solved)
		}
	}
}
