package repo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// errNoLedger is a missing file, or a database that holds nothing yet.
var errNoLedger = errors.New("there is no ledger yet")

// useToRead returns the connection, which stays open until [Ledger.done].
func (l *Ledger) useToRead(ctx context.Context) (*connection, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noticeMove()
	if err := l.connectToRead(ctx); err != nil {
		return nil, err
	}
	if l.current == nil {
		empty, err := emptyLedger(ctx, l.migrations, latestVersion(l.migrations))
		if err != nil {
			return nil, err
		}
		l.replace(empty)
	}
	l.current.users++
	return l.current, nil
}

// useToWrite is useToRead for the file itself, which it creates if need be.
func (l *Ledger) useToWrite(ctx context.Context, patience time.Duration) (*connection, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noticeMove()
	if l.moved != nil {
		return nil, l.moved
	}
	if l.current == nil || l.current.access != readWrite {
		err := l.connectToWrite(ctx, patience)
		if errors.Is(err, errNoLedger) {
			err = l.migrate(ctx, updatePatience)
			if err == nil {
				err = l.connectToWrite(ctx, patience)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	c := l.current
	if c.watch.log == nil {
		// A backup or a restored dump comes without write-ahead logging. It works without
		// it too, so a failure only means another try at the next update.
		c.anchor.Exec(`PRAGMA journal_mode = WAL`)
		c.watchLog()
	}
	c.users++
	return c, nil
}

func (l *Ledger) done(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c.users--
	if c.retired && c.users == 0 {
		c.close()
	}
}

// replace makes next the current connection. The old one closes when its last user is done.
func (l *Ledger) replace(next *connection) error {
	old := l.current
	l.current = next
	if next != nil {
		l.connections++
		next.number = l.connections
	}
	if old == nil {
		return nil
	}
	old.retired = true
	if old.wrote {
		old.emptyLogTimer.Stop()
	}
	if old.wrote && l.moved == nil {
		old.checkpointBeforeClosing()
	}
	if old.users > 0 {
		return nil
	}
	return old.close()
}

// connectToRead opens the file as far as it allows, unless the current connection still
// shows it truly. Where there is no ledger it opens nothing.
func (l *Ledger) connectToRead(ctx context.Context) error {
	if l.current != nil && l.current.upToDate() {
		return nil
	}
	err := readOnly(l.path)
	if l.moved == nil && !l.neverWrite {
		err = l.connectToWrite(ctx, viewPatience)
	}
	if isTemporary(err) {
		err = l.connectReadOnly(ctx, err)
	}
	if !errors.Is(err, errNoLedger) {
		return err
	}
	if l.current != nil && l.current.access != absent {
		l.replace(nil)
	}
	return nil
}

// connectToWrite opens the file itself, after upgrading it if it is old.
func (l *Ledger) connectToWrite(ctx context.Context, patience time.Duration) error {
	for range 3 {
		c, version, err := l.openWritable(ctx)
		if err != nil {
			return explain(l.path, err)
		}
		if version == latestVersion(l.migrations) && c.watch.stillNamed() {
			l.replace(c)
			return nil
		}
		c.close()
		if version == 0 {
			return errNoLedger
		}
		if version < latestVersion(l.migrations) {
			if err := l.upgradeFile(ctx, patience); err != nil {
				return err
			}
		}
	}
	return locked(l.path) // something keeps replacing it
}

func (l *Ledger) openWritable(ctx context.Context) (c *connection, version int64, err error) {
	if err := l.examine(); err != nil {
		return nil, 0, err
	}
	real := realPath(l.path)
	if !writable(real) || !writable(filepath.Dir(real)) {
		return nil, 0, readOnly(l.path)
	}
	if l.current != nil && l.current.access == joined {
		l.replace(nil) // SQLite would share its read-only view of the side files
	}
	file, err := hold(real)
	if err != nil {
		return nil, 0, explainFile(l.path, err)
	}
	c = connectTo(real, "&mode=rw", toWrite)
	c.watch = &watch{path: l.path, real: real, file: file}
	c.cleanup = append(c.cleanup, c.watch.close)

	err = l.clearStraySideFiles(real, file)
	if err == nil {
		err = l.inspectBeforeWriting(ctx, real)
	}
	if err == nil {
		version, err = l.inspectPatiently(ctx, c)
	}
	if err != nil {
		c.close()
		return nil, 0, err
	}
	c.watchLog()
	c.watch.displaced() // the first look, with which later ones compare
	return c, version, nil
}

// examine refuses what cannot be a ledger, judging by its kind and size.
func (l *Ledger) examine() error {
	info, err := os.Stat(l.path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s cannot be reached; check the permissions of its folders", l.path)
	case err != nil:
		return errNoLedger
	case !info.Mode().IsRegular():
		return notAFile(l.path)
	case info.Size() == 0:
		return errNoLedger
	case info.Size()%smallestPage != 0:
		return explainOddSize(l.path)
	}
	return nil
}

// inspectBeforeWriting looks at a file that has a log through a read-only handle. Closing a
// writable one folds the log into the file, which may not be ours to change.
func (l *Ledger) inspectBeforeWriting(ctx context.Context, real string) error {
	if fileSize(real+logEnding) == 0 {
		return nil
	}
	cautious := openFile(real, "&mode=ro")
	defer cautious.Close()
	err := explain(l.path, l.retryLockedRead(ctx, func() error {
		_, err := l.inspect(cautious)
		return err
	}))
	if errors.Is(err, ErrNotLedger) || errors.Is(err, ErrNewer) || errors.Is(err, ErrDamaged) {
		return err
	}
	return nil
}

func (l *Ledger) inspectPatiently(ctx context.Context, c *connection) (version int64, err error) {
	err = l.retryLockedRead(ctx, func() (err error) {
		if version, err = l.inspect(c.pool); err != nil {
			return err
		}
		return c.openAnchor()
	})
	return version, err
}
