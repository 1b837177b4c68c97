package gamejson

import (
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
)

// OfPuzzle returns a puzzle in the form of a game of one swap, whose Moves is the puzzle's number.
func OfPuzzle(puzzle app.Puzzle, player string) Game {
	view := tileView{layout: layoutOf(puzzle.View.Board), Level: 1, Levels: 1, Seat: 1, Colours: puzzle.View.Spec.Colours, Task: narrate.PuzzleTask(puzzle.Task)}
	view.Tip = narrate.PuzzleRule(puzzle)
	if puzzle.HintRow != nil {
		for col := range puzzle.View.Board.Size() {
			view.Hint = append(view.Hint, cell{*puzzle.HintRow, col})
		}
	}
	return Game{
		Key: fmt.Sprint(puzzle.Number), Game: "puzzle", Family: string(kinds.Tiles), Title: fmt.Sprint("Puzzle ", puzzle.Number),
		Seat: 1, Moves: puzzle.Number, Legal: kinds.Legal(kinds.Board{View: puzzle.View}), View: view, Players: []Player{{Name: player, MayMove: true}},
		CanResign: true, Notice: narrate.PuzzleRating(puzzle.Standing, 0), Rules: []string{view.Task, view.Tip},
	}
}

// OfPuzzleResult returns the puzzle after a try, with its board as it was.
func OfPuzzleResult(result app.PuzzleResult, player string) Game {
	game := OfPuzzle(result.Puzzle, player)
	text := narrate.PuzzleResult(result)
	if result.GaveUp {
		text = "That was the answer." // a browser's board has no numbers to name a swap by
	}
	if result.Puzzle.HintRow != nil && !result.Over() {
		text += " The answer moves a tile of the marked row."
	}
	game.Steps = []Step{{Seat: 1, Text: text, Event: tileEventOf(result.Event)}}
	if result.Over() {
		game.Over, game.Legal, game.CanResign, game.Again = true, []string{}, false, &Options{Game: game.Game}
		game.Result = &Result{Headline: text, Success: result.Solved, Next: "Next puzzle", Lines: []string{narrate.PuzzleRating(result.Puzzle.Standing, result.Change)}}
	}
	if result.SaveError != nil {
		game.Notice = narrate.PuzzleNotKept(result)
	}
	return game
}
