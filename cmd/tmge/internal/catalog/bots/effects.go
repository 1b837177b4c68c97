package bots

import (
	"slices"

	"tmge/cmd/tmge/internal/catalog/luckless"
	"tmge/games/match3"
)

// effects is what a swap does that a player can work out from the board, with what its playouts showed.
type effects struct {
	match3.Choice
	// cells counts the tiles that the swap itself clears, and allCells those with its cascade.
	cells, allCells int
	// firstGoalProgress and goalProgress are what those take off each goal.
	firstGoalProgress, goalProgress []int
	// made and fired are the strongest special tiles that it makes and sets off, or 0.
	made, fired   match3.Tile
	madeInCascade bool
	clears        bool

	// keyRows is how far it lowers the keys, and obstacles counts the layers of crate and the cages that it breaks.
	keyRows, obstacles int
	// gaps counts the new tiles' cells that are in line with two of one colour, and moved the new tiles and those that drop.
	gaps, moved int
	// sure sums up the following swaps that need no new tile. possible also has those in which a new tile happens to
	// match.
	sure, possible nextSwaps
}

// nextSwaps sums up some swaps of the board that a swap leaves.
type nextSwaps struct {
	count int
	// made is the strongest special tile that one of them makes, and gain the most that one
	// takes off the goals or, without goals, off the board.
	made                    match3.Tile
	gain                    int
	makingSwap, gainingSwap match3.Swap
}

// finishes reports whether the swap clears the level without luck, and did in every playout.
func (e effects) finishes() bool { return e.clears && e.ClearRate == 1 && e.Swaps == 1 }

// hasNextSwap reports whether in most playouts the level goes on after this swap.
func (e effects) hasNextSwap() bool { return e.Swaps >= 1.5 }

// strength orders the special tiles, and is 0 for any other.
func strength(tile match3.Tile) int {
	return 1 + slices.Index([]match3.Tile{match3.Rocket, match3.Bomb, match3.Sprinkle}, tile)
}

func stronger(a, b match3.Tile) match3.Tile {
	if strength(b) > strength(a) {
		return b
	}
	return a
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// goalProgressBetween returns what has come off each goal.
func goalProgressBetween(before, after match3.Board) (work []int) {
	goals := before.Goals()
	for i, goal := range after.Goals() {
		work = append(work, goals[i].Left-goal.Left)
	}
	return work
}

func (p Position) effectsOf(choice match3.Choice) effects {
	outcome, _ := luckless.Play(p.View, choice.Swap) // the search ranks only legal swaps
	before, first := p.View.Board, outcome.Steps[0]
	e := effects{
		Choice: choice, cells: len(first.Cleared), firstGoalProgress: goalProgressBetween(before, first.Board), goalProgress: goalProgressBetween(before, outcome.Board()),
		clears: outcome.Ended != nil && outcome.Ended.Cleared,
	}
	for _, blast := range first.Fired {
		e.fired = stronger(e.fired, blast.Tile)
	}
	for i, step := range outcome.Steps {
		e.allCells += len(step.Cleared)
		for _, made := range step.Made {
			if strength(made.Tile) > strength(e.made) {
				e.made, e.madeInCascade = made.Tile, i > 0
			}
		}
	}
	e.compareBoards(&outcome)
	e.findNextSwaps(p.View, &outcome)
	return e
}

func (e *effects) compareBoards(outcome *luckless.Outcome) {
	before, after := outcome.Before, outcome.Board()
	size := before.Size()
	for i := range size * size {
		cell := match3.Cell{Row: i / size, Col: i % size}
		was, is := before.Spot(cell), after.Spot(cell)
		if was.Tile == match3.Key {
			e.keyRows += size - 1 - cell.Row
		}
		if is.Tile == match3.Key {
			e.keyRows -= size - 1 - cell.Row
		}
		e.obstacles += was.Layers - is.Layers
		if was.Caged && !is.Caged {
			e.obstacles++
		}
		if outcome.IsNew(cell) && completesRun(outcome, cell) {
			e.gaps++
		}
		if outcome.IsNew(cell) || outcome.Fall(cell) > 0 {
			e.moved++
		}
	}
}

// completesRun reports whether a cell lies in a line of three with two old tiles of one colour.
func completesRun(outcome *luckless.Outcome, cell match3.Cell) bool {
	colourAt := func(rows, cols int) match3.Tile {
		at := match3.Cell{Row: cell.Row + rows, Col: cell.Col + cols}
		if tile := outcome.Board().At(at); 'A' <= tile && tile <= 'Z' && !outcome.IsNew(at) {
			return tile
		}
		return 0
	}
	return slices.ContainsFunc([][2]int{{-2, -1}, {-1, 1}, {1, 2}}, func(others [2]int) bool {
		across, down := colourAt(0, others[0]), colourAt(others[0], 0)
		return across != 0 && across == colourAt(0, others[1]) || down != 0 && down == colourAt(others[1], 0)
	})
}

func (e *effects) findNextSwaps(view match3.View, outcome *luckless.Outcome) {
	view.Board = outcome.Board()
	for _, swap := range luckless.Swaps(view) {
		if outcome.IsNew(swap.From) || outcome.IsNew(swap.To()) {
			continue
		}
		event, _ := view.Try(swap, Position{}.random())
		step := event.Steps[0]
		old := len(slices.DeleteFunc(slices.Clone(step.Cleared), outcome.IsNew))
		if old == len(step.Cleared) {
			e.sure.add(swap, view.Board, step)
		}
		if old == len(step.Cleared) || old >= 3 || len(step.Fired) > 0 {
			e.possible.add(swap, view.Board, step)
		}
	}
}

func (n *nextSwaps) add(swap match3.Swap, board match3.Board, step match3.Step) {
	n.count++
	for _, made := range step.Made {
		if strength(made.Tile) > strength(n.made) {
			n.made, n.makingSwap = made.Tile, swap
		}
	}
	gain := len(step.Cleared)
	if work := goalProgressBetween(board, step.Board); work != nil {
		gain = sum(work)
	}
	if gain > n.gain {
		n.gain, n.gainingSwap = gain, swap
	}
}
