// Package ledgerfile keeps the ledger's SQLite file usable and whole: it opens, creates, upgrades,
// backs up and restores it, runs transactions on it, reads it where it cannot be written, and
// notices when it is moved. It knows nothing of the games in it.
//
// Its locks are taken in this order: the limiter, File.emptying, File.mu, the locks of package disk.
package ledgerfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/errs"
	"tmge/repo/internal/schema"
)

const (
	// UpdateTimeout is how long an update usually waits for another program's lock.
	UpdateTimeout = 5 * time.Second
	viewTimeout   = time.Second
)

// Options say what the file holds.
type Options struct {
	Migrations fs.FS
	// RebuildDerived fills the derived tables, in the transaction of an upgrade.
	RebuildDerived func(context.Context, *sqlx.Conn) error
}

// File is the ledger's file, in whatever state it is. It is safe for concurrent use.
type File struct {
	path        string
	options     Options
	neverWrite  bool // the file is only looked at, even if its schema is old
	limiter     *limiter
	readsLocked atomic.Bool // the last read gave up on a lock

	// emptying is held while the log is emptied in the background. It is taken before mu.
	emptying sync.Mutex

	mu             sync.Mutex
	current        *connection // nil until the file has been inspected
	connections    int64       // how many have been current
	moved          error       // once set, nothing at the path is written again
	movedFile      fs.FileInfo // the file that was moved, for its permissions
	upgradeBackoff upgradeBackoff
	created        bool
	backupPath     string
	notes          []string
}

// Open opens the file at path, and upgrades it if it is old. The first update creates a missing one.
func Open(ctx context.Context, path string, options Options) (*File, error) {
	f, err := unopened(path, options)
	if err != nil {
		return nil, err
	}
	// A lock or a full disk may pass, so these are reported by the first use instead.
	if err := f.connectToRead(ctx); err != nil && !errs.IsTemporary(err) {
		return nil, err
	}
	return f, nil
}

// ReadOnly returns a file that is read but never written. It is opened by its first use.
func ReadOnly(path string, options Options) (*File, error) {
	f, err := unopened(path, options)
	if err == nil {
		f.neverWrite = true
	}
	return f, err
}

func unopened(path string, options Options) (*File, error) {
	if _, name := filepath.Split(path); name == "" {
		return nil, errs.NotAFile(path)
	}
	absolute, err := filepath.Abs(path)
	return &File{path: absolute, options: options, limiter: newLimiter()}, err
}

func (f *File) latestVersion() int64 { return schema.Latest(f.options.Migrations) }

// Path returns the absolute path of the ledger's file.
func (f *File) Path() string { return f.path }

// Created reports whether an update through this File created the file.
func (f *File) Created() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.created
}

// MigrationBackup returns the backup taken before the schema was upgraded, or "".
func (f *File) MigrationBackup() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.backupPath
}

// TakeNotes returns, once each, sentences on what was done to the file automatically, such as an upgrade.
func (f *File) TakeNotes() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	notes := f.notes
	f.notes = nil
	return notes
}

func (f *File) notef(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// View runs read in a transaction that holds one snapshot. It never creates the file.
func (f *File) View(ctx context.Context, read func(*sqlx.Conn) error) error {
	return f.reading(ctx, func(c *connection) error {
		var conn *sqlx.Conn
		err := f.retryLockedRead(ctx, func() (err error) {
			conn, err = beginSnapshot(ctx, c.pool)
			return err
		})
		if err != nil {
			return err
		}
		defer rollBack(conn)
		err = errs.Explain(f.path, read(conn))
		if errors.Is(err, errs.ErrDamaged) {
			if version, _, unread := schema.Recorded(conn); unread == nil && version != f.latestVersion() {
				return f.schemaChanged(version)
			}
		}
		return err
	})
}

// reading runs read on the current connection, once the limiter allows.
func (f *File) reading(ctx context.Context, read func(*connection) error) error {
	leave, err := f.limiter.acquireRead(ctx)
	if err != nil {
		return err
	}
	defer leave()
	c, err := f.acquireToRead(ctx)
	if err != nil {
		return err
	}
	defer f.release(c)
	err = read(c)
	if changed := c.changedUnderRead(); changed != nil {
		return changed
	}
	return errs.Explain(f.path, err)
}

// Edition returns a number that differs after every commit, whichever program made it.
func (f *File) Edition(ctx context.Context) (version int64, err error) {
	err = f.reading(ctx, func(c *connection) error {
		// SQLite counts for each connection the commits of all others, and the keepAlive connection makes none.
		err := f.retryLockedRead(ctx, func() error { return c.keepAlive.Get(&version, `PRAGMA data_version`) })
		version += c.number << 32
		return err
	})
	return version, err
}

// Close leaves everything in the .db file alone, unless another program is reading it. It
// returns [errs.ErrMoved] if it is the first to find that a file which was written is gone.
func (f *File) Close() error {
	// A program that ended while the log was being emptied would leave the side files behind.
	f.emptying.Lock()
	defer f.emptying.Unlock()
	f.mu.Lock()
	defer f.mu.Unlock()
	wrote := f.current != nil && f.current.wrote
	f.detectMove()
	err := errs.Explain(f.path, f.replace(nil))
	if wrote && f.moved != nil {
		return f.moved
	}
	return err
}

// retryLockedRead repeats a read that finds the file locked against readers. Once that has
// failed, later reads try only once, so that a lasting lock does not stall each of them.
func (f *File) retryLockedRead(ctx context.Context, read func() error) error {
	timeout := viewTimeout
	if f.readsLocked.Load() {
		timeout = 0
	}
	err := retryBusy(ctx, timeout, read)
	f.readsLocked.Store(errs.IsBusy(err))
	return err
}
