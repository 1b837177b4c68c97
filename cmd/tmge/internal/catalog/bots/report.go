package bots

import (
	"cmp"
	"math"
	"slices"

	"tmge/games/match3"
	"tmge/players"
)

const missesShown = 3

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
	Position
	Finding
}

// Finding is what the search says of a swap.
type Finding struct {
	// Best is the swap played when nothing better was found.
	Best match3.Swap
	// PlayedScore and BestScore are the level scores to expect after each, to a tenth.
	// In a timed level a second left counts as a point. In one with goals, see [match3.Choice].
	PlayedScore float64
	BestScore   float64
	// Loss is BestScore less PlayedScore, and never negative. Stake is the worst swap's loss.
	Loss, Stake float64
	Verdict     Verdict
	// Miss is what the swap overlooked, and Why what the best one does better, such as
	// "makes a bomb". Both are empty if the verdict is [Best].
	Miss Miss
	Why  string
}

// IsMiss reports whether the swap lost enough to be worth taking back.
func (f Finding) IsMiss() bool { return f.Loss >= InaccurateLoss }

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
	// Faults counts the swaps that were worse than [Good], and Costliest is the kind of miss
	// by which those lost most, or "".
	Faults    int
	Costliest Miss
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

// InaccurateLoss is the least loss that is worse than [Good].
const InaccurateLoss = 3

func verdictOf(loss float64) Verdict {
	switch {
	case loss == 0:
		return Best
	case loss < InaccurateLoss:
		return Good
	case loss < 6:
		return Inaccuracy
	case loss < 12:
		return Mistake
	}
	return Blunder
}

// Summarize makes the report of a game from the reviews of its swaps.
func Summarize(swaps []SwapReview, seats int) Report {
	report := Report{Swaps: swaps, Seats: make([]SeatReview, seats)}
	stakes, lossByMiss := make([]float64, seats), make([]map[Miss]float64, seats)
	for i := range lossByMiss {
		lossByMiss[i] = map[Miss]float64{}
	}
	for _, swap := range swaps {
		seat := &report.Seats[swap.View.Seat-1]
		seat.Swaps++
		seat.Loss = tenths(seat.Loss + swap.Loss)
		stakes[swap.View.Seat-1] += swap.Stake
		if losses := lossByMiss[swap.View.Seat-1]; swap.IsMiss() {
			seat.Faults++
			if losses[swap.Miss] += swap.Loss; losses[swap.Miss] > losses[seat.Costliest] {
				seat.Costliest = swap.Miss
			}
		}
		if swap.Verdict == Best {
			seat.BestSwaps++
		} else {
			report.Misses = append(report.Misses, swap)
		}
	}
	for i := range report.Seats {
		seat := &report.Seats[i]
		seat.Seat, seat.Accuracy = i+1, players.Accuracy(seat.Loss, stakes[i])
	}
	slices.SortStableFunc(report.Misses, func(a, b SwapReview) int { return cmp.Compare(b.Loss, a.Loss) })
	report.Misses = report.Misses[:min(len(report.Misses), missesShown)]
	return report
}

func tenths(x float64) float64 { return math.Round(x*10) / 10 }
