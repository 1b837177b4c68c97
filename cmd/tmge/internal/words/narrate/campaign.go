package narrate

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/play/campaign"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
	"tmge/repo"
)

// IsColour reports whether a goal asks for plain tiles.
func IsColour(of match3.Tile) bool { return of >= 'A' && of <= 'Z' }

func isSpecial(of match3.Tile) bool {
	return of == match3.AnySpecial || of == match3.Rocket || of == match3.Bomb || of == match3.Sprinkle
}

// GoalName labels a goal's count, as "Jelly" or "P tiles".
func GoalName(of match3.Tile) string {
	if IsColour(of) {
		return of.String() + " tiles"
	}
	return map[match3.Tile]string{
		match3.AnySpecial: "Specials", match3.Rocket: "Rockets", match3.Bomb: "Bombs", match3.Sprinkle: "Sprinkles",
		match3.Jelly: "Jelly", match3.Crate: "Crates", match3.Cage: "Cages", match3.Moss: "Moss", match3.Key: "Keys",
	}[of]
}

// Goal describes a goal as a task, such as "Clear 15 P tiles".
func Goal(goal match3.Goal) string {
	switch goal.Of {
	case match3.Jelly:
		return "Wipe away all the jelly"
	case match3.Crate:
		return "Break every crate"
	case match3.Cage:
		return "Open every cage"
	case match3.Moss:
		return "Clear all the moss"
	case match3.Key:
		return "Bring down " + phrase.Count(goal.Total, "key")
	case match3.AnySpecial:
		return "Set off " + phrase.Count(goal.Total, "special tile")
	case match3.Rocket, match3.Bomb, match3.Sprinkle:
		return "Set off " + phrase.Count(goal.Total, strings.TrimPrefix(bots.TileName(goal.Of), "chocolate "))
	}
	return "Clear " + phrase.Count(goal.Total, goal.Of.String()+" tile")
}

// GoalsLeft lists what is still to do on a board, as "Jelly 4, P tiles 12".
func GoalsLeft(board match3.Board) string {
	var parts []string
	for _, goal := range board.Goals() {
		if goal.Left > 0 {
			parts = append(parts, fmt.Sprint(GoalName(goal.Of), " ", goal.Left))
		}
	}
	return strings.Join(parts, ", ")
}

// StarThresholds states how many spare moves earn a level's second and third star.
func StarThresholds(puzzle match3.Puzzle) string {
	return fmt.Sprintf("2 stars with %s to spare, 3 with %d.", phrase.Count(puzzle.Stars[0], "move"), puzzle.Stars[1])
}

// AttemptEnd describes the goals that are left on an attempt's last board.
func AttemptEnd(view match3.View) string {
	left := GoalsLeft(view.Board)
	switch {
	case left == "":
		return fmt.Sprintf("Every goal is met, with %s to spare.", phrase.Count(view.MovesLeft, "move"))
	case view.MovesLeft == 0:
		return "Out of moves. Goals left: " + left + "."
	}
	return "Goals left: " + left + "."
}

// attemptEnd is [LevelEnd] for a level with goals.
func attemptEnd(name string, end match3.Ending) string {
	if !end.Cleared {
		return fmt.Sprintf("Level %d failed. %s scores %d.", end.Level, name, end.Score)
	}
	return fmt.Sprintf("Level %d cleared with %s! %s scores %d.", end.Level, phrase.Count(end.Stars, "star"), name, end.Score)
}

// SeedEarnsNothing warns of an attempt with a chosen seed.
const SeedEarnsNothing = "Practice only: an attempt with a chosen seed earns no stars, and opens no level."

// AttemptNews describes what a finished attempt changed, a sentence a line.
func AttemptNews(attempt repo.Record, before, after campaign.Progress) (lines []string) {
	level, result := attempt.Setup.Level, attempt.Result.Levels[0]
	stars, cleared := after.Totals()
	was := before.At(level)
	switch {
	case attempt.SeedChosen:
		return []string{SeedEarnsNothing}
	case after.Complete() && !before.Complete():
		lines = append(lines, fmt.Sprintf("%s has cleared all %d levels. The crown is yours!", attempt.Players[0], cleared))
	case result.Cleared && was.Stars > 0 && result.Score > was.BestScore:
		lines = append(lines, fmt.Sprintf("Your best score here: %d, up from %d.", result.Score, was.BestScore))
	case !result.Cleared && level < len(after) && !after.Open(level+1) && after.At(level).Failures > 1:
		lines = append(lines, fmt.Sprintf("To open level %d, %s.", level+1, after.UnlockHint(level)))
	}
	if after.Open(level+1) && !before.Open(level+1) && !result.Cleared {
		lines = append(lines, fmt.Sprintf("Level %d is open all the same, so you may come back to this one later.", level+1))
	}
	if result.Stars > was.Stars {
		lines = append(lines, fmt.Sprintf("That makes %d of %d stars.", stars, 3*len(after)))
	}
	return lines
}

// campaignRules is [TileRules] for a campaign.
func campaignRules(rules match3.Rules) []string {
	return []string{
		"Swap a tile with a neighbour to line up three or more of one colour.",
		"Meet every goal before the moves run out. Spare moves earn stars, and go off as rockets.",
		fmt.Sprintf("You have %s an attempt, and as many attempts as you like.", phrase.Count(rules.Hints, "hint")),
	}
}

// AttemptOutcome describes in a few words how an attempt went.
func AttemptOutcome(attempt repo.Record) string {
	result := attempt.Result
	switch {
	case !result.Over:
		return "unfinished"
	case len(result.Levels) == 0:
		return string(result.Seats[0].Outcome)
	case result.Levels[0].Cleared:
		return phrase.Count(result.Levels[0].Stars, "star") + ", " + phrase.Count(result.Levels[0].Score, "point")
	}
	return "failed after " + phrase.Count(result.Levels[0].MovesUsed, "swap")
}

// Land names the part of Quest's map that a level is in. Levels beyond the last land's belong to it too.
func Land(level int) string {
	const levelsPerLand = 10
	lands := [...]string{"Jam Meadows", "Crate Harbour", "Key Falls", "Iron Town", "Mosswood", "Crown Peaks"}
	return lands[min((level-1)/levelsPerLand, len(lands)-1)]
}
