package coach

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"tmge/cmd/tmge/internal/catalog/puzzles"
	"tmge/cmd/tmge/internal/play"
	"tmge/games/match3"
	"tmge/players"
	"tmge/repo"
)

const (
	firstPuzzleRating = 1000
	// firstDeviation lets the first few puzzles move a rating by about 70 each, and puzzleDeviation
	// allows for a level's puzzles differing among themselves.
	firstDeviation, puzzleDeviation = 180, 100
	// hintAfter is the number of wrong swaps that earns a hint.
	hintAfter = 2
)

// ErrPuzzleOver refuses a swap in a puzzle that the player has gone on from, as in another window. Ask for the puzzle again.
var ErrPuzzleOver = errors.New("that puzzle has been played in another window")

// PuzzleStanding is how a player stands with puzzles.
type PuzzleStanding struct {
	Rating int
	// Solved counts the puzzles solved, and Streak the latest ones in a row that were solved at the first try.
	Solved, Streak int
	SolvedToday    bool
}

// Puzzle is the puzzle that a player is set until they solve it or give up. It holds no answer.
type Puzzle struct {
	// Number counts the player's puzzles from 1.
	Number int
	Task   puzzles.Task
	// View has the board. Its goals and moves mean nothing, and are not for showing.
	View       match3.View
	Difficulty int
	// Misses counts the wrong swaps tried. After a few, HintRow is a row that the answer touches; until then it is nil.
	Misses   int
	HintRow  *int
	Standing PuzzleStanding
}

// PuzzleResult is what came of a swap in a puzzle, or of giving up.
type PuzzleResult struct {
	// Attempt has the steps to show: those of the answer after giving up.
	puzzles.Attempt
	GaveUp bool
	// Puzzle is the same puzzle, with the misses, hint and standing that hold now.
	Puzzle Puzzle
	// Change is what this did to the rating. Only a puzzle's first try does anything.
	Change int
	// SaveError says why the result could not be saved, or is nil. An unsaved result is kept in memory.
	SaveError error
}

// Over reports whether the next puzzle is set. Otherwise the same may be tried again.
func (r PuzzleResult) Over() bool { return r.Solved || r.GaveUp }

// PuzzleStanding returns how a person stands with puzzles. It reads one row and makes no puzzle.
func (t Tutor) PuzzleStanding(ctx context.Context, person play.Person) (PuzzleStanding, error) {
	record, err := t.readPuzzleRecord(ctx, person)
	return t.standingOf(record), err
}

// Puzzle returns the puzzle that a person is set now.
func (t Tutor) Puzzle(ctx context.Context, person play.Person) (Puzzle, error) {
	record, err := t.readPuzzleRecord(ctx, person)
	if err != nil {
		return Puzzle{}, err
	}
	return t.withoutAnswer(puzzleOf(record), record), nil
}

// TryPuzzle plays a swap in a person's puzzle with this number. A swap that is not legal is
// refused with the reason, and counts for nothing.
func (t Tutor) TryPuzzle(ctx context.Context, person play.Person, number int, swap match3.Swap) (PuzzleResult, error) {
	return t.answerPuzzle(ctx, person, number, &swap)
}

// GiveUpPuzzle shows the answer to a person's puzzle with this number, and counts it as failed.
func (t Tutor) GiveUpPuzzle(ctx context.Context, person play.Person, number int) (PuzzleResult, error) {
	return t.answerPuzzle(ctx, person, number, nil)
}

func (t Tutor) answerPuzzle(ctx context.Context, person play.Person, number int, swap *match3.Swap) (result PuzzleResult, err error) {
	before, err := t.readPuzzleRecord(ctx, person)
	if err != nil {
		return result, err
	} else if before.Number != number {
		return result, ErrPuzzleOver
	}
	puzzle := puzzleOf(before)
	if result.Attempt, err = puzzle.Try(*cmp.Or(swap, &puzzle.Answer)); err != nil {
		return result, err
	}
	result.GaveUp = swap == nil
	result.Solved = result.Solved && !result.GaveUp

	after := recordAfter(before, puzzle, result, t.session.Now())
	result.SaveError = t.coach.hall.Change(func(w *repo.Writer) error {
		if current, err := t.coach.puzzleRecord(w.Reader, person); err != nil {
			return err
		} else if current != before {
			return ErrPuzzleOver // only one try can be the first
		}
		return w.SavePuzzleRecord(after)
	})
	if errors.Is(result.SaveError, ErrPuzzleOver) {
		return PuzzleResult{}, ErrPuzzleOver
	} else if result.SaveError != nil {
		t.coach.unsavedPuzzles.Store(person, after)
	}

	shown := after
	if result.Over() {
		shown.Number, shown.Misses = before.Number, before.Misses
	}
	result.Puzzle = t.withoutAnswer(puzzle, shown)
	result.Change = result.Puzzle.Standing.Rating - t.standingOf(before).Rating
	return result, nil
}

func recordAfter(record repo.PuzzleRecord, puzzle puzzles.Puzzle, result PuzzleResult, now time.Time) repo.PuzzleRecord {
	if record.Misses == 0 {
		encounter := players.Encounter{Opponent: players.Rating{Value: float64(puzzle.Rating), Deviation: puzzleDeviation}}
		if result.Solved {
			encounter.Score = 1
			record.Streak++
		} else {
			record.Streak = 0
		}
		record.Rating = record.After(encounter)
	}
	if result.Solved {
		record.Solved, record.SolvedOn = record.Solved+1, now.Format(time.DateOnly)
	}
	if result.Over() {
		return setNextPuzzle(record)
	}
	record.Misses++
	return record
}

func setNextPuzzle(record repo.PuzzleRecord) repo.PuzzleRecord {
	record.Number, record.Misses = record.Number+1, 0
	record.Level = int(puzzles.Next(puzzles.Level(record.Level), int(record.Value), seedOf(record)))
	return record
}

func seedOf(record repo.PuzzleRecord) puzzles.Seed {
	return puzzles.Seed{Player: record.Player, Number: record.Number}
}

func puzzleOf(record repo.PuzzleRecord) puzzles.Puzzle {
	return puzzles.New(puzzles.Level(record.Level), seedOf(record))
}

func (t Tutor) withoutAnswer(puzzle puzzles.Puzzle, record repo.PuzzleRecord) Puzzle {
	shown := Puzzle{
		Number: record.Number, Task: puzzle.Task, View: puzzle.View, Difficulty: puzzle.Rating, Misses: record.Misses, Standing: t.standingOf(record),
	}
	if record.Misses >= hintAfter {
		shown.HintRow = new(puzzle.Answer.From.Row)
	}
	return shown
}

func (t Tutor) standingOf(record repo.PuzzleRecord) PuzzleStanding {
	return PuzzleStanding{int(math.Round(record.Value)), record.Solved, record.Streak, record.SolvedOn == t.session.Now().Format(time.DateOnly)}
}

func (t Tutor) readPuzzleRecord(ctx context.Context, person play.Person) (record repo.PuzzleRecord, err error) {
	if err := t.mayTrain(person); err != nil {
		return record, err
	}
	err = t.coach.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		record, err = t.coach.puzzleRecord(r, person)
		return err
	})
	return record, err
}

// puzzleRecord returns the ledger's record, or a newcomer's, unless one that could not be saved is further on.
func (c *Coach) puzzleRecord(r *repo.Reader, person play.Person) (repo.PuzzleRecord, error) {
	record, found, err := r.PuzzleRecord(person.ID)
	if !found {
		rating := players.NewRating()
		rating.Value, rating.Deviation = firstPuzzleRating, firstDeviation
		record = setNextPuzzle(repo.PuzzleRecord{Player: person.ID, Rating: rating})
	}
	if kept, isKept := c.unsavedPuzzles.Load(person); isKept {
		if unsaved := kept.(repo.PuzzleRecord); cmp.Or(unsaved.Number-record.Number, unsaved.Misses-record.Misses) > 0 {
			record = unsaved
		}
	}
	return record, err
}
