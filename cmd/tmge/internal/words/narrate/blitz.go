package narrate

import (
	"fmt"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

// blitzRules is [TileRules] for Blitz.
func blitzRules(rules match3.Rules) []string {
	return []string{
		fmt.Sprintf("Score all you can in %d seconds, by lining up three or more of one colour.", rules.Levels[0].Seconds),
		"A tile is 1 point, 2 in a cascade's second step, and so on.",
		MultiplierRule,
		"Special tiles left at the end go off, at your highest multiplier.",
	}
}

// MultiplierRule explains the multiplier of Blitz.
var MultiplierRule = fmt.Sprintf("A swap within %d seconds raises the multiplier, up to x%d. A stall halves it.",
	match3.MultiplierMillis/1000, match3.MaxMultiplier)

// Multiplier describes the multiplier of a Blitz, millis after the last move, and how long it will last.
func Multiplier(view match3.View, millis int64) string {
	multiplier, left := view.Multiplier(millis)
	if left == 0 {
		return fmt.Sprint("Multiplier: x", multiplier)
	}
	return fmt.Sprintf("Multiplier: x%d, for %.1f s", multiplier, float64(left)/1000)
}

// Finale describes what the special tiles left on the board brought, or is "" if there was no finale.
func Finale(event match3.Event) string {
	switch end := event.Ended; {
	case event.Finale == nil:
	case end.FinalePoints > 0:
		return fmt.Sprintf("Fireworks! The special tiles left go off at x%d, for %s.", end.TopMultiplier, phrase.Count(end.FinalePoints, "point"))
	case end.MovesLeft > 0:
		return fmt.Sprintf("Fireworks! With %s left, the finale scores %d.", phrase.Count(end.MovesLeft, "move"), end.MoveBonus)
	}
	return ""
}

// blitzEnd is [LevelEnd] for Blitz.
func blitzEnd(name string, end match3.Ending) string {
	return fmt.Sprintf("%s scores %d: %s", name, end.Score, BlitzFacts(end))
}

// BlitzFacts sums up how a Blitz was played.
func BlitzFacts(end match3.Ending) string {
	text := fmt.Sprintf("%s, up to x%d", phrase.Count(end.MovesUsed, "swap"), end.TopMultiplier)
	if end.FinalePoints > 0 {
		text += fmt.Sprintf(", and %d in the finale", end.FinalePoints)
	}
	return text + "."
}

// PointsOf describes a level's points with its target, if it has one, as "12 of 30".
func PointsOf(points, target int) string {
	if target == 0 {
		return fmt.Sprint(points)
	}
	return fmt.Sprintf("%d of %d", points, target)
}
