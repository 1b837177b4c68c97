package saving

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/store/archive"
	"tmge/repo"
)

// foreignFile is another run's rescue file, as far as it was written when it was read.
type foreignFile struct {
	path      string
	info      fs.FileInfo
	content   []byte
	abandoned bool
}

func readForeignFile(path string) (foreignFile, error) {
	l := foreignFile{path: path, abandoned: isAbandoned(path)} // checked before reading, since an abandoned file no longer grows
	file, err := os.Open(path)
	if err != nil {
		return l, err
	}
	defer file.Close()
	if l.info, err = file.Stat(); err != nil {
		return l, err
	}
	content, err := io.ReadAll(file)
	// A last line that a crash cut short was never shown as saved.
	l.content = content[:bytes.LastIndexByte(content, '\n')+1]
	return l, err
}

func (l foreignFile) mark(length int) repo.RescueMark {
	return repo.RescueMark{Bytes: length, Digest: fmt.Sprintf("%x", sha256.Sum256(l.content[:length]))}
}

// importedBytes returns how many of the file's bytes the ledger has taken before.
func (l foreignFile) importedBytes(r *repo.Reader) (int, error) {
	mark, err := r.RescueMark(filepath.Base(l.path))
	if mark.Bytes < 0 || mark.Bytes > len(l.content) || mark != l.mark(mark.Bytes) {
		return 0, err
	}
	return mark.Bytes, err
}

// canRemove reports whether nothing has been or will be added to what was read.
func (l foreignFile) canRemove() bool {
	now, err := os.Stat(l.path)
	return l.abandoned && err == nil && os.SameFile(now, l.info) && now.Size() == l.info.Size()
}

// importRescued imports the rescue files of other runs, and removes those whose runs have ended.
func (w *Writer) importRescued(timeout time.Duration) {
	var blockage error
	brought := 0
	for _, path := range slices.DeleteFunc(w.own.prefixes.list(), w.own.has) {
		err := blockage
		if err == nil {
			var games int
			games, err = w.importRescueFile(path, timeout)
			brought += games
		}
		if isLedgerWide(err) {
			blockage = err
		}
		if err != nil {
			w.noteOnce(fmt.Sprintf("The results in %s are not in the ledger yet: %v.", path, err))
		}
	}
	if isFinal(blockage) {
		w.blockedBy = blockage
	}
	w.mu.Lock()
	w.rescuePending = blockage != nil
	w.mu.Unlock()
	if brought > 0 {
		w.note(fmt.Sprintf("Rescued games brought into the ledger: %d.", brought))
	}
}

func (w *Writer) importRescueFile(path string, timeout time.Duration) (games int, err error) {
	file, err := readForeignFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil // another process has imported and removed it
	} else if err != nil {
		return 0, fmt.Errorf("this account cannot read that file (%w)", errors.Unwrap(err))
	}
	salvaged, err := w.salvage(file, timeout)
	if err != nil {
		return 0, err
	}
	if salvaged.Refusal != nil {
		// A copy stays even if another run, which finds nothing left to do, removes the file.
		if kept, err := w.ledger.CreateFile(fmt.Sprintf("%s.%d.refused", path, len(file.content))); err == nil {
			_, err = kept.Write(file.content)
			err = errors.Join(err, kept.Sync(), kept.Close())
			if err == nil {
				path = kept.Name()
			}
		}
		w.note(fmt.Sprintf("Part of a rescue file cannot be imported (%v). It is set aside as %s.", salvaged.Refusal, path))
	}
	if file.canRemove() && (salvaged.Refusal == nil || path != file.path) {
		os.Remove(file.path) // if it cannot be, its mark in the ledger keeps it from being imported again
	}
	return salvaged.Games, nil
}

// salvage imports the part of a file that is new to the ledger, and records how far it came in the same transaction.
func (w *Writer) salvage(file foreignFile, timeout time.Duration) (salvaged archive.Salvaged, err error) {
	done := 0
	// Looking first avoids a needless write, which would fail on a read-only ledger.
	w.ledger.View(context.Background(), func(r *repo.Reader) (err error) {
		done, err = file.importedBytes(r)
		return err
	})
	if done == len(file.content) {
		return salvaged, nil
	}
	err = w.ledger.UpdateWithin(context.Background(), timeout, func(tx *repo.Writer) error {
		done, err := file.importedBytes(tx.Reader)
		if err != nil {
			return err
		}
		if salvaged, err = archive.Salvage(tx, w.rules, file.content, done); err != nil {
			return err
		}
		return tx.SetRescueMark(filepath.Base(file.path), file.mark(len(file.content)))
	})
	return salvaged, err
}
