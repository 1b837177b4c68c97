package coach

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

func person(t *testing.T, c *Coach, name string) play.Person {
	found, _, err := c.hall.Keyboard(t.Context()).Lookup(name)
	ok(t, err)
	return found
}

// due moves the clock on, and returns a person's training.
func due(t *testing.T, c *Coach, name string, now time.Time) Training {
	t.Helper()
	c.hall.Clock().(*calendar).now = now
	training, err := c.For(c.hall.Keyboard(t.Context())).Train(t.Context(), person(t, c, name), nil)
	ok(t, err)
	return training
}

func movesOf(training Training) (moves []int) {
	for _, exercise := range training.Exercises {
		moves = append(moves, exercise.Miss.Move)
	}
	return moves
}

func TestTrainingSetsAPlayersOwnMissesWorstFirst(t *testing.T) {
	c, ledger := newCoach(t)
	record := store(t, ledger, careless(t, 1, 16, "Ann", "Ben"))
	got := movesOf(due(t, c, "Ben", day(1)))

	report, _ := searched(t, c, record)
	slices.SortStableFunc(report.Swaps, func(a, b bots.SwapReview) int { return cmp.Compare(b.Loss, a.Loss) })
	var want []int
	for _, swap := range report.Swaps {
		if swap.View.Seat == 2 && swap.Verdict != bots.Best && swap.Verdict != bots.Good {
			want = append(want, swap.Move)
		}
	}
	if len(want) < 2 || !slices.Equal(got, want) {
		t.Errorf("Ben is set the moves %v, want %v", got, want)
	}

	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		_, err := w.SetVoid(record.ID, record.ID, true, day(1))
		return err
	}))
	if moves := movesOf(due(t, c, "Ben", day(1))); len(moves) > 0 {
		t.Errorf("a void game gives the moves %v", moves)
	}
}

func TestASwapOverlookedTwiceIsSetOnceAtATime(t *testing.T) {
	c, ledger := newCoach(t)
	store(t, ledger, careless(t, 1, 10, "Ann"))
	first, tutor := due(t, c, "Ann", day(1)), atKeyboard(t, c)
	for _, exercise := range first.Exercises {
		tutor.GiveUp(exercise)
	}
	second := due(t, c, "Ann", day(1))
	if len(first.Exercises) == setSize || first.More == 0 || len(second.Exercises)+second.More != first.More {
		t.Fatalf("the moves %v are set with %d more, and then %v", movesOf(first), first.More, movesOf(second))
	}
	if !slices.ContainsFunc(first.Exercises, second.Exercises[0].sameAnswer) {
		t.Errorf("move %d was held back, though no other has its answer", second.Exercises[0].Miss.Move)
	}
}

func TestAPositionComesBackSoonerAfterAWrongAnswer(t *testing.T) {
	c, ledger := newCoach(t)
	store(t, ledger, careless(t, 1, 5, "Ann"))
	today, worst := 1, movesOf(due(t, c, "Ann", day(1)))[0]
	for i, answer := range []struct {
		right  bool
		backIn int
	}{{false, 1}, {true, 3}, {true, 9}, {false, 1}, {true, 3}} {
		exercise := due(t, c, "Ann", day(today)).Exercises[0]
		if exercise.Miss.Move != worst {
			t.Fatalf("on day %d the first position is move %d, want %d", today, exercise.Miss.Move, worst)
		}
		swap := exercise.Miss.Played
		if answer.right {
			swap = exercise.Miss.Best
		}
		grade, err := c.For(c.hall.Keyboard(t.Context())).Answer(t.Context(), exercise, swap)
		if err != nil || grade.SaveError != nil || grade.Right() != answer.right || grade.BackIn != answer.backIn || grade.Best != exercise.Miss.Best {
			t.Fatalf("answer %d: %+v, %v", i+1, grade, err)
		}
		today += answer.backIn
		early := due(t, c, "Ann", day(today-1).Add(11*time.Hour))
		if slices.Contains(movesOf(early), worst) || early.NextOn != day(today).Format(time.DateOnly) {
			t.Fatalf("on the eve of day %d, %v are set and the next comes on %s", today, movesOf(early), early.NextOn)
		}
	}
}
