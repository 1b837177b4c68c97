package play

import (
	"fmt"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/repo"
)

// Walking away must not pay, however many screens a player has open. These rules see to it.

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

// practiceOf says which attempt is ranked, if a daily game is a later one.
func practiceOf(first, record repo.Record) *Practice {
	if first.Sitting == "" || sameGame(first, record) {
		return nil
	}
	return &Practice{RankedID: first.ID, RankedOver: first.Result.Over}
}
