package match3

import (
	"errors"
	"fmt"
)

// View is what the person whose turn it is can see. It holds nothing about the tiles to come.
type View struct {
	Rules Rules
	// Level counts from 1, and Spec is its line of the level table.
	Level int
	Spec  Level
	// Seat is the one playing, out of Seats.
	Seat  int
	Seats int

	Board Board
	// Points counts the cells cleared in this level.
	Points int
	// MovesLeft is 0 in a level without a limit on moves.
	MovesLeft int
	HintsLeft int
	// MillisAllowed is the level's time with what was carried over, and MillisLeft the
	// part of it left after the last move. Both are 0 in a level without a clock.
	MillisAllowed int64
	MillisLeft    int64
	// Fresh says that the seat has made no move of any kind in this level.
	Fresh bool
}

func (v *View) timed() bool { return v.Spec.Seconds > 0 }

func (v *View) engine() engine { return newEngine(v.Spec, v.Rules.Specials) }

// checkSwap returns the reason why a swap is not legal, or nil.
func (v *View) checkSwap(swap Swap) error {
	engine := v.engine()
	switch board := v.Board; {
	case !board.has(swap.From):
		return fmt.Errorf("rows and columns go from 0 to %d", board.size-1)
	case !board.has(swap.To()):
		return errors.New("that swap goes off the edge of the board")
	case engine.firstStep(board.tiles, moveOf(swap)) != 0:
		return nil
	case board.At(swap.From) == board.At(swap.To()):
		return errors.New("those two tiles are the same colour")
	}
	return errors.New("that swap makes no run of three")
}

// bonus returns what clearing the level earns with this much to spare.
func (v *View) bonus(movesLeft int, millisLeft int64) (end Ending) {
	end.MovesLeft = max(movesLeft, 0)
	end.MoveBonus = end.MovesLeft * v.Rules.MoveBonus
	switch seconds := int(max(millisLeft, 0) / 1000); {
	case v.Level >= len(v.Rules.Levels):
		end.SecondsScored = seconds
	case v.Rules.Levels[v.Level].Seconds > 0:
		end.SecondsCarried = seconds
	}
	return end
}
