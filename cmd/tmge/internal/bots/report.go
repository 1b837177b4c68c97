package bots

import "tmge/games/match3"

// Report is the review of a match-3 game.
type Report struct {
	// Swaps has every swap of the game, in the order played.
	Swaps []SwapReview
	// Seats has one entry a seat, seat 1 first.
	Seats []SeatReview
	// Misses has the three costliest swaps, worst first; fewer if fewer were misses.
	Misses []SwapReview
}

// SwapReview compares one swap with the best on its board.
type SwapReview struct {
	// Move is the swap's place among all the game's moves, and Number its place among the
	// swaps of its seat and level. Both count from 1.
	Move   int
	Number int
	Seat   int
	Level  int
	// Board is the board before the swap.
	Board match3.Board
	// Best is the same as Played when nothing better was found.
	Played match3.Swap
	Best   match3.Swap
	// PlayedScore and BestScore are the level scores to expect after each, to a tenth.
	// In a timed level a second left counts as a point.
	PlayedScore float64
	BestScore   float64
	// Loss is BestScore less PlayedScore, and never negative.
	Loss    float64
	Verdict Verdict
}

// SeatReview sums up one seat's swaps.
type SeatReview struct {
	Seat  int
	Swaps int
	// BestSwaps counts those with the verdict [Best].
	BestSwaps int
	// Loss is the sum of their losses.
	Loss float64
	// Accuracy is 100 for always the best swap and 0 for always the worst, to a tenth.
	// It means nothing if Swaps is 0.
	Accuracy float64
}

// Verdict is a swap's loss in a word.
type Verdict string

// The verdicts, best first.
const (
	Best       Verdict = "best"
	Good       Verdict = "good"
	Inaccuracy Verdict = "inaccuracy"
	Mistake    Verdict = "mistake"
	Blunder    Verdict = "blunder"
)

func verdictOf(loss float64) Verdict {
	switch {
	case loss == 0:
		return Best
	case loss < 3:
		return Good
	case loss < 6:
		return Inaccuracy
	case loss < 12:
		return Mistake
	}
	return Blunder
}
