// Package repo is the ledger: one SQLite file, and every SQL statement that tmge runs on it.
//
// All access goes through a transaction: [Ledger.View] to read and [Ledger.Update] to
// write. An update keeps totals and ratings in step with the games, and is durable once
// it returns. Many processes may use one ledger at a time.
package repo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"tmge/migrations"
)

const (
	updatePatience = 5 * time.Second
	viewPatience   = time.Second
)

// Ledger is an open ledger. It is safe for concurrent use.
type Ledger struct {
	path         string
	migrations   fs.FS
	neverWrite   bool // the file is only looked at, even if its schema is old
	now          func() time.Time
	turns        *turns
	reportHidden atomic.Pointer[func(error)] // set by HidePath
	readsLocked  atomic.Bool                 // the last read gave up on a lock

	// emptying is held while the log is emptied in the background. It is taken before mu.
	emptying sync.Mutex

	mu          sync.Mutex
	current     *connection // nil until the file has been inspected
	connections int64       // how many have been current
	moved       error       // once set, nothing at the path is written again
	movedFile   fs.FileInfo // the file that was moved, for its permissions
	noUpgrade   pausedUpgrade
	created     bool
	backup      string
	notes       []string
}

// Open opens the ledger at path and brings it to the current schema. A missing file reads
// as an empty ledger, and the first update creates it. A file that cannot be used is left
// as it was, with [ErrNotLedger], [ErrDamaged] or [ErrNewer].
func Open(ctx context.Context, path string) (*Ledger, error) {
	return open(ctx, path, migrations.Files())
}

func open(ctx context.Context, path string, migrations fs.FS) (*Ledger, error) {
	l, err := unopened(path, migrations)
	if err != nil {
		return nil, err
	}
	// A lock or a full disk may pass, so these are reported by the first use instead.
	if err := l.connectToRead(ctx); err != nil && !isTemporary(err) {
		return nil, err
	}
	return l, nil
}

func unopened(path string, migrations fs.FS) (*Ledger, error) {
	if _, name := filepath.Split(path); name == "" {
		return nil, notAFile(path)
	}
	absolute, err := filepath.Abs(path)
	return &Ledger{path: absolute, migrations: migrations, now: func() time.Time { return time.Time{} }, turns: newTurns()}, err
}

// Path returns the absolute path of the ledger's file.
func (l *Ledger) Path() string { return l.path }

// SetClock gives the ledger a clock, by which games are found to be dated in the future.
// Without one, none is. Call it before the ledger is used.
func (l *Ledger) SetClock(now func() time.Time) { l.now = now }

// Created says that an update through this Ledger created the file.
func (l *Ledger) Created() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.created
}

// MigrationBackup returns the backup taken before the schema was upgraded, or "".
func (l *Ledger) MigrationBackup() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.backup
}

// TakeNotes returns, once each, sentences on what was done to the file unasked, such as an upgrade.
func (l *Ledger) TakeNotes() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	notes := l.notes
	l.notes = nil
	return notes
}

func (l *Ledger) notef(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

// View runs read on one consistent snapshot of the ledger. It never creates the file, and
// waits neither for a commit nor for a long read.
func (l *Ledger) View(ctx context.Context, read func(*Reader) error) error {
	return l.reading(ctx, func(c *connection) error {
		var r *Reader
		err := l.retryLockedRead(ctx, func() (err error) {
			if r, err = beginIn(ctx, c.pool, beginToRead, l.now()); err != nil {
				return err
			}
			// The first read takes the snapshot, and is the only one that can find a lock.
			if err = r.control(`PRAGMA schema_version`); err != nil {
				r.release()
			}
			return err
		})
		if err != nil {
			return err
		}
		defer r.release()
		err = explain(l.path, read(r))
		if errors.Is(err, ErrDamaged) {
			if version, unread := r.schemaVersion(); unread == nil && version != latestVersion(l.migrations) {
				return l.schemaChanged(version)
			}
		}
		return err
	})
}

// reading runs read on the current connection, in its turn.
func (l *Ledger) reading(ctx context.Context, read func(*connection) error) (err error) {
	defer l.hidePathIn(&err)
	leave, err := l.turns.toRead(ctx)
	if err != nil {
		return err
	}
	defer leave()
	c, err := l.useToRead(ctx)
	if err != nil {
		return err
	}
	defer l.done(c)
	err = read(c)
	if changed := c.changedUnderRead(); changed != nil {
		return changed
	}
	return explain(l.path, err)
}

// Edition returns a number that differs after every commit, whichever program made it.
func (l *Ledger) Edition(ctx context.Context) (version int64, err error) {
	err = l.reading(ctx, func(c *connection) error {
		// SQLite counts for each connection the commits of all others, and the anchor makes none.
		err := l.retryLockedRead(ctx, func() error { return c.anchor.Get(&version, `PRAGMA data_version`) })
		version += c.number << 32
		return err
	})
	return version, err
}

// Close leaves everything in the .db file alone, unless another program is reading it. It
// returns [ErrMoved] if it is the first to find that a file which was written is gone.
func (l *Ledger) Close() error {
	// A program that ended while the log was being emptied would leave the side files behind.
	l.emptying.Lock()
	defer l.emptying.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	wrote := l.current != nil && l.current.wrote
	l.noticeMove()
	err := explain(l.path, l.replace(nil))
	if wrote && l.moved != nil {
		return l.moved
	}
	return err
}

// retryLockedRead repeats a read that finds the file locked against readers. Once that has
// failed, later reads try only once, so that a lasting lock does not stall each of them.
func (l *Ledger) retryLockedRead(ctx context.Context, read func() error) error {
	patience := viewPatience
	if l.readsLocked.Load() {
		patience = 0
	}
	err := retryBusy(ctx, patience, read)
	l.readsLocked.Store(isBusy(err))
	return err
}
