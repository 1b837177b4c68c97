package kinds

import (
	"slices"
	"strings"

	"tmge/games/knightfight"
	"tmge/players"
	"tmge/repo"
)

// namingMoves returns the indexes of the moves that name a duel's knights, by seat. A generated knight has none.
func namingMoves(record repo.Record) (indexes []int) {
	if record.Game != knightfight.Game().ID {
		return nil
	}
	for i, move := range record.Moves {
		if strings.HasPrefix(move.Text, string(knightfight.StageName)+" ") && len(indexes) < len(record.Players) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// TypedNames returns the names that people gave a duel's knights, by seat from 0. Other games have no free text.
func TypedNames(record repo.Record) (names []string) {
	for seat := range namingMoves(record) {
		names = append(names, record.Result.Seats[seat].Knight.Name)
	}
	return names
}

// WithoutHiddenNames returns a game as it is shown: a knight whose name is hidden has its player's.
// It replays to the same result. It is not for saving.
func WithoutHiddenNames(r *repo.Reader, record repo.Record) (repo.Record, error) {
	for seat, i := range namingMoves(record) {
		hidden, err := IsNameHidden(r, record.Result.Seats[seat].Knight.Name)
		if err != nil {
			return record, err
		}
		if hidden {
			record.Moves, record.Result.Seats = slices.Clone(record.Moves), slices.Clone(record.Result.Seats)
			record.Moves[i].Text = knightfight.StageName.Move(record.Players[seat])
			record.Result.Seats[seat].Knight.Name = record.Players[seat]
		}
	}
	return record, nil
}

// hiddenNameSetting returns the name of the club setting that hides a knight's name, in any spelling of it.
func hiddenNameSetting(name string) string { return "hidden knight " + players.Key(name) }

// IsNameHidden reports whether a moderator has hidden this name of a knight.
func IsNameHidden(r *repo.Reader, name string) (bool, error) {
	value, err := r.ClubSetting(hiddenNameSetting(name))
	return value != "", err
}

// SetNameHidden hides a knight's name, or shows it again. The stored duels do not change.
func SetNameHidden(w *repo.Writer, name string, hide bool) error {
	value := "" // deleting the setting would let a restored backup hide the name again
	if hide {
		value = "yes"
	}
	return w.SetClubSetting(hiddenNameSetting(name), value)
}
