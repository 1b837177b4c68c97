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

const partialEnding = ".part"

// Backup writes a consistent copy of the ledger to a new file, while others go on playing.
// It never overwrites, and the file appears only once it is whole. Progress, unless nil,
// is told the bytes written so far and about how many there will be, from another goroutine.
func (l *Ledger) Backup(ctx context.Context, path string, progress func(done, total int64)) error {
	return l.reading(ctx, func(c *connection) error {
		if c.access == absent {
			return failure(ErrNotFound, "there is no ledger at %s yet, so there is nothing to back up", l.path)
		}
		ledger, _ := os.Stat(l.path)
		return c.backUp(ctx, c.pool, path, ledger, progress)
	})
}

// BackupName returns an unused path beside the ledger for a backup taken before some event.
func (l *Ledger) BackupName(before string) string {
	return unusedName(l.backupStem(before), ".db")
}

func (l *Ledger) backupStem(before string) string {
	return strings.TrimSuffix(l.path, ".db") + ".before-" + before
}

func unusedName(stem, ending string) string {
	name := stem + ending
	for n := 2; exists(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
	return name
}

// backUp copies through db, which is the pool or the anchor, to a file no more open than the ledger.
func (c *connection) backUp(ctx context.Context, db *sqlx.DB, path string, ledger fs.FileInfo, progress func(done, total int64)) error {
	taken := fmt.Errorf("%s already exists, and a backup never overwrites a file; choose another name", path)
	if exists(path) {
		return taken
	}
	partial, err := filepath.Abs(path + partialEnding + rand.Text()[:8])
	if err != nil {
		return err
	}
	file, err := createLike(partial, ledger)
	if err != nil {
		return failure(ErrUnwritable, "the backup %s cannot be created: %v", path, errors.Unwrap(err))
	}
	defer os.Remove(partial)
	if progress != nil {
		defer watchGrowth(partial, c.path, progress)()
	}
	err = whileWritable(file, func() error { return c.copyTo(ctx, db, diskURI(partial)) })
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		if failed := explain(path, err); errors.Is(failed, ErrUnwritable) {
			return failed
		}
		return err
	}
	// A link, unlike a rename, fails if the name was taken meanwhile. Some file systems have none.
	err = os.Link(partial, path)
	if errors.Is(err, fs.ErrExist) {
		return taken
	}
	if err != nil {
		err = os.Rename(partial, path)
	}
	syncFolder(filepath.Dir(path))
	return err
}

// copyTo writes one snapshot into the empty database at a URI.
func (c *connection) copyTo(ctx context.Context, db *sqlx.DB, uri string) error {
	err := retryBusy(ctx, updatePatience, func() error {
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, uri)
		return err
	})
	if changed := c.changedUnderRead(); changed != nil {
		return changed
	}
	return err
}

func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		folder.Sync() // not possible on every system
		folder.Close()
	}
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
