package prs

import (
	"slices"

	"tmge/games"
)

// Game returns the rules of Paper, Rock, Scissors.
func Game() games.Game {
	return games.Game{
		ID:    "prs",
		Title: "Paper, Rock, Scissors",
		Rules: 1,
		New:   func(games.Setup) games.State { return &round{} },
	}
}

// Event is what a throw did. After the first throw it is empty, which keeps that throw hidden.
type Event struct {
	Player   Throw
	Computer Throw
	// Verdict is 0 until both seats have thrown.
	Verdict Verdict
}

// String returns the classic announcement of the verdict.
func (e Event) String() string {
	switch e.Verdict {
	case PlayerWins:
		return "YOU WIN!"
	case ComputerWins:
		return "I WIN!"
	case Tie:
		return "IT'S A TIE!"
	}
	return "The throw is hidden."
}

type round struct {
	throws [2]Throw
	thrown [2]bool
}

func (r *round) Turn() int { return slices.Index(r.thrown[:], false) + 1 }

// MayMove lets the seats throw in either order.
func (r *round) MayMove(seat int) bool { return (seat == 1 || seat == 2) && !r.thrown[seat-1] }

func (r *round) Legal() []string {
	if r.Turn() == 0 {
		return nil
	}
	return []string{Paper.String(), Rock.String(), Scissors.String()}
}

func (r *round) Apply(move games.Move) (games.Event, error) {
	throw, err := ParseThrow(move.Text)
	if err != nil {
		return nil, err
	}
	r.throws[move.Seat-1], r.thrown[move.Seat-1] = throw, true
	if r.Turn() != 0 {
		return Event{}, nil
	}
	return Event{Player: r.throws[0], Computer: r.throws[1], Verdict: AnalyzeRound(r.throws[0], r.throws[1])}, nil
}

func (r *round) Result() games.Result {
	result := games.Result{Over: r.Turn() == 0, Seats: make([]games.SeatResult, 2)}
	if !result.Over {
		return result
	}
	for i, throw := range r.throws {
		result.Seats[i].Throw = throw.String()
		if AnalyzeRound(throw, r.throws[1-i]) == PlayerWins {
			result.Seats[i].Score = 1
		}
	}
	games.Decide(result.Seats)
	return result
}
