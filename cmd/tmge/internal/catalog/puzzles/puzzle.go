// Package puzzles generates match-3 positions with a task that exactly one swap does, whatever falls in.
package puzzles

import (
	"tmge/cmd/tmge/internal/catalog/luckless"
	"tmge/games/match3"
)

// Task is what one swap must do.
type Task struct {
	// Make asks for Count new special tiles. Otherwise Count must come off a goal, as in [match3.Goal].
	Make  bool
	Of    match3.Tile
	Count int
	// Cascade says that the swap's own clear is not enough: the tiles that it drops must line up too.
	Cascade bool
}

// Puzzle is a position with its task and its answer.
type Puzzle struct {
	// View has goals only because a board with terrain needs them. They are not for showing.
	View   match3.View
	Task   Task
	Rating int
	Answer match3.Swap
}

// Attempt is what a swap does in a puzzle.
type Attempt struct {
	// Event has the steps to show. The new tiles in them match nothing.
	Event match3.Event
	// Done is how much of the task's Count it does, and Solved that this is all.
	Done   int
	Solved bool
}

// Try plays a swap, or says why it is not legal.
func (p Puzzle) Try(swap match3.Swap) (Attempt, error) {
	outcome, err := luckless.Play(p.View, swap)
	if err != nil {
		return Attempt{}, err
	}
	outcome.Redealt, outcome.After = nil, outcome.Board()
	done := p.Task.doneBy(outcome.Before, outcome.Steps)
	return Attempt{outcome.Event, done, done >= p.Task.Count}, nil
}

// doneBy counts what some steps do for the task, which is the board's first goal unless it is to make tiles.
func (t Task) doneBy(before match3.Board, steps []match3.Step) (done int) {
	if !t.Make {
		return before.Goals()[0].Left - steps[len(steps)-1].Board.Goals()[0].Left
	}
	for _, step := range steps {
		for _, made := range step.Made {
			if t.Of == made.Tile || t.Of == match3.AnySpecial {
				done++
			}
		}
	}
	return done
}

// sureSteps returns the steps in which the task must be done for no luck to be needed. New tiles
// can add to a second step but take nothing from it, and they can upset a third. A key is
// collected in the step after the one that drops it.
func (t Task) sureSteps(steps []match3.Step) []match3.Step {
	if t.Cascade || t.Of == match3.Key {
		return steps[:min(2, len(steps))]
	}
	return steps[:1]
}
