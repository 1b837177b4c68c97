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

func TestTrainingSetsAPlayersOwnClearestMissesTwoFromAGame(t *testing.T) {
	c, ledger := newCoach(t)
	record := store(t, ledger, careless(t, 1, 16, "Ann", "Ben"))
	training := due(t, c, "Ben", day(1))

	report, _ := searched(t, c, record)
	slices.SortStableFunc(report.Swaps, func(a, b bots.SwapReview) int { return cmp.Compare(b.Loss, a.Loss) })
	var want []int
	for _, swap := range report.Swaps {
		if swap.View.Seat == 2 && swap.IsMiss() && swap.Miss.Clear() {
			want = append(want, swap.Move)
		}
	}
	if got := movesOf(training); len(want) < 2 || !slices.Equal(got, want[:2]) || training.More != report.Seats[1].Faults-2 {
		t.Errorf("Ben is set the moves %v with %d more, want the first two of %v", got, training.More, want)
	}

	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		_, err := w.SetVoid(record.ID, record.ID, true, day(1))
		return err
	}))
	if moves := movesOf(due(t, c, "Ben", day(1))); len(moves) > 0 {
		t.Errorf("a void game gives the moves %v", moves)
	}
}

func TestAClearLessonComesBeforeACostlierVagueOne(t *testing.T) {
	lessons := []repo.Lesson{{Miss: "setup"}, {Miss: "chance"}, {Miss: "special"}, {Miss: "blast", DueOn: "2026-02-01"}, {Miss: "next", DueOn: "2026-03-01"}}
	slices.SortStableFunc(lessons, compareLessons)
	var got []string
	for _, lesson := range lessons {
		got = append(got, lesson.Miss)
	}
	if want := []string{"next", "blast", "special", "setup", "chance"}; !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestEveryPositionPromisedForTomorrowComesTomorrow(t *testing.T) {
	c, ledger := newCoach(t)
	store(t, ledger, careless(t, 1, 12, "Ann"))
	var promised []int
	for len(promised) < 5 {
		training := due(t, c, "Ann", day(1))
		set := training.Exercises
		if len(set) == 0 || len(set) > maxFromOneGame || len(set) == 2 && set[0].sameAnswer(set[1]) {
			t.Fatalf("the moves %v are set together", movesOf(training))
		}
		for _, exercise := range set {
			atKeyboard(t, c).GiveUp(exercise)
		}
		promised = append(promised, movesOf(training)...)
	}
	for seed := range int64(3) {
		store(t, ledger, careless(t, seed+2, 5, "Ann"))
	}
	tomorrow := movesOf(due(t, c, "Ann", day(2)))
	if len(tomorrow) <= len(promised) || !slices.Equal(slices.Sorted(slices.Values(tomorrow[:len(promised)])), slices.Sorted(slices.Values(promised))) {
		t.Errorf("the moves %v were promised, and %v come", promised, tomorrow)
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
