// Package luckless plays a match-3 swap as a player can foresee it: the tiles on the board clear,
// fall and line up, and the new tiles that fall in match nothing.
package luckless

import (
	"slices"

	"tmge/games"
	"tmge/games/match3"
)

// maxRefills bounds the search for new tiles that match nothing. Most swaps need one or two tries.
const maxRefills = 200

// Outcome is what a swap does without luck.
type Outcome struct {
	match3.Event
	// Cut says that no refill without a match was found. The event then stops after its first step.
	Cut bool
	// from has the row in which each tile of the last board stood once the swap was made, or unseen for a new one.
	from [8][8]int8
}

const unseen = -1

// Play returns what a swap does, or why it is not legal. The same swap always gives the same outcome.
func Play(view match3.View, swap match3.Swap) (Outcome, error) {
	for refill := uint32(0); ; refill++ {
		event, err := view.Try(swap, games.Setup{}.Stream(refill))
		if err != nil {
			return Outcome{}, err
		}
		outcome := Outcome{Event: event, Cut: refill == maxRefills}
		if outcome.Cut {
			outcome.Event = match3.Event{Kind: event.Kind, Before: event.Before, Swap: swap, Steps: event.Steps[:1], After: event.Steps[0].Board}
		}
		if outcome.followTiles() {
			return outcome, nil
		}
	}
}

// Swaps lists the legal swaps, each from one side unless the side matters.
func Swaps(view match3.View) (swaps []match3.Swap) {
	for _, choice := range view.Rank(nil, match3.Budget{}) {
		swaps = append(swaps, choice.Swap)
	}
	return swaps
}

// Board returns the board after the last step, before any moss spreads.
func (o *Outcome) Board() match3.Board { return o.Steps[len(o.Steps)-1].Board }

// IsNew reports whether the tile in a cell of [Outcome.Board] has fallen in from above the board.
func (o *Outcome) IsNew(cell match3.Cell) bool { return o.from[cell.Row][cell.Col] == unseen }

// Fall returns how many rows the tile in a cell of [Outcome.Board] has fallen, unless it is new.
func (o *Outcome) Fall(cell match3.Cell) int { return cell.Row - int(o.from[cell.Row][cell.Col]) }

// followTiles fills in from. It gives up, and returns false, at a step that clears a new tile.
func (o *Outcome) followTiles() bool {
	for row := range o.from {
		for col := range o.from[row] {
			o.from[row][col] = int8(row)
		}
	}
	before := o.Before
	for _, step := range o.Steps {
		if slices.ContainsFunc(step.Cleared, o.IsNew) {
			return false
		}
		o.fall(before, step)
		before = step.Board
	}
	return true
}

func (o *Outcome) fall(before match3.Board, step match3.Step) {
	var gone [8][8]bool
	for _, cell := range step.Cleared {
		gone[cell.Row][cell.Col] = true
	}
	for _, made := range step.Made {
		gone[made.At.Row][made.At.Col] = false
	}
	for col := range before.Size() {
		falling := make([]int8, 0, len(o.from))
		var loose [8]bool
		for row := before.Size() - 1; row >= 0; row-- {
			cell := match3.Cell{Row: row, Col: col}
			spot := step.Board.Spot(cell)
			loose[row] = isTile(spot.Tile) && !spot.Caged
			if loose[row] && !gone[row][col] && isTile(before.At(cell)) {
				falling = append(falling, o.from[row][col])
			}
		}
		for row := before.Size() - 1; row >= 0; row-- {
			switch {
			case !loose[row]:
			case len(falling) == 0:
				o.from[row][col] = unseen
			default:
				o.from[row][col], falling = falling[0], falling[1:]
			}
		}
	}
}

func isTile(tile match3.Tile) bool {
	return tile != match3.Crate && tile != match3.Moss && tile != match3.Hole
}
