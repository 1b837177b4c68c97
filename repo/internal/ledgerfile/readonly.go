package repo

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// connectReadOnly opens a ledger that cannot be written, for the given cause. It changes
// nothing and makes no side file, since another account could not write to one.
func (l *Ledger) connectReadOnly(ctx context.Context, cause error) error {
	if err := l.examine(); err != nil {
		return err
	}
	c, version, err := l.openReadOnly(ctx)
	if err != nil {
		return explain(l.path, err)
	}
	if version == latestVersion(l.migrations) {
		l.replace(c)
		return nil
	}
	defer c.close()
	if version == 0 {
		return errNoLedger
	}
	upgraded, err := c.privateCopy(ctx, func(duplicate *connection) error {
		return l.transact(ctx, duplicate.pool, viewPatience, func(w *Writer) error {
			_, err := w.upgrade(l.migrations, version)
			return err
		})
	})
	if err != nil {
		return explain(l.path, err)
	}
	if l.connections == 0 {
		l.notef("Reading an upgraded temporary copy, since the file has schema %d and %v.", version, cause)
	}
	l.replace(upgraded)
	return nil
}

// openReadOnly joins those who have the file open, or else reads it as it rests.
func (l *Ledger) openReadOnly(ctx context.Context) (c *connection, version int64, err error) {
	real := realPath(l.path)
	file, err := hold(real)
	if err != nil {
		return nil, 0, failure(ErrUnwritable, "the ledger %s cannot be read: %v", l.path, errors.Unwrap(err))
	}
	// While a reader's lock is held, side files may appear but cannot go.
	if err = l.retryLockedRead(ctx, file.lockAsReader); err != nil {
		file.release()
		return nil, 0, err
	}
	for attempt := 0; c == nil && err == nil; attempt++ {
		c, err = l.chooseReadOnly(real, file, attempt < 3)
	}
	if err != nil || c.access != joined {
		file.unlock() // a joined connection has the same lock, and drops it on closing
	}
	if err != nil {
		file.release()
		return nil, 0, err
	}
	c.path, c.cleanup = l.path, append(c.cleanup, file.release)
	if version, err = l.inspectPatiently(ctx, c); err != nil {
		c.close()
		return nil, 0, err
	}
	return c, version, nil
}

// chooseReadOnly returns nil if the file changed while it was being copied.
func (l *Ledger) chooseReadOnly(real string, file *heldFile, mayCopy bool) (c *connection, err error) {
	seen := stampsOf(real)
	stray := !file.header().logged() || isLogOfAnother(real+logEnding, file.identity)
	var parts []string // the endings of the side files that are part of the ledger
	if !stray && fileSize(real+logEnding) > 0 {
		parts = append(parts, logEnding)
	}
	if fileSize(real+journalEnding) > 0 {
		parts = append(parts, journalEnding)
	}
	mayChange := seen.file != nil && seen.file.Mode()&0o222 != 0
	if seen.log != nil && exists(real+indexEnding) && !stray {
		c = connectTo(real, "&mode=ro&readonly_shm=1", sortInMemory)
		c.access, c.seen = joined, seen
		return c, nil
	}
	if mayCopy && (mayChange || len(parts) > 0) {
		c, err = copyFiles(real, file, parts)
		if err == nil && stampsOf(real).equal(seen) {
			c.seen = seen
			return c, nil
		}
		if err == nil {
			c.close()
			return nil, nil
		}
	}
	if len(parts) > 0 {
		return nil, failure(ErrUnwritable, "the ledger %s has a log that must be read with it, and no temporary copy "+
			"of the two could be made; set TMPDIR to a folder with room", l.path)
	}
	c = connectTo(real, "&mode=ro&immutable=1", sortInMemory)
	c.access, c.seen = unguarded, seen
	return c, nil
}

// upToDate says that the connection still shows what is at the ledger's path.
func (c *connection) upToDate() bool {
	switch c.access {
	case readWrite, kept:
		return true
	case absent:
		return false
	case joined:
		now := stampsOf(realPath(c.path))
		return os.SameFile(now.file, c.seen.file) && os.SameFile(now.log, c.seen.log)
	}
	return stampsOf(realPath(c.path)).equal(c.seen)
}

// changedUnderRead returns an error if what was read without locks may be untrue.
func (c *connection) changedUnderRead() error {
	if c.access != unguarded || sameStamp(stampsOf(realPath(c.path)).file, c.seen.file) {
		return nil
	}
	return failure(ErrLocked, "the ledger %s was changed while it was being read, so the answer may be wrong; try again", c.path)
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
	c.access, c.cleanup = copied, []func(){func() { os.RemoveAll(folder) }}
	return c, path, nil
}

// copyFiles copies a ledger byte for byte, so that a check of the copy is a check of the file.
func copyFiles(real string, file *heldFile, parts []string) (*connection, error) {
	c, path, err := connectToTemporary()
	if err != nil {
		return nil, err
	}
	err = writeFile(path, io.NewSectionReader(file, 0, fileSize(real)))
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
		err = c.openAnchor() // its side files need room too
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
		duplicate.path, duplicate.access, duplicate.seen = c.path, copied, c.seen
		err := c.copyTo(ctx, c.anchor, uri)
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
		if !errors.Is(explain(path, err), ErrUnwritable) {
			return duplicate, err
		}
	}
	inMemory, uri, err := connectToMemory()
	if err != nil {
		return nil, err
	}
	return fill(inMemory, uri)
}
