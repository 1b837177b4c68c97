package narrate

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/words/phrase"
)

// ReviewSummary says in one plain sentence how a player did.
func ReviewSummary(name string, seat bots.SeatReview) string {
	habit, _ := seat.Costliest.Describe()
	switch {
	case seat.Swaps == 0:
		return name + " made no swap."
	case seat.Faults == 0:
		return name + " chose every swap well."
	}
	return fmt.Sprintf("%s chose %d of %s well; %s cost most.", name, seat.Swaps-seat.Faults, phrase.Count(seat.Swaps, "swap"), habit)
}

// VerdictName formats a verdict, as "a mistake".
func VerdictName(verdict bots.Verdict) string {
	switch verdict {
	case bots.Best:
		return "the best swap"
	case bots.Good:
		return "a good swap"
	case bots.Inaccuracy:
		return "an inaccuracy"
	}
	return "a " + string(verdict)
}

// Accuracy sums up one player's swaps in a review.
func Accuracy(name string, seat bots.SeatReview) string {
	if seat.Swaps == 0 {
		return name + " made no swap."
	}
	return fmt.Sprintf("%s: accuracy %.1f%%, best swap found %d of %d times, %.1f points given away.",
		name, seat.Accuracy, seat.BestSwaps, seat.Swaps, seat.Loss)
}

// Miss describes where a swap was made and what it cost.
func Miss(name string, miss bots.SwapReview) string {
	return fmt.Sprintf("%s, level %d, swap %d: %s, %.1f points given away.", name, miss.View.Level, miss.Number, miss.Verdict, miss.Loss)
}

// WhyBetter says what the best swap does better than the one played, and whether that came from a
// hint or from the level's card. It is empty if there is nothing to say.
func WhyBetter(swap bots.SwapReview) string {
	var sentences []string
	if swap.Why != "" {
		sentences = append(sentences, fmt.Sprintf("%v %s.", swap.Best, swap.Why))
	}
	switch {
	case swap.FollowsTip():
		sentences = append(sentences, fmt.Sprintf("%v is what this level asks for.", swap.Played))
	case swap.Hinted && swap.IsMiss():
		sentences = append(sentences, fmt.Sprintf("%v followed the hint, and a hint counts only the first step.", swap.Played))
	case swap.Hinted:
		sentences = append(sentences, fmt.Sprintf("%v followed the hint.", swap.Played))
	}
	return strings.Join(sentences, " ")
}

// ExpectLegend explains the Expect column of a review. Any one position of the game shows which explanation applies.
func ExpectLegend(position bots.Position) string {
	if position.HasGoals() {
		return "Expect: what a swap leads to on average, whatever falls in. The score plays no part: " +
			"clearing the level counts as 70 points, each spare move as 3, and falling short as up to 40."
	}
	if position.View.Rules.Blitz {
		return "Expect: the points of this swap and the next three on average, before the multiplier, and 10 for each special tile then left."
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
