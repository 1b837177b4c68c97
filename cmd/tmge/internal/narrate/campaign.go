package narrate

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/campaign"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/games/match3"
	"tmge/repo"
)

// Element is something that a campaign's board can have, explained.
type Element struct {
	Name, Rule string
	// Samples are cells that show it.
	Samples []match3.Spot
	// is says that a cell has it.
	is func(match3.Spot) bool
}

func elements() []Element {
	crate := func(layers int) match3.Spot { return match3.Spot{Tile: match3.Crate, Layers: layers} }
	holds := func(tile match3.Tile) func(match3.Spot) bool {
		return func(spot match3.Spot) bool { return spot.Tile == tile }
	}
	return []Element{
		{"Jelly", "It lies under a tile and stays put. Clear the tile on it to wipe it away.",
			[]match3.Spot{{Tile: 'Y', Jelly: 1}}, func(spot match3.Spot) bool { return spot.Jelly > 0 }},
		{"Holes", "No run crosses a hole, but tiles fall past it and blasts fly over it.",
			[]match3.Spot{{Tile: 'A'}, {Tile: match3.Hole}, {Tile: 'A'}}, holds(match3.Hole)},
		{"Crates", "A run beside a crate, or a blast on it, breaks one layer. Each x is a layer.",
			[]match3.Spot{crate(1), crate(2), crate(3)}, holds(match3.Crate)},
		{"Thick jelly", "It has two layers, so the tile on it must be cleared twice.",
			[]match3.Spot{{Tile: 'Y', Jelly: 2}}, func(spot match3.Spot) bool { return spot.Jelly > 1 }},
		{"Keys", "Clear the tiles under a key, to bring it down to the foot of its column.",
			[]match3.Spot{{Tile: match3.Key}}, holds(match3.Key)},
		{"Cages", "A caged tile cannot move. A run through it, or a blast, opens the cage.",
			[]match3.Spot{{Tile: 'P', Caged: true}}, func(spot match3.Spot) bool { return spot.Caged }},
		{"Moss", "A run beside it or a blast clears it. What is left takes a tile after each swap.",
			[]match3.Spot{{Tile: match3.Moss}}, holds(match3.Moss)},
	}
}

// Elements returns those that a level starts with.
func Elements(puzzle match3.Puzzle) []Element {
	board := puzzle.Board()
	return slices.DeleteFunc(elements(), func(element Element) bool {
		for i := range board.Size() * board.Size() {
			if element.is(board.Spot(match3.Cell{Row: i / board.Size(), Col: i % board.Size()})) {
				return false
			}
		}
		return true
	})
}

// Novelties returns the elements of a level that no earlier one has, and orders if they are new.
func Novelties(levels []match3.Puzzle, level int) []Element {
	known := map[string]bool{}
	for _, earlier := range levels[:level-1] {
		for _, element := range append(Elements(earlier), orders(earlier)...) {
			known[element.Name] = true
		}
	}
	puzzle := levels[level-1]
	return slices.DeleteFunc(append(Elements(puzzle), orders(puzzle)...), func(element Element) bool { return known[element.Name] })
}

// orders explains the kinds of order among a level's goals.
func orders(puzzle match3.Puzzle) (kinds []Element) {
	var colours, specials []match3.Spot
	for _, goal := range puzzle.Board().Goals() {
		switch {
		case isColour(goal.Of):
			colours = append(colours, match3.Spot{Tile: goal.Of})
		case isSpecial(goal.Of):
			specials = []match3.Spot{{Tile: match3.Rocket}, {Tile: match3.Bomb}, {Tile: match3.Sprinkle}}
		}
	}
	if colours != nil {
		kinds = append(kinds, Element{Name: "Orders", Samples: colours,
			Rule: "Swap two neighbours to line up three or more. Tiles of the colours asked for count."})
	}
	if specials != nil {
		kinds = append(kinds, Element{Name: "Special tiles", Samples: specials,
			Rule: "Groups of 4, 5 and 7 make them. Swap one to set it off: only then does it count."})
	}
	return kinds
}

func isColour(of match3.Tile) bool { return of >= 'A' && of <= 'Z' }

func isSpecial(of match3.Tile) bool {
	return of == match3.AnySpecial || of == match3.Rocket || of == match3.Bomb || of == match3.Sprinkle
}

// GoalName labels a goal's count, as "Jelly" or "P tiles".
func GoalName(of match3.Tile) string {
	if isColour(of) {
		return of.String() + " tiles"
	}
	return map[match3.Tile]string{
		match3.AnySpecial: "Specials", match3.Rocket: "Rockets", match3.Bomb: "Bombs", match3.Sprinkle: "Sprinkles",
		match3.Jelly: "Jelly", match3.Crate: "Crates", match3.Cage: "Cages", match3.Moss: "Moss", match3.Key: "Keys",
	}[of]
}

// Goal words a goal as a task, such as "Clear 15 P tiles".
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
		return "Set off " + phrase.Count(goal.Total, strings.TrimPrefix(TileName(goal.Of), "chocolate "))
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

// StarTerms says what earns a level's second and third star.
func StarTerms(puzzle match3.Puzzle) string {
	return fmt.Sprintf("2 stars with %s to spare, 3 with %d.", phrase.Count(puzzle.Stars[0], "move"), puzzle.Stars[1])
}

// AttemptEnd tells how an attempt stands on its last board.
func AttemptEnd(view match3.View) string {
	left := GoalsLeft(view.Board)
	switch {
	case left == "":
		return fmt.Sprintf("Every goal is met, with %s to spare.", phrase.Count(view.MovesLeft, "move"))
	case view.MovesLeft == 0:
		return "Out of moves. Still to go: " + left + "."
	}
	return "Still to go: " + left + "."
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

// AttemptNews tells what a finished attempt changed, a sentence a line.
func AttemptNews(attempt repo.Record, before, after campaign.Progress) (lines []string) {
	level, result := attempt.Setup.Level, attempt.Result.Levels[0]
	stars, cleared := after.Totals()
	was := before.At(level)
	switch {
	case attempt.SeedChosen:
		return []string{SeedEarnsNothing}
	case result.Cleared && was.Stars == 0 && cleared == len(after):
		lines = append(lines, fmt.Sprintf("%s has cleared all %d levels. The crown is yours!", attempt.Players[0], cleared))
	case result.Cleared && was.Stars > 0 && result.Score > was.BestScore:
		lines = append(lines, fmt.Sprintf("Your best score here: %d, up from %d.", result.Score, was.BestScore))
	case !result.Cleared && level < len(after) && !after.Open(level+1) && after.At(level).Failures > 1:
		lines = append(lines, fmt.Sprintf("To open level %d, %s.", level+1, after.WayPast(level)))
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
