package prs

import "tmge/games"

// Game returns the rules of Paper, Rock, Scissors.
func Game() games.Game {
	return games.Game{
		ID:    "prs",
		Title: "Paper, Rock, Scissors",
		Rules: 1,
		New:   func(games.Setup) games.State { return &round{} },
	}
}

// Event is what a throw did. After seat 1's throw it is empty, which keeps that throw hidden.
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
	thrown int
}

func (r *round) Turn() int { return (r.thrown + 1) % 3 }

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
	r.throws[r.thrown] = throw
	r.thrown++
	if r.Turn() != 0 {
		return Event{}, nil
	}
	return Event{Player: r.throws[0], Computer: throw, Verdict: AnalyzeRound(r.throws[0], throw)}, nil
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
