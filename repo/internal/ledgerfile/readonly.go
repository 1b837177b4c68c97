package ledgerfile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
	"tmge/repo/internal/schema"
)

// connectReadOnly opens a ledger that cannot be written, for the given cause. It changes
// nothing and makes no side file, since another account could not write to one.
func (f *File) connectReadOnly(ctx context.Context, cause error) error {
	if err := f.checkFileKind(); err != nil {
		return err
	}
	c, version, err := f.openReadOnly(ctx)
	if err != nil {
		return errs.Explain(f.path, err)
	}
	if version == f.latestVersion() {
		f.replace(c)
		return nil
	}
	defer c.close()
	if version == 0 {
		return errNoLedger
	}
	upgraded, err := c.privateCopy(ctx, func(duplicate *connection) error {
		return f.transact(ctx, duplicate.pool, viewTimeout, func(conn *sqlx.Conn) error {
			from, err := schema.Applied(ctx, conn, f.options.Migrations)
			if err == nil {
				_, err = f.upgrade(ctx, conn, from)
			}
			return err
		})
	})
	if err != nil {
		return errs.Explain(f.path, err)
	}
	if f.connections == 0 {
		f.notef("Reading an upgraded temporary copy, since the file needs an upgrade and %v.", cause)
	}
	f.replace(upgraded)
	return nil
}

// openReadOnly shares the side files of those who have the file open, or else reads a copy or the file alone.
func (f *File) openReadOnly(ctx context.Context) (c *connection, version int64, err error) {
	real := disk.RealPath(f.path)
	file, err := disk.OpenShared(real)
	if err != nil {
		return nil, 0, errs.Private(errs.ErrUnwritable, "the ledger %s cannot be read: %v", f.path, errors.Unwrap(err))
	}
	// While a reader's lock is held, side files may appear but cannot go.
	if err = f.retryLockedRead(ctx, file.LockAsReader); err != nil {
		file.Release()
		return nil, 0, err
	}
	for attempt := 0; c == nil && err == nil; attempt++ {
		c, err = f.chooseReadOnly(real, file, attempt < 3)
	}
	if err != nil || c.access != readShared {
		file.Unlock() // a connection that shares the side files has the same lock, and drops it on closing
	}
	if err != nil {
		file.Release()
		return nil, 0, err
	}
	c.path, c.cleanup = f.path, append(c.cleanup, file.Release)
	if version, err = f.inspectWithRetry(ctx, c); err != nil {
		c.close()
		return nil, 0, err
	}
	return c, version, nil
}

// chooseReadOnly returns nil if the file changed while it was being copied.
func (f *File) chooseReadOnly(real string, file *disk.SharedFile, mayCopy bool) (c *connection, err error) {
	seen := disk.StampsOf(real)
	stray := !file.Header().UsesLog() || disk.IsLogOfAnother(real+disk.LogEnding, file.Identity)
	var parts []string // the endings of the side files that are part of the ledger
	if !stray && disk.Size(real+disk.LogEnding) > 0 {
		parts = append(parts, disk.LogEnding)
	}
	if disk.Size(real+disk.JournalEnding) > 0 {
		parts = append(parts, disk.JournalEnding)
	}
	mayChange := seen.File != nil && seen.File.Mode()&0o222 != 0
	if seen.Log != nil && disk.Exists(real+disk.IndexEnding) && !stray {
		c = connectTo(real, "&mode=ro&readonly_shm=1", sortInMemory)
		c.access, c.seen = readShared, seen
		return c, nil
	}
	if mayCopy && (mayChange || len(parts) > 0) {
		c, err = copyFiles(real, file, parts)
		if err == nil && disk.StampsOf(real).Equal(seen) {
			c.seen = seen
			return c, nil
		}
		if err == nil {
			c.close()
			return nil, nil
		}
	}
	if len(parts) > 0 {
		return nil, errs.Private(errs.ErrUnwritable, "the ledger %s has a log that must be read with it, and no temporary copy "+
			"of the two could be made; set TMPDIR to a folder with room", f.path)
	}
	c = connectTo(real, "&mode=ro&immutable=1", sortInMemory)
	c.access, c.seen = readUnlocked, seen
	return c, nil
}

// upToDate reports whether the connection still shows what is at the ledger's path.
func (c *connection) upToDate() bool {
	switch c.access {
	case readWrite, readCopyAfterMove:
		return true
	case absent:
		return false
	case readShared:
		now := disk.StampsOf(disk.RealPath(c.path))
		return os.SameFile(now.File, c.seen.File) && os.SameFile(now.Log, c.seen.Log)
	}
	return disk.StampsOf(disk.RealPath(c.path)).Equal(c.seen)
}

// changedUnderRead returns an error if what was read without locks may be untrue.
func (c *connection) changedUnderRead() error {
	if c.access != readUnlocked || disk.SameStamp(disk.StampsOf(disk.RealPath(c.path)).File, c.seen.File) {
		return nil
	}
	return errs.Private(errs.ErrLocked, "the ledger %s was changed while it was being read, so the answer may be wrong; try again", c.path)
}

// connectToTemporary returns a database in a folder that goes when the connection closes.
func connectToTemporary() (c *connection, path string, err error) {
	folder, err := os.MkdirTemp("", "tmge-copy-")
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return nil, "", err
	}
	path = filepath.Join(folder, "copy.db")
	c = connectTo(path, "&mode=rw", "&_pragma=synchronous(OFF)")
	c.access, c.cleanup = readCopy, []func(){func() { os.RemoveAll(folder) }}
	return c, path, nil
}

// copyFiles copies a ledger byte for byte, so that a check of the copy is a check of the file.
func copyFiles(real string, file *disk.SharedFile, parts []string) (*connection, error) {
	c, path, err := connectToTemporary()
	if err != nil {
		return nil, err
	}
	err = writeFile(path, io.NewSectionReader(file, 0, disk.Size(real)))
	for _, ending := range parts {
		side, failed := os.Open(real + ending)
		if failed == nil {
			failed = writeFile(path+ending, side)
			side.Close()
		}
		if !errors.Is(failed, fs.ErrNotExist) {
			err = errors.Join(err, failed)
		}
	}
	if err == nil {
		err = c.openKeepAlive() // its side files need room too
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func writeFile(path string, content io.Reader) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// privateCopy copies the database to a temporary file, or to memory if there is no room
// for one, and has prepare finish the copy.
func (c *connection) privateCopy(ctx context.Context, prepare func(*connection) error) (*connection, error) {
	fill := func(duplicate *connection, uri string) (*connection, error) {
		duplicate.path, duplicate.access, duplicate.seen = c.path, readCopy, c.seen
		err := c.copyTo(ctx, c.keepAlive, uri, nil)
		if err == nil {
			err = prepare(duplicate)
		}
		if err != nil {
			duplicate.close()
			return nil, err
		}
		return duplicate, nil
	}
	if onDisk, path, err := connectToTemporary(); err == nil {
		duplicate, err := fill(onDisk, diskURI(path))
		if !errors.Is(errs.Explain(path, err), errs.ErrUnwritable) {
			return duplicate, err
		}
	}
	inMemory, uri, err := connectToMemory()
	if err != nil {
		return nil, err
	}
	return fill(inMemory, uri)
}
