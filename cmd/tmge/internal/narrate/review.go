package narrate

import (
	"fmt"
	"strings"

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

// Why says what the best swap does better than the one played, and whether that came from a
// hint. It is empty if there is nothing to say.
func Why(swap bots.SwapReview) string {
	var sentences []string
	if swap.Why != "" {
		sentences = append(sentences, fmt.Sprintf("%v %s.", swap.Best, swap.Why))
	}
	if swap.Hinted {
		sentences = append(sentences, fmt.Sprintf("%v followed the hint, and a hint counts only the first step.", swap.Played))
	}
	return strings.Join(sentences, " ")
}

// MissKind names a kind of miss, and says how to avoid it.
func MissKind(miss bots.Miss) (name, advice string) {
	switch miss {
	case bots.MissedFinish:
		return "not finishing a level", "Near the end, count whether one swap is enough."
	case bots.MissedSpecial:
		return "passing up a special tile", "Look for four or five in a group before you take three."
	case bots.MissedGoal:
		return "swapping away from the goals", "Only the goals clear a level, so look there first."
	case bots.SpentEarly:
		return "spending a special tile too soon", "Two side by side, or one on the last swap, bring more."
	case bots.MissedBlast:
		return "leaving a special tile unused", "Count what each one would clear before you swap elsewhere."
	case bots.EndedEarly:
		return "finishing with a small swap", "Everything that the last swap clears counts, so line up a big one."
	case bots.MissedMatch:
		return "taking a smaller match", "Look over the whole board before you take the first three you see."
	case bots.MissedCascade:
		return "overlooking a cascade", "See what will line up once the tiles have fallen."
	}
	return "leaving a poor board", "Keep near-matches intact, and ask what your next swap will be."
}

// Expectation says what the figures of a review stand for, going by one of its positions.
func Expectation(position bots.Position) string {
	if position.HasGoals() {
		return "Expect: what a swap leads to on average, whatever falls in. The score plays no part: " +
			"clearing the level counts as 70 points, each spare move as 3, and falling short as up to 40."
	}
	text := "Expect: the level score that a swap leads to on average, whatever falls in."
	if position.View.MillisAllowed > 0 {
		text += "\nEach second left at the end of the level counts as a point."
	}
	return text
}

// AccuracyScale says how to read an accuracy.
const AccuracyScale = "Accuracy runs from 0 for always the worst swap to 100 for always the best."

// NoMisses is the review of a game without a miss.
const NoMisses = "No swap was worth taking back."
