package bots

import (
	"fmt"

	"tmge/games"
	"tmge/games/match3"
)

// fastestPace is the least time per swap, in milliseconds, that a review assumes. Scripted games may have taken none.
const fastestPace = 1000

// Position is a swap and all that its player knew. The luck that followed is not in it.
type Position struct {
	View   match3.View
	Played match3.Swap
	// Hinted says that the swap played is the one that a hint had just shown.
	Hinted bool
	// Move is the swap's place among all the game's moves, and Number its place among the
	// swaps of its seat and level. Both count from 1.
	Move, Number int
	// millis is the time that the swap took, and pace its player's mean for the game.
	millis, pace int64
	// stream picks the random stream from which the search draws new tiles.
	stream int
}

// HasGoals reports whether the level is played for its goals, and not for points.
func (p Position) HasGoals() bool { return len(p.View.Board.Goals()) > 0 }

// Positions replays a match-3 game, finished or not, and returns the position before each swap.
func Positions(game games.Game, setup games.Setup, moves []games.Move) ([]Position, error) {
	contest, err := game.Start(setup)
	if err != nil {
		return nil, err
	}
	state, ok := contest.State().(*match3.State)
	if !ok {
		return nil, fmt.Errorf("only match-3 games have a review, and this is %s", game.Title)
	}
	var positions []Position
	var numbers, moved [2]int
	var hints [2]*match3.Swap
	for i, move := range moves {
		var view match3.View
		if 1 <= move.Seat && move.Seat <= setup.Seats {
			view = state.ViewOf(move.Seat)
		}
		applied, err := contest.Apply(move)
		if err != nil {
			return nil, fmt.Errorf("the game does not replay at move %d: %w", i+1, err)
		}
		seat := move.Seat - 1
		moved[seat]++
		stream := i + 1
		if setup.Race {
			stream = moved[seat] // count only this seat's moves, so that the rival's pace does not change the random stream
		}
		if view.Fresh {
			numbers[seat], hints[seat] = 0, nil
		}
		switch event := applied.(match3.Event); event.Kind {
		case match3.KindHint:
			hints[seat] = &event.Swap
		case match3.KindSwap:
			numbers[seat]++
			hinted := hints[seat] != nil && SameTiles(*hints[seat], event.Swap)
			positions = append(positions, Position{
				View: view, Played: event.Swap, Hinted: hinted, Move: i + 1, Number: numbers[seat], millis: move.Millis, stream: stream,
			})
			hints[seat] = nil
		}
	}
	setPaces(positions)
	return positions, nil
}

// SameTiles reports whether two swaps exchange the same two tiles, from whichever side.
func SameTiles(a, b match3.Swap) bool { return a == b || a.From == b.To() && a.To() == b.From }

// setPaces gives each position its seat's mean time for a swap. A slow player has fewer swaps to plan with.
func setPaces(positions []Position) {
	var millis, swaps [2]int64
	for _, p := range positions {
		millis[p.View.Seat-1] += p.millis
		swaps[p.View.Seat-1]++
	}
	for i, p := range positions {
		positions[i].pace = max(millis[p.View.Seat-1]/swaps[p.View.Seat-1], fastestPace)
	}
}
