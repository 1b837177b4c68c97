package narrate

import (
	"fmt"

	"tmge/cmd/tmge/internal/bots"
)

// Accuracy sums up one player's swaps in a review.
func Accuracy(name string, seat bots.SeatReview) string {
	if seat.Swaps == 0 {
		return name + " made no swap."
	}
	return fmt.Sprintf("%s: accuracy %.1f%%, best swap found %d of %d times, %.1f points given away.",
		name, seat.Accuracy, seat.BestSwaps, seat.Swaps, seat.Loss)
}

// Miss tells where a swap was made and what it cost.
func Miss(name string, miss bots.SwapReview) string {
	return fmt.Sprintf("%s, level %d, swap %d: %s, %.1f points given away.", name, miss.View.Level, miss.Number, miss.Verdict, miss.Loss)
}

// AccuracyScale says how to read an accuracy.
const AccuracyScale = "Accuracy runs from 0 for always the worst swap to 100 for always the best."

// NoMisses is the review of a game without a miss.
const NoMisses = "No swap was worth taking back."
