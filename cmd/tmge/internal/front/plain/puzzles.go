package plain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

const puzzleHelp = `One swap does each task. Type it as "2 3 left", or "give up", "help" or "quit".`

// Puzzles gives a player one puzzle after another until they quit. It asks who plays if there are several.
func (s *Screens) Puzzles(playing []app.Person) error { return s.end(s.puzzles(playing)) }

func (s *Screens) puzzles(playing []app.Person) error {
	pupil, err := s.askTrainee(s.Client.Tutor.Trainees(playing))
	if err != nil {
		return err
	}
	s.println(puzzleHelp)
	for solved := 0; ; {
		result, err := s.puzzle(pupil)
		switch {
		case errors.Is(err, app.ErrPuzzleOver):
			s.println(s.reason(err))
		case err != nil:
			if solved > 0 {
				s.println("", fmt.Sprintf("%s solved %s.", pupil.Name, phrase.Count(solved, "puzzle")))
			}
			return err
		case result.Solved:
			solved++
		}
	}
}

// puzzle shows the player's current puzzle, and takes swaps until it is solved or given up.
func (s *Screens) puzzle(pupil app.Person) (result app.PuzzleResult, err error) {
	puzzle, err := s.Client.Tutor.Puzzle(s.ctx, pupil)
	if err != nil {
		return result, err
	}
	s.print("\nPuzzle %d, rated %d: %s\n", puzzle.Number, puzzle.Difficulty, narrate.PuzzleTask(puzzle.Task))
	s.printWrapped("", narrate.PuzzleRule(puzzle))
	for !result.Over() {
		s.println(narrate.Board(puzzle.View.Board))
		if legend := narrate.PuzzleLegend(puzzle); legend != "" {
			s.println(legend)
		}
		if hint := narrate.PuzzleHint(puzzle); hint != "" {
			s.println(hint)
		}
		if result, err = s.askPuzzleSwap(pupil, puzzle); err != nil {
			return result, err
		}
		puzzle = result.Puzzle
		s.printPuzzleResult(result)
	}
	return result, nil
}

func (s *Screens) askPuzzleSwap(pupil app.Person, puzzle app.Puzzle) (result app.PuzzleResult, err error) {
	var over error
	err = s.ask("Your swap:", func(answer string) (err error) {
		switch answer = strings.ToLower(answer); {
		case givesUp(answer):
			result, err = s.Client.Tutor.GiveUpPuzzle(s.ctx, pupil, puzzle.Number)
		case answer == "help" || answer == "?":
			s.printTiles(puzzle.View)
			s.println(puzzleHelp)
			return errAskAgain
		case answer == match3.MoveHint:
			return errors.New(`a hint comes after two wrong swaps; "give up" shows the answer`)
		default:
			var swap match3.Swap
			if swap, err = match3.ParseSwap(answer); err == nil {
				result, err = s.Client.Tutor.TryPuzzle(s.ctx, pupil, puzzle.Number, swap)
			}
		}
		if errors.Is(err, app.ErrPuzzleOver) {
			over, err = err, nil
		}
		return err
	})
	return result, cmp.Or(err, over)
}

func (s *Screens) printPuzzleResult(result app.PuzzleResult) {
	if !result.Solved {
		s.printSteps(result.Event)
	}
	s.println(narrate.PuzzleResult(result))
	if result.Change != 0 || result.Over() {
		s.println(narrate.PuzzleRating(result.Puzzle.Standing, result.Change) + ".")
	}
	if warning := narrate.PuzzleNotKept(result); warning != "" {
		s.note(warning)
	}
	if !result.Over() {
		s.println("", "Try again: "+narrate.PuzzleTask(result.Puzzle.Task))
	}
}

// printSteps shows the board of each step of a swap, with ( ) round the tiles that it clears.
func (s *Screens) printSteps(event match3.Event) {
	board, heading := event.Before, fmt.Sprintf("%v clears the tiles in ( ):", event.Swap)
	from, to := event.Swap.From, event.Swap.To()
	moved := map[match3.Cell]match3.Cell{from: to, to: from}
	for _, step := range event.Steps {
		s.println(heading, narrate.MarkedBoard(board, func(cell match3.Cell, tile string) string {
			if origin, swapped := moved[cell]; swapped {
				tile = board.At(origin).String()
			}
			if slices.Contains(step.Cleared, cell) {
				tile = "(" + tile + ")"
			}
			return tile
		}))
		board, heading, moved = step.Board, "Then these go:", nil
	}
}
