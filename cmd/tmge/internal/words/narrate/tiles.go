package narrate

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

// LevelHeading returns the classic title of a level, such as ">>>CANDY CRUSH LEVEL 1<<<".
func LevelHeading(view match3.View) string {
	return ">>>" + LevelTitle(view) + "<<<"
}

// LevelTitle names the game and, if it has several, the level.
func LevelTitle(view match3.View) string {
	if len(view.Rules.Levels) == 1 {
		return strings.ToUpper(view.Rules.Title)
	}
	return fmt.Sprint(strings.ToUpper(view.Rules.Title), " LEVEL ", view.Level)
}

// Board draws a board in the classic text form, with its row and column numbers.
func Board(board match3.Board) string {
	return MarkedBoard(board, func(_ match3.Cell, tile string) string { return tile })
}

// MarkedBoard is [Board] with up to two characters of mark on each side of a tile.
func MarkedBoard(board match3.Board, mark func(cell match3.Cell, tile string) string) string {
	var text strings.Builder
	text.WriteString("  --")
	for col := range board.Size() {
		fmt.Fprintf(&text, " %d --", col)
	}
	for row := range board.Size() {
		fmt.Fprintf(&text, "\n%d |", row)
		for col := range board.Size() {
			cell := match3.Cell{Row: row, Col: col}
			spot := board.Spot(cell).String()
			tile := strings.TrimRight(spot, "~=")
			marked := mark(cell, tile)
			// The tile stands in the middle, and its jelly after it where marks leave room.
			fmt.Fprintf(&text, "%-5.5s", strings.Repeat(" ", max(5-len(marked), 0)/2)+marked+spot[len(tile):])
		}
		text.WriteString("|")
	}
	return text.String() + "\n   " + strings.Repeat("-----", board.Size())
}

// Swap describes what a swap brought: its points, its cascade and the special tiles made.
func Swap(event match3.Event) string {
	text := "+" + phrase.Count(event.Points, "point")
	if event.Multiplier > 1 {
		text += fmt.Sprint(" at x", event.Multiplier)
	}
	if len(event.Steps) > 1 {
		text += fmt.Sprintf(" in a cascade of %d steps", len(event.Steps))
	}
	text += "."
	for _, step := range event.Steps {
		for _, made := range step.Made {
			text += fmt.Sprintf(" Made a %s (%s).", bots.TileName(made.Tile), made.Tile)
		}
	}
	return text
}

// SwapBriefly is [Swap] for a screen that draws special tiles, and so needs no signs for them.
func SwapBriefly(event match3.Event) string {
	return strings.NewReplacer(" (#)", "", " (!)", "", " (*)", "").Replace(Swap(event))
}

// Redealt tells the player of a new board.
const Redealt = "No swaps are left, so here is a new board, free of charge."

// LevelEnd describes how a level ended for the named player.
func LevelEnd(name string, end match3.Ending) string {
	if end.TopMultiplier > 0 {
		return blitzEnd(name, end)
	}
	if end.Target == 0 {
		return attemptEnd(name, end)
	}
	if !end.Cleared {
		return fmt.Sprintf("Level %d failed. %s scores %d of the %d needed.", end.Level, name, end.Score, end.Target)
	}
	text := fmt.Sprintf("Level %d cleared! %s scores %d", end.Level, name, end.Score)
	switch points := phrase.Count(end.Points, "point"); {
	case end.MoveBonus > 0:
		return fmt.Sprintf("%s: %s + %d for %s left.", text, points, end.MoveBonus, phrase.Count(end.MovesLeft, "move"))
	case end.SecondsScored > 0:
		return fmt.Sprintf("%s: %s + %d for %s left.", text, points, end.SecondsScored, phrase.Count(end.SecondsScored, "second"))
	case end.SecondsCarried > 0:
		return fmt.Sprintf("%s, and takes %s to the next level.", text, phrase.Count(end.SecondsCarried, "second"))
	}
	return text + "."
}

// FinalScore returns the line "Final score: Andres 452, Itzel 431".
func FinalScore(names []string, result games.Result) string {
	return "Final score: " + Scores(names, result)
}

// Scores lists each seat's score, as "Andres 452, Itzel 431".
func Scores(names []string, result games.Result) string {
	parts := make([]string, len(result.Seats))
	for i, seat := range result.Seats {
		parts[i] = fmt.Sprintf("%s %d", names[i], seat.Score)
	}
	return strings.Join(parts, ", ")
}

// Verdict says who won a finished game, or how far a solo player came.
func Verdict(names []string, result games.Result) string {
	cleared := 0
	for _, level := range result.Levels {
		if level.Cleared {
			cleared++
		}
	}
	switch result.Seats[0].Outcome {
	case games.Win:
		return names[0] + " wins!"
	case games.Loss:
		return names[1] + " wins!"
	case games.Tie:
		return "It's a tie!"
	}
	return fmt.Sprintf("%s cleared %s.", names[0], phrase.Count(cleared, "level"))
}

// TileVerdict is [Verdict] for a match-3 game, which may have had no level to clear.
func TileVerdict(record repo.Record) string {
	if levels := record.Result.Levels; len(record.Players) == 1 && record.Setup.Level == 0 && levels[0].Target == 0 {
		return fmt.Sprintf("%s scored %s.", record.Players[0], phrase.Count(levels[0].Score, "point"))
	}
	return Verdict(record.Players, record.Result)
}

// TileRules explains a match-3 game in a few sentences, one a line.
func TileRules(rules match3.Rules) []string {
	if len(rules.Campaign) > 0 {
		return campaignRules(rules)
	}
	if rules.Blitz {
		return blitzRules(rules)
	}
	lines := []string{
		"Swap a tile with a neighbour to line up three or more of one colour.",
		"Every tile cleared is a point. Reach the target to clear the level.",
	}
	if rules.Levels[0].Seconds > 0 {
		lines = append(lines, "Seconds left carry over to your next level, and are points after the last.")
	}
	if rules.MoveBonus > 0 {
		lines = append(lines, fmt.Sprintf("Each move left when you clear a level scores %d.", rules.MoveBonus))
	}
	if rules.Hints > 0 {
		lines = append(lines, fmt.Sprintf("You have %s in each level; a hint costs no move.", phrase.Count(rules.Hints, "hint")))
	}
	return append(lines, fmt.Sprintf("Failing a level puts nobody out. The best total of %s wins.", phrase.Count(len(rules.Levels), "level")))
}

// Special explains one special tile.
type Special struct {
	Tile   match3.Tile
	MadeBy string
	Clears string
}

// Specials explains the special tiles, which go off when they are swapped.
func Specials() []Special {
	return []Special{
		{match3.Rocket, "4 tiles", "its row or column, the way you swap it"},
		{match3.Bomb, "5 or 6 tiles", "the 3x3 square around it"},
		{match3.Sprinkle, "7 or more", "every tile of the colour it is swapped with"},
	}
}
