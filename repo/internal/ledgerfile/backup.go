package ledgerfile

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
)

const partialEnding = ".part"

// Backup writes a consistent copy of the ledger to a new file, while others go on playing.
// It never overwrites, and the file appears only once it is whole. Progress, unless nil,
// is told the bytes written so far and how many there will be.
func (f *File) Backup(ctx context.Context, path string, progress func(done, total int64)) error {
	return f.reading(ctx, func(c *connection) error {
		if c.access == absent {
			return errs.Private(errs.ErrNotFound, "there is no ledger at %s yet, so there is nothing to back up", f.path)
		}
		ledger, _ := os.Stat(f.path)
		return c.backUp(ctx, c.pool, path, ledger, progress)
	})
}

// BackupName returns an unused path beside the ledger for a backup taken before some event.
func (f *File) BackupName(before string) string {
	return disk.UnusedName(f.backupStem(before), ".db")
}

func (f *File) backupStem(before string) string {
	return strings.TrimSuffix(f.path, ".db") + ".before-" + before
}

// backUp copies through db, which is the pool or the keepAlive connection, to a file no more open than the ledger.
func (c *connection) backUp(ctx context.Context, db *sqlx.DB, path string, ledger fs.FileInfo, progress func(done, total int64)) error {
	taken := errs.Private(nil, "%s already exists, and a backup never overwrites a file; choose another name", path)
	if disk.Exists(path) {
		return taken
	}
	partial, err := filepath.Abs(path + partialEnding + rand.Text()[:8])
	if err != nil {
		return err
	}
	file, err := disk.CreateLike(partial, ledger)
	if err != nil {
		return errs.Private(errs.ErrUnwritable, "the backup %s cannot be created: %v", path, errors.Unwrap(err))
	}
	defer os.Remove(partial)
	err = disk.WhileWritable(file, func() error { return c.copyTo(ctx, db, diskURI(partial), progress) })
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		if failed := errs.Explain(path, err); errors.Is(failed, errs.ErrUnwritable) {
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
	disk.SyncFolder(filepath.Dir(path))
	return err
}

// CreateFile creates a new file, and its folder, for data of the ledger. The file follows
// the umask, and nobody can read or write it who cannot read or write the ledger.
func (f *File) CreateFile(path string) (*os.File, error) {
	if err := disk.MakeFolder(filepath.Dir(path)); err != nil {
		return nil, err
	}
	f.mu.Lock()
	ledger := f.movedFile
	f.mu.Unlock()
	if ledger == nil {
		ledger, _ = os.Stat(f.path)
	}
	file, err := disk.CreateLike(path, ledger)
	if err == nil {
		disk.SyncFolder(filepath.Dir(path))
	}
	return file, err
}
