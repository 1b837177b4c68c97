package narrate

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/puzzles"
	"tmge/cmd/tmge/internal/play/coach"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

// taskWords returns a task's verb, in the imperative and the past tense, and the noun that it counts.
func taskWords(task puzzles.Task) (do, did, thing string) {
	switch {
	case task.Make && task.Of != match3.AnySpecial:
		return "Make", "made", bots.TileName(task.Of)
	case task.Make:
		return "Make", "made", "special tile"
	case task.Of == match3.AnySpecial:
		return "Set off", "set off", "special tile"
	case task.Of == match3.Crate:
		return "Break", "broke", "crate"
	case task.Of == match3.Cage:
		return "Open", "opened", "cage"
	}
	return "Clear", "cleared", task.Of.String() + " tile"
}

// PuzzleTask states a puzzle's task, as "Set off 3 special tiles in one swap."
func PuzzleTask(task puzzles.Task) string {
	do, _, thing := taskWords(task)
	what := phrase.Count(task.Count, thing)
	switch {
	case task.Of == match3.Jelly:
		what = "the last jelly"
	case task.Of == match3.Key:
		do, what = "Bring", "the key to the bottom"
	case task.Count == 1:
		what = "a " + thing
	}
	return do + " " + what + " in one swap."
}

// PuzzleRule explains the rules that a puzzle's task depends on, for someone who has played no game yet.
func PuzzleRule(puzzle coach.Puzzle) string {
	task, board := puzzle.Task, puzzle.View.Board
	var rules []string
	if rule, found := map[match3.Tile]string{
		match3.Rocket:   "Line up 4 of a colour.",
		match3.Bomb:     "Join 5 or 6 of a colour: in a line, an L or a T.",
		match3.Sprinkle: "Join 7 of a colour: a line of 5 with a branch of 2.",
		match3.Jelly:    "Jelly stays put, and goes when the tile on it is cleared.",
		match3.Key:      "Clear the tiles under it.",
		match3.Crate:    "A run beside a crate, or a blast on it, breaks it.",
		match3.Cage:     "A run through a cage, or a blast on it, opens it.",
	}[task.Of]; found {
		rules = append(rules, rule)
	} else if task.Make {
		rules = append(rules, "Each group of 4 or more makes one.")
	}
	if hasTile(board, match3.Rocket) {
		rules = append(rules, "A rocket fires along your swap, or across it if a blast hits it.")
	}
	if hasTile(board, match3.Bomb) {
		rules = append(rules, "A bomb clears 3x3.")
	}
	if task.Cascade {
		rules = append(rules, "See what lines up as the tiles drop; new ones never match.")
	}
	return strings.Join(rules, " ")
}

// PuzzleHint points towards the answer after a few misses, and is empty before.
func PuzzleHint(puzzle coach.Puzzle) string {
	if puzzle.HintRow == nil {
		return ""
	}
	return fmt.Sprintf("Hint: move a tile of row %d.", *puzzle.HintRow)
}

// PuzzleResult says what a swap did for the task, or what the answer was.
func PuzzleResult(result coach.PuzzleResult) string {
	task := result.Puzzle.Task
	_, did, thing := taskWords(task)
	switch {
	case result.GaveUp:
		return fmt.Sprintf("The answer is %v.", result.Event.Swap)
	case result.Solved && result.Puzzle.Misses > 0:
		return fmt.Sprintf("Solved, in %d tries.", result.Puzzle.Misses+1)
	case result.Solved:
		return "Solved!"
	case task.Of == match3.Jelly:
		return fmt.Sprintf("Not quite: that missed %d of the %d jelly.", task.Count-result.Done, task.Count)
	case task.Of == match3.Key:
		return "Not quite: the key is still on the board."
	case task.Make && result.Done == 0 && len(result.Event.Steps[0].Made) > 0:
		return fmt.Sprintf("Not quite: that made a %s.", bots.TileName(result.Event.Steps[0].Made[0].Tile))
	case result.Done == 0:
		return fmt.Sprintf("Not quite: that %s no %s.", did, thing)
	}
	return fmt.Sprintf("Not quite: that %s %d of the %d.", did, result.Done, task.Count)
}

// PuzzleRating describes a puzzle rating, with the change that led to it unless that is 0.
func PuzzleRating(standing coach.PuzzleStanding, change int) string {
	text := fmt.Sprint("Puzzle rating ", standing.Rating)
	if change != 0 {
		text += fmt.Sprintf(" (%+d)", change)
	}
	if standing.Streak > 1 {
		text += fmt.Sprintf(", %d in a row", standing.Streak)
	}
	return text
}

// PuzzleNotKept says why the ledger lacks a result, or is empty.
func PuzzleNotKept(result coach.PuzzleResult) string {
	if result.SaveError == nil {
		return ""
	}
	return "Your puzzle rating was not kept. " + phrase.Reason(result.SaveError)
}

// PuzzleLegend names the signs on a puzzle's board in text, or is empty if it has only colours.
func PuzzleLegend(puzzle coach.Puzzle) string {
	var signs []string
	for _, tile := range []match3.Tile{match3.Rocket, match3.Bomb} {
		if hasTile(puzzle.View.Board, tile) {
			signs = append(signs, tile.String()+" "+bots.TileName(tile))
		}
	}
	terrain := map[match3.Tile]string{match3.Jelly: "~ jelly", match3.Key: "k key", match3.Crate: "x crate", match3.Cage: "[ ] cage"}
	if sign, found := terrain[puzzle.Task.Of]; found {
		signs = append(signs, sign)
	}
	return strings.Join(signs, "   ")
}

func hasTile(board match3.Board, tile match3.Tile) bool {
	return strings.Contains(strings.Join(board.Rows(), ""), tile.String())
}
