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
	// Puzzle is the level in full, in a campaign. Its goals are those of Board.
	Puzzle Puzzle
	// Seat is the one playing, out of Seats.
	Seat  int
	Seats int

	Board Board
	// Points counts the cells cleared in this level or, in Blitz, is the score.
	Points int
	// MovesLeft is 0 in a level without a limit on moves.
	MovesLeft int
	HintsLeft int
	// MillisAllowed is the level's time with what was carried over, and MillisLeft the
	// part of it left after the last move. Both are 0 in a level without a clock.
	MillisAllowed int64
	MillisLeft    int64
	// Fresh is true if the seat has made no move of any kind in this level.
	Fresh bool

	streak streak
}

func (v *View) timed() bool { return v.Spec.Seconds > 0 }

// cleared reports whether the level's target is reached or, if it has goals, that they are met.
func (v *View) cleared() bool {
	return !v.Rules.Blitz && v.Points >= v.Spec.Target && v.Board.terrain.met(v.Board.tiles)
}

func (v *View) engine() engine {
	engine := newEngine(v.Board, v.Rules.Specials)
	if v.Rules.Blitz {
		engine.stepBonus = 1
	}
	return engine
}

// swaps lists the legal swaps.
func (v *View) swaps() []move {
	engine := v.engine()
	return engine.distinct(v.Board.tiles)
}

// checkSwap returns the reason why a swap is not legal, or nil.
func (v *View) checkSwap(swap Swap) error {
	engine := v.engine()
	switch board := v.Board; {
	case !board.has(swap.From):
		return fmt.Errorf("rows and columns go from 0 to %d", board.size-1)
	case !board.has(swap.To()):
		return errors.New("that swap goes off the edge of the board")
	case moveOf(swap).pair()&board.terrain.holes != 0:
		return errors.New("that swap goes into a hole in the board")
	case moveOf(swap).pair()&board.terrain.moss != 0:
		return errors.New("moss cannot be swapped; make a run beside it")
	case moveOf(swap).pair()&board.terrain.crates[0] != 0:
		return errors.New("a crate cannot be swapped; make a run beside it")
	case moveOf(swap).pair()&board.terrain.cages != 0:
		return errors.New("a caged tile cannot be swapped; make a run through it")
	case engine.firstStep(board.tiles, moveOf(swap)) != 0:
		return nil
	case board.At(swap.From) == board.At(swap.To()) && board.At(swap.From) != Key:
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
