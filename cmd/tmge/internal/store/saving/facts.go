package saving

import (
	"context"
	"slices"

	"tmge/cmd/tmge/internal/store/archive"
	"tmge/repo"
)

// Facts is the ledger in one transaction, with the saves that are waiting for it. Those were shown
// to their players, and so count as made.
type Facts struct {
	*repo.Reader
	writer *Writer
	own    backlog
}

// backlog is a snapshot of this process's unsaved games. It is never modified.
type backlog struct {
	games []repo.Record
	// files are this process's rescue files, which hold only those games.
	files []string
}

// View reads the facts.
func (w *Writer) View(read func(Facts) error) error {
	// The backlog is taken first, so that a save which is committed meanwhile is in the snapshot.
	own := w.ownBacklog()
	// What it reads is needed to save, and saving outlives Ctrl-C.
	return w.ledger.View(context.Background(), func(r *repo.Reader) error { return read(Facts{r, w, own}) })
}

func (w *Writer) ownBacklog() backlog {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.backlog
}

// Waiting returns the saves of one kind of game that this run or another has yet to get into the
// ledger. The ledger may have an earlier copy of each, and a game may come more than once.
func (f Facts) Waiting(game string) []repo.Record {
	waiting := slices.DeleteFunc(slices.Clone(f.own.games), func(record repo.Record) bool { return record.Game != game })
	for _, path := range f.writer.own.prefixes.list() {
		if slices.Contains(f.own.files, path) {
			continue
		}
		file, err := readForeignFile(path)
		if err != nil {
			continue // importRescued reports a file that cannot be read
		}
		done, _ := file.importedBytes(f.Reader) // if its mark cannot be read, the whole file counts as unsaved
		waiting = append(waiting, archive.LatestCopies(f.writer.rules, file.content[done:], game)...)
	}
	return waiting
}

// checkBlocked runs the checks that a blocked ledger kept from running in a transaction, each with
// the saves before it counted. A save that is refused is not rescued.
func (w *Writer) checkBlocked(batch []*job) {
	unchecked := func(j *job) bool { return j.needsCheck() && isLedgerWide(j.failure) }
	if !slices.ContainsFunc(batch, unchecked) {
		return
	}
	w.View(func(facts Facts) error { // if it cannot even be read, play goes on unchecked
		for _, j := range batch {
			if !unchecked(j) {
				continue
			}
			if err := catchPanic(func() error { return j.check(facts) }); isRefusal(err) {
				j.failure = err
			} else {
				facts.own.games = append(slices.Clip(facts.own.games), j.game.Record)
			}
		}
		return nil
	})
}
