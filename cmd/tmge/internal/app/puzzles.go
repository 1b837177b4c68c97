package app

import "tmge/cmd/tmge/internal/play/coach"

// Of puzzles, which [Client.Tutor] sets and judges.
type (
	Puzzle         = coach.Puzzle
	PuzzleResult   = coach.PuzzleResult
	PuzzleStanding = coach.PuzzleStanding
)

// ErrPuzzleOver refuses a swap in a puzzle that the player has gone on from, as in another window.
var ErrPuzzleOver = coach.ErrPuzzleOver
