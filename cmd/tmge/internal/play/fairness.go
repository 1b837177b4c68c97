package play

import (
	"fmt"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/repo"
)

// These rules keep a player from gaining by abandoning a game, however many screens they have open.

func resumableKinds() (ids []string) {
	for _, kind := range kinds.All() {
		if can := kind.Newest(); can.Resumable && len(can.Bots) > 0 {
			ids = append(ids, kind.ID)
		}
	}
	return ids
}

// unrateIfOwing keeps a game against the computer out of the ratings while its player has left another unfinished.
func unrateIfOwing(f facts, person Person, record *repo.Record, found *findings) error {
	if !record.Setup.Computer || !record.Rated() {
		return nil
	}
	owed, err := f.owedGame(person, *record)
	if owed.Sitting == "" {
		return err
	}
	left := "another game"
	if owed.ID != 0 {
		left = fmt.Sprint("game ", owed.ID)
	}
	record.Unrated = true
	found.tellf("This game is unrated, because %s has left %s against the computer unfinished. "+
		"Resume and finish that one, or resign it, to play rated games again.", person.Name, left)
	return nil
}

// practiceOf returns nil if record is the day's first attempt. Otherwise record is practice, and the result names the
// ranked one.
func practiceOf(first, record repo.Record) *Practice {
	if first.Sitting == "" || sameGame(first, record) {
		return nil
	}
	return &Practice{RankedID: first.ID, RankedOver: first.Result.Over}
}
