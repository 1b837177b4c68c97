package repo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"
)

// Backup writes a consistent copy of the ledger to a new file, while others go on playing.
// It never overwrites, and the file appears only once it is whole. Progress, unless nil,
// is told the bytes written so far and about how many there will be, from another goroutine.
func (l *Ledger) Backup(ctx context.Context, path string, progress func(done, total int64)) error {
	r, err := l.beginView(ctx)
	if err != nil {
		return explain(l.path, err)
	}
	r.release()
	l.mu.Lock()
	db, access := l.db, l.access
	l.mu.Unlock()
	if access == absent {
		return failure(ErrNotFound, "there is no ledger at %s yet, so there is nothing to back up", l.path)
	}
	return explain(l.path, l.backUp(ctx, db, path, progress))
}

// BackupName returns an unused path beside the ledger for a backup taken before some event.
func (l *Ledger) BackupName(before string) string {
	stem := strings.TrimSuffix(l.path, ".db") + ".before-" + before
	for n, name := 2, stem+".db"; ; n, name = n+1, fmt.Sprintf("%s-%d.db", stem, n) {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func (l *Ledger) backUp(ctx context.Context, db *sqlx.DB, path string, progress func(done, total int64)) error {
	exists := fmt.Errorf("%s already exists, and a backup never overwrites a file; choose another name", path)
	if _, err := os.Lstat(path); err == nil {
		return exists
	}
	// An absolute path cannot be taken for a URI.
	partial, err := filepath.Abs(path + ".part" + rand.Text()[:8])
	if err != nil {
		return err
	}
	file, err := os.OpenFile(partial, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return fmt.Errorf("the backup %s cannot be created: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial)
	if progress != nil {
		defer watchGrowth(partial, l.path, progress)()
	}
	err = retryBusy(ctx, updatePatience, func() error {
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, partial)
		return err
	})
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		if failed := explain(path, err); errors.Is(failed, ErrUnwritable) {
			return failed
		}
		return err
	}
	// A link, unlike a rename, fails if the name was taken meanwhile. Some file systems have none.
	if err = os.Link(partial, path); errors.Is(err, fs.ErrExist) {
		return exists
	} else if err != nil {
		return os.Rename(partial, path)
	}
	return nil
}

// watchGrowth compares the sizes of a copy and its source until it is stopped.
func watchGrowth(copy, source string, progress func(done, total int64)) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(100 * time.Millisecond):
				progress(fileSize(copy), fileSize(source))
			}
		}
	}()
	return func() { stopped <- struct{}{} }
}
