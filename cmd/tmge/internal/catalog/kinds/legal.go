package kinds

import (
	"slices"

	"tmge/cmd/tmge/internal/catalog/luckless"
	"tmge/games/match3"
	"tmge/games/prs"
)

// Legal lists the legal moves, without resigning and pausing, of the seat that has this view and may move. Unlike
// [games.State.Legal], it serves either seat of a race.
func Legal(view View) (moves []string) {
	switch view := view.(type) {
	case Board:
		for _, swap := range luckless.Swaps(view.View) {
			moves = append(moves, swap.String())
		}
		slices.Sort(moves) // their rank would be a hint
		if view.HintsLeft > 0 {
			moves = append(moves, match3.MoveHint)
		}
	case DuelView:
		moves = view.legal
	case Fight:
		moves = view.Legal(view.Seat)
	case throwsView:
		moves = []string{prs.Paper.String(), prs.Rock.String(), prs.Scissors.String()}
	}
	return moves
}
