package match3

import (
	"fmt"

	"tmge/games"
)

// The moves other than a swap.
const (
	// MoveHint asks for a swap whose first step clears the most cells, or does most for the goals.
	MoveHint = "hint"
	// MoveResign fails the level and loses the game.
	MoveResign = "resign"
	// MoveTimeout fails a timed level. It must take all the time left, which no other move may.
	MoveTimeout = "timeout"
	// MovePause only spends its time. It keeps the clock of a player who leaves mid-level.
	MovePause = "pause"
)

// Kind is the kind of move that an [Event] tells of.
type Kind string

// The kinds of move.
const (
	KindSwap    Kind = "swap"
	KindHint    Kind = MoveHint
	KindResign  Kind = MoveResign
	KindTimeout Kind = MoveTimeout
	KindPause   Kind = MovePause
)

// Event is what a move did.
type Event struct {
	Kind  Kind
	Seat  int
	Level int
	// Before is the board on which the move was made.
	Before Board
	// Swap is the swap made, or the hint given.
	Swap Swap
	// Steps is the cascade that a swap set off.
	Steps []Step
	// Points is the sum of the steps' points, without any bonus.
	Points int
	// Multiplier is the one at which a swap scored in Blitz, and otherwise 0.
	Multiplier int
	// Redealt is the new board if the last step left no legal swap, and otherwise nil.
	Redealt *Board
	// Ended is the level's result if the move ended it, and otherwise nil.
	Ended *Ending
	// Finale follows the swap that meets a level's goals: steps in which the spare moves
	// become rockets, and every special tile goes off. In Blitz it follows the move that ends the time.
	Finale []Step
	// After is the board that the move leaves. Moss may have spread on it since the last step.
	After Board
}

// Ending is a level's result with the parts of its bonus. All are 0 for a failed level.
type Ending struct {
	games.LevelResult
	// MovesLeft is the number of moves not needed, and MoveBonus what they scored in all,
	// with the cells that a finale cleared.
	MovesLeft int
	MoveBonus int
	// SecondsCarried go on to the seat's next level.
	SecondsCarried int
	// SecondsScored are left after the last level, and scored a point each.
	SecondsScored int
	// TopMultiplier is the highest reached in Blitz, and 0 in other games. Its finale scores
	// at that, and makes FinalePoints of the score.
	TopMultiplier, FinalePoints int
}

// String describes the event in one line.
func (e Event) String() string {
	text := string(e.Kind)
	switch e.Kind {
	case KindSwap:
		text = fmt.Sprintf("%v clears %d", e.Swap, e.Points)
		if e.Multiplier > 0 {
			text = fmt.Sprintf("%v scores %d at x%d", e.Swap, e.Points, e.Multiplier)
		}
		if len(e.Steps) > 1 {
			text += fmt.Sprintf(" in %d steps", len(e.Steps))
		}
	case KindHint:
		text = fmt.Sprintf("hint: %v", e.Swap)
	}
	switch {
	case e.Redealt != nil:
		text += "; no swap is left, so a new board is dealt"
	case e.Ended != nil && e.Ended.Cleared:
		text += fmt.Sprintf("; level %d cleared with a score of %d", e.Level, e.Ended.Score)
	case e.Ended != nil:
		text += fmt.Sprintf("; level %d failed with a score of %d", e.Level, e.Ended.Score)
	}
	return text
}
