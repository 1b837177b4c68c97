package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tmge/games"
	"tmge/games/prs"
)

// titles knows the games by ID. A ledger may hold others, which keep their ID and come last.
type titles []games.Game

func (t titles) place(id string) int {
	if i := slices.IndexFunc(t, func(game games.Game) bool { return game.ID == id }); i >= 0 {
		return i
	}
	return len(t)
}

func (t titles) of(id string) string {
	if i := t.place(id); i < len(t) {
		return t[i].Title
	}
	return strings.Trim(strconv.Quote(id), `"`)
}

func inMenuOrder[Row any](t titles, rows []Row, game func(Row) string) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(t.place(game(a)), t.place(game(b))) })
}

// isThrows says that a game's scores, 0 or 1, are not worth showing.
func isThrows(id string) bool { return id == prs.Game().ID }
