package ledgerfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
	"tmge/repo/internal/schema"
)

// errNoLedger is a missing file, or a database that holds nothing yet.
var errNoLedger = errors.New("there is no ledger yet")

// acquireToRead returns the connection, which stays open until [File.release].
func (f *File) acquireToRead(ctx context.Context) (*connection, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.detectMove()
	if err := f.connectToRead(ctx); err != nil {
		return nil, err
	}
	if f.current == nil {
		empty, err := f.connectToEmpty(ctx)
		if err != nil {
			return nil, err
		}
		f.replace(empty)
	}
	f.current.users++
	return f.current, nil
}

// acquireToWrite is acquireToRead for the file itself, which it creates if need be.
func (f *File) acquireToWrite(ctx context.Context, timeout time.Duration) (*connection, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.detectMove()
	if f.moved != nil {
		return nil, f.moved
	}
	if f.current == nil || f.current.access != readWrite {
		err := f.connectToWrite(ctx, timeout)
		if errors.Is(err, errNoLedger) {
			err = f.migrate(ctx, UpdateTimeout)
			if err == nil {
				err = f.connectToWrite(ctx, timeout)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	c := f.current
	if c.detector.log == nil {
		// A backup or a restored dump comes without write-ahead logging. It works without
		// it too, so a failure only means another try at the next update.
		c.keepAlive.Exec(`PRAGMA journal_mode = WAL`)
		c.watchLog()
	}
	c.users++
	return c, nil
}

func (f *File) release(c *connection) {
	f.mu.Lock()
	defer f.mu.Unlock()
	c.users--
	if c.retired && c.users == 0 {
		c.close()
	}
}

// replace makes next the current connection. The old one closes when its last user is done.
func (f *File) replace(next *connection) error {
	old := f.current
	f.current = next
	if next != nil {
		f.connections++
		next.number = f.connections
	}
	if old == nil {
		return nil
	}
	old.retired = true
	if old.wrote {
		old.emptyLogTimer.Stop()
	}
	if old.wrote && f.moved == nil {
		old.checkpointBeforeClosing()
	}
	if old.users > 0 {
		return nil
	}
	return old.close()
}

// connectToRead opens the file as far as it allows, unless the current connection is still up to date. Where there is
// no ledger it opens nothing.
func (f *File) connectToRead(ctx context.Context) error {
	if f.current != nil && f.current.upToDate() {
		return nil
	}
	err := errs.ReadOnly(f.path)
	if f.moved == nil && !f.neverWrite {
		err = f.connectToWrite(ctx, viewTimeout)
	}
	if errs.IsTemporary(err) {
		err = f.connectReadOnly(ctx, err)
	}
	if !errors.Is(err, errNoLedger) {
		return err
	}
	if f.current != nil && f.current.access != absent {
		f.replace(nil)
	}
	return nil
}

// connectToWrite opens the file itself, after upgrading it if it is old.
func (f *File) connectToWrite(ctx context.Context, timeout time.Duration) error {
	for range 3 {
		c, version, err := f.openWritable(ctx)
		if err != nil {
			return errs.Explain(f.path, err)
		}
		if version == f.latestVersion() && c.detector.stillAtPath() {
			f.replace(c)
			return nil
		}
		c.close()
		if version == 0 {
			return errNoLedger
		}
		if version < f.latestVersion() {
			if err := f.upgradeFile(ctx, timeout); err != nil {
				return err
			}
		}
	}
	return errs.Locked(f.path) // another program replaced the file during every try
}

func (f *File) openWritable(ctx context.Context) (c *connection, version int64, err error) {
	if err := f.checkFileKind(); err != nil {
		return nil, 0, err
	}
	real := disk.RealPath(f.path)
	if !disk.Writable(real) || !disk.Writable(filepath.Dir(real)) {
		return nil, 0, errs.ReadOnly(f.path)
	}
	if f.current != nil && f.current.access == readShared {
		f.replace(nil) // SQLite would share its read-only view of the side files
	}
	file, err := disk.OpenShared(real)
	if err != nil {
		return nil, 0, errs.ExplainFile(f.path, err)
	}
	c = connectTo(real, "&mode=rw", toWrite)
	c.detector = &moveDetector{path: f.path, realPath: real, file: file}
	c.cleanup = append(c.cleanup, file.Release)

	err = f.clearStraySideFiles(real, file)
	if err == nil {
		err = f.inspectBeforeWriting(ctx, real)
	}
	if err == nil {
		version, err = f.inspectWithRetry(ctx, c)
	}
	if err != nil {
		c.close()
		return nil, 0, err
	}
	c.watchLog()
	c.detector.displaced() // the first look, with which later ones compare
	return c, version, nil
}

// checkFileKind refuses what cannot be a ledger, judging by its kind and size.
func (f *File) checkFileKind() error {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return errs.Private(nil, "%s cannot be reached; check the permissions of its folders", f.path)
	case err != nil:
		return errNoLedger
	case !info.Mode().IsRegular():
		return errs.NotAFile(f.path)
	case info.Size() == 0:
		return errNoLedger
	case info.Size()%smallestPage != 0:
		return explainOddSize(f.path)
	}
	return nil
}

// inspectBeforeWriting looks at a file that has a log through a read-only handle. Closing a
// writable one folds the log into the file, which may not be ours to change.
func (f *File) inspectBeforeWriting(ctx context.Context, real string) error {
	if disk.Size(real+disk.LogEnding) == 0 {
		return nil
	}
	cautious := openFile(real, "&mode=ro")
	defer cautious.Close()
	err := errs.Explain(f.path, f.retryLockedRead(ctx, func() error {
		_, err := f.inspect(cautious)
		return err
	}))
	if errors.Is(err, errs.ErrNotLedger) || errors.Is(err, errs.ErrNewer) || errors.Is(err, errs.ErrDamaged) {
		return err
	}
	return nil
}

func (f *File) inspectWithRetry(ctx context.Context, c *connection) (version int64, err error) {
	err = f.retryLockedRead(ctx, func() (err error) {
		if version, err = f.inspect(c.pool); err != nil {
			return err
		}
		return c.openKeepAlive()
	})
	return version, err
}

// connectToEmpty returns an empty ledger in memory.
func (f *File) connectToEmpty(ctx context.Context) (*connection, error) {
	c, _, err := connectToMemory()
	if err != nil {
		return nil, err
	}
	c.access = absent
	err = f.transact(ctx, c.pool, 0, func(conn *sqlx.Conn) error {
		return schema.Apply(ctx, conn, f.options.Migrations, 0, f.latestVersion())
	})
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}
