package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

// titles maps games' IDs to their titles and order. An unknown game keeps its ID as its title, and sorts last.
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

// InMenuOrder sorts rows by their games.
func InMenuOrder[Row any](src Source, rows []Row, game func(Row) string) {
	t := src.titles
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(t.place(game(a)), t.place(game(b))) })
}

// KindOf returns the kind with this ID, or an empty Kind for a game that this version of tmge lacks.
func KindOf(id string) *kinds.Kind {
	for _, kind := range kinds.All() {
		if kind.ID == id {
			return kind
		}
	}
	return &kinds.Kind{}
}
