package archive

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tmge/repo"
)

// A file up to this size is verified before the ledger is touched, so that a wrong file
// neither takes the lock nor creates a ledger.
const preverifiedBytes = 1 << 20

// Importer merges files into a ledger.
type Importer struct {
	Ledger *repo.Ledger
	Rules  Rules
	// LockTimeout is how long to wait for another program's lock.
	LockTimeout time.Duration
	// Now, unless zero, is the time by which games are found to be dated in the future.
	Now time.Time
}

// FileError is the reason why one of an import's files was refused.
type FileError struct {
	// Index is the file's place among them, from 0.
	Index int
	Cause error
}

func (e FileError) Error() string { return e.Cause.Error() }
func (e FileError) Unwrap() error { return e.Cause }

// Import merges the files in order and in one transaction, verifying each game by replay, and
// says what each changed. Backup is the copy taken before a change that cannot be undone. On
// any error nothing changes; a bad line is a [FileError] that names it by its number.
func (im Importer) Import(ctx context.Context, files ...io.Reader) (imported []Imported, backup string, err error) {
	imported, err = im.merge(ctx, files, func(imported []Imported) error {
		if !slices.ContainsFunc(imported, Imported.irreversible) {
			return nil
		}
		// Until the commit, a backup still sees the ledger as it was.
		backup = im.Ledger.BackupName("import")
		return im.Ledger.Backup(ctx, backup, nil)
	})
	return imported, backup, err
}

// DryRun says what [Importer.Import] would change. It works on a temporary copy, so that it
// holds up no player, creates no ledger and needs no right to write.
func (im Importer) DryRun(ctx context.Context, files ...io.Reader) ([]Imported, error) {
	folder, err := os.MkdirTemp("", "tmge-dry-run-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "copy.db")
	if err := im.Ledger.Backup(ctx, path, nil); err != nil && !errors.Is(err, repo.ErrNotFound) {
		return nil, err
	}
	os.Chmod(path, 0o600) // the copy of a read-only ledger may be read-only too, and that of none is missing
	if im.Ledger, err = repo.Open(ctx, path); err != nil {
		return nil, err
	}
	defer im.Ledger.Close()
	return im.merge(ctx, files, func([]Imported) error { return nil })
}

func (im Importer) merge(ctx context.Context, files []io.Reader, beforeCommit func([]Imported) error) (imported []Imported, err error) {
	decoders := make([]*decoder, len(files))
	for i, file := range files {
		if decoders[i], err = im.preverify(file); err != nil {
			return nil, FileError{i, err}
		}
	}
	err = im.Ledger.UpdateWithin(ctx, im.LockTimeout, func(w *repo.Writer) error {
		for i, in := range decoders {
			m := merger{writer: w, rules: im.Rules, now: im.Now, in: in, localNames: map[string]string{}}
			if err := m.mergeFile(); err != nil {
				return FileError{i, err}
			}
			imported = append(imported, m.Imported)
		}
		return beforeCommit(imported)
	})
	return imported, err
}

// preverify verifies a small file whole, and the header of a large one.
func (im Importer) preverify(file io.Reader) (*decoder, error) {
	start, err := io.ReadAll(io.LimitReader(file, preverifiedBytes))
	if err != nil {
		return nil, err
	}
	if len(start) == preverifiedBytes {
		return newDecoder(io.MultiReader(bytes.NewReader(start), file))
	}
	if _, err := Records(im.Rules, bytes.NewReader(start)); err != nil {
		return nil, err
	}
	return newDecoder(bytes.NewReader(start))
}

// Records returns the verified games of a file that is small enough to hold in memory.
func Records(rules Rules, r io.Reader) (records []repo.Record, err error) {
	in, err := newDecoder(r)
	if err != nil {
		return nil, err
	}
	for {
		next, err := in.next()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, err
		}
		switch next.Type {
		case typePlayer:
			_, err = next.Player.profile()
		case typeEvent:
			_, err = next.Event.verify()
		case typeGame:
			var record repo.Record
			record, err = next.Game.verify(rules)
			records = append(records, record)
		}
		if err != nil {
			return nil, in.at(err)
		}
	}
}
