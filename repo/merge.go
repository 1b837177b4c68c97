package repo

import (
	"cmp"
	"slices"
	"time"

	"tmge/games"
)

// Merged says what [Writer.Merge] did with a game. If all is false, the ledger had it already.
type Merged struct {
	ID    int64
	Added bool
	// Continued and Replaced say that the record won over an unfinished or a finished copy.
	Continued, Replaced bool
	// Voided and Restored say that its void or undo changed the game's state.
	Voided, Restored bool
}

// Merge stores a game from another ledger. Of two copies the one further on wins, as does
// the later void or undo, so the order of merging never matters. Two copies of a race are
// joined run by run. The caller vouches that the record's result follows from its moves.
func (w *Writer) Merge(record Record) (Merged, error) {
	stored, found, err := w.stored(record)
	merged := Merged{ID: stored.ID}
	switch {
	case stored.Void && (err != nil || !sameSetup(stored, record)):
		return merged, nil // damaged by an edit, and voided to be rid of it
	case err != nil && found:
		id, err := w.repairGame(record, err)
		return Merged{ID: id, Continued: err == nil}, err
	case err != nil:
		return Merged{}, err
	case !found:
		id, err := w.insert(record, false)
		return Merged{ID: id, Added: true}, err
	case !sameSetup(stored, record):
		return merged, failure(ErrConflict, "it has the key of game %d in this ledger, but another setup", stored.ID)
	}
	if overridesVoid(record, stored) {
		void := record.Void || isAgainstSelf(stored.Players)
		merged.Voided, merged.Restored = void && !stored.Void, !void && stored.Void
		if err := w.setVoid(stored.ID, void, record.VoidSetAt); err != nil {
			return merged, err
		}
	}
	further := progressOf(record).compare(progressOf(stored)) > 0
	if stored.Setup.Race {
		record = joinRuns(stored, record, func(stored, other run) bool { return other.compare(stored.progress) > 0 })
		further = !slices.Equal(record.Moves, stored.Moves) || !slices.EqualFunc(record.RunsPlayedAt[:], stored.RunsPlayedAt[:], time.Time.Equal)
	}
	if further {
		merged.Continued, merged.Replaced = !stored.Result.Over, stored.Result.Over
		return merged, w.replace(stored, record)
	}
	return merged, nil
}

func sameSetup(a, b Record) bool {
	return a.Game == b.Game && a.Setup == b.Setup && a.SeedChosen == b.SeedChosen && a.Relaxed == b.Relaxed &&
		a.Unrated == b.Unrated && a.Wins == b.Wins && a.Fixture == b.Fixture
}

// overridesVoid reports whether a record has the later void or undo. Of two at the same time, the void wins.
func overridesVoid(record, stored Record) bool {
	order := cmp.Compare(millis(record.VoidSetAt), millis(stored.VoidSetAt))
	return order > 0 || order == 0 && record.Void && !stored.Void
}

// progress is how far one copy of a game, or of a run, has come.
type progress struct {
	over     bool
	moves    []games.Move
	playedAt time.Time
}

// compare puts a finished copy after an unfinished one, and a longer after a shorter. Copies
// that went different ways equally far are ordered too, so that every ledger keeps the same one.
func (a progress) compare(b progress) int {
	if a.over != b.over {
		if a.over {
			return 1
		}
		return -1
	}
	return cmp.Or(
		cmp.Compare(len(a.moves), len(b.moves)),
		cmp.Compare(millis(b.playedAt), millis(a.playedAt)),
		slices.CompareFunc(a.moves, b.moves, func(a, b games.Move) int {
			return cmp.Or(cmp.Compare(a.Text, b.Text), cmp.Compare(a.Millis, b.Millis))
		}))
}

func progressOf(r Record) progress { return progress{r.Result.Over, r.Moves, r.PlayedAt} }
