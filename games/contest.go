package games

import (
	"errors"
	"fmt"
	"slices"
)

// MaxMoves is the most moves that one game may have.
const MaxMoves = 10_000

// maxMillis is a year: far above any real move, and far below overflow when summed.
const maxMillis = 365 * 24 * 60 * 60 * 1000

// ErrOver refuses a move made after the end of the game.
var ErrOver = errors.New("the game is over")

// Contest is one game being played: its state and the moves that led there.
type Contest struct {
	state State
	moves []Move
}

// Start begins a contest. It fails if the game cannot be played with this setup.
func (g Game) Start(setup Setup) (*Contest, error) {
	switch {
	case setup.Rules < 1 || setup.Rules > g.Rules:
		return nil, fmt.Errorf("this tmge does not know version %d of the rules of %s", setup.Rules, g.Title)
	case setup.Seats != 2 && (setup.Seats != 1 || !g.Solo):
		return nil, fmt.Errorf("%s cannot be played with %d seat(s)", g.Title, setup.Seats)
	case setup.Computer && setup.Seats != 2:
		return nil, errors.New("a computer player needs the second seat")
	}
	if g.Accepts == nil && (setup.Race || setup.Level != 0) {
		return nil, fmt.Errorf("%s has neither races nor levels to choose", g.Title)
	}
	if g.Accepts != nil {
		if err := g.Accepts(setup); err != nil {
			return nil, fmt.Errorf("%s cannot be played so: %w", g.Title, err)
		}
	}
	return &Contest{state: g.New(setup)}, nil
}

// Replay starts a contest and makes the given moves. Its error names the first move refused.
func (g Game) Replay(setup Setup, moves []Move) (*Contest, error) {
	contest, err := g.Start(setup)
	if err != nil {
		return nil, err
	}
	for i, move := range moves {
		if _, err := contest.Apply(move); err != nil {
			return nil, fmt.Errorf("move %d (%.40q) is refused: %w", i+1, move.Text, err)
		}
	}
	return contest, nil
}

// Apply makes a move and says what happened. A refused move changes nothing.
func (c *Contest) Apply(move Move) (Event, error) {
	switch turn := c.state.Turn(); {
	case turn == 0:
		return nil, ErrOver
	case !c.MayMove(move.Seat) && !c.resignsOutOfTurn(move):
		return nil, fmt.Errorf("it is seat %d's turn", turn)
	case move.Millis < 0 || move.Millis > maxMillis:
		return nil, fmt.Errorf("a move cannot take %d milliseconds", move.Millis)
	case len(c.moves) >= MaxMoves:
		return nil, fmt.Errorf("a game has at most %d moves", MaxMoves)
	}
	event, err := c.state.Apply(move)
	if err != nil {
		return nil, err
	}
	c.moves = append(c.moves, move)
	return event, nil
}

// MayMove reports whether a move of this seat would be in turn.
func (c *Contest) MayMove(seat int) bool {
	if both, ok := c.state.(Simultaneous); ok {
		return both.MayMove(seat)
	}
	return seat != 0 && seat == c.state.Turn()
}

func (c *Contest) resignsOutOfTurn(move Move) bool {
	state, ok := c.state.(interface{ MayResign(seat int) bool })
	return ok && move.Text == "resign" && state.MayResign(move.Seat)
}

// State returns the game's state, to be read. Make moves with [Contest.Apply].
func (c *Contest) State() State { return c.state }

// Moves returns the moves accepted so far.
func (c *Contest) Moves() []Move { return slices.Clone(c.moves) }
