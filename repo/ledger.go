// Package repo is the ledger: one SQLite file, and every SQL statement that tmge runs on it.
//
// All access goes through a transaction: [Ledger.View] to read and [Ledger.Update] to
// write. An update keeps totals and ratings in step with the games, and is durable once
// it returns. Many processes may use one ledger at a time.
package repo

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"

	"tmge/migrations"
)

const (
	updatePatience = 5 * time.Second
	viewPatience   = time.Second
)

// Ledger is an open ledger. It is safe for concurrent use.
type Ledger struct {
	path       string
	migrations fs.FS

	mu       sync.Mutex
	db       *sqlx.DB // nil until the file has been inspected
	access   access
	shutOut  bool // the last attempt to read ran out of patience
	prepared bool // an update has made sure of write-ahead logging
	created  bool
	backup   string
}

// Open opens the ledger at path and brings it to the current schema. A missing file reads
// as an empty ledger, and the first update creates it. A file that cannot be used is left
// as it was, with [ErrNotLedger], [ErrDamaged] or [ErrNewer].
func Open(ctx context.Context, path string) (*Ledger, error) {
	return open(ctx, path, migrations.Files())
}

func open(ctx context.Context, path string, migrations fs.FS) (*Ledger, error) {
	if _, name := filepath.Split(path); name == "" {
		return nil, notAFile(path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	l := &Ledger{path: absolute, migrations: migrations}
	// A lock or a full disk may pass, so these are reported by the first use instead.
	if err := l.connect(ctx); err != nil && !errors.Is(err, ErrLocked) && !errors.Is(err, ErrUnwritable) {
		return nil, err
	}
	return l, nil
}

// Path returns the absolute path of the ledger's file.
func (l *Ledger) Path() string { return l.path }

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

// View runs read on one consistent snapshot of the ledger. It never creates the file.
func (l *Ledger) View(ctx context.Context, read func(*Reader) error) error {
	r, err := l.beginView(ctx)
	if err != nil {
		return explain(l.path, err)
	}
	defer r.release()
	return explain(l.path, read(r))
}

// Update runs write in one transaction, which is committed unless write fails or ctx ends.
// It returns [ErrLocked] or [ErrUnwritable] when the ledger cannot be written.
func (l *Ledger) Update(ctx context.Context, write func(*Writer) error) error {
	return l.UpdateWithin(ctx, updatePatience, write)
}

// UpdateWithin is [Ledger.Update] that gives up once another program has held the write
// lock for the given time. Writers that keep committing are a queue, not a blockage, and
// are waited for up to ten times as long.
func (l *Ledger) UpdateWithin(ctx context.Context, patience time.Duration, write func(*Writer) error) error {
	r, err := l.beginUpdate(ctx, patience)
	if err != nil {
		return explain(l.path, err)
	}
	defer r.release()
	w := &Writer{Reader: r}
	if err = write(w); err == nil {
		err = w.refreshDerived()
	}
	if err == nil {
		err = ctx.Err()
	}
	if err == nil {
		err = r.tx.Commit()
	}
	return explain(l.path, err)
}

// Close leaves everything in the .db file alone, unless another program is reading it.
func (l *Ledger) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.disconnect()
	// SQLite empties the log only when the last connection of any program closes.
	if l.prepared && hasLog(l.path) {
		checkpoint(l.path)
	}
	return explain(l.path, err)
}

func (l *Ledger) beginView(ctx context.Context) (*Reader, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.connect(ctx); err != nil {
		return nil, err
	}
	if l.db == nil {
		if err := l.connectEmpty(ctx); err != nil {
			return nil, err
		}
	}
	var r *Reader
	err := l.whileShutOut(ctx, func() (err error) {
		if r, err = begin(ctx, l.db, &sql.TxOptions{ReadOnly: true}); err != nil {
			return err
		}
		// The first read takes the snapshot, and is the only one that can find a lock.
		if _, err = r.tx.Exec(`PRAGMA schema_version`); err != nil {
			r.release()
		}
		return err
	})
	return r, err
}

func (l *Ledger) beginUpdate(ctx context.Context, patience time.Duration) (*Reader, error) {
	db, err := l.writableDB(ctx)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	lastCommit, version := start, int64(-1)
	for {
		r, err := begin(ctx, db, nil)
		if !isBusy(err) {
			return r, err
		}
		if now := dataVersion(db); now != version {
			lastCommit, version = time.Now(), now
		}
		if time.Since(lastCommit) >= patience || time.Since(start) >= 10*patience {
			return nil, err
		}
		if err := pause(ctx); err != nil {
			return nil, err
		}
	}
}

func (l *Ledger) writableDB(ctx context.Context) (*sqlx.DB, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.connect(ctx); err != nil {
		return nil, err
	}
	if l.access == absent {
		if err := os.MkdirAll(filepath.Dir(l.path), 0o755); err != nil {
			return nil, explainFile(l.path, err)
		}
		if err := l.migrate(ctx); err != nil {
			return nil, err
		}
		if err := l.connect(ctx); err != nil {
			return nil, err
		}
	}
	if l.access != readWrite {
		return nil, readOnly(l.path)
	}
	if !l.prepared {
		// A backup or a restored dump comes without write-ahead logging. It works without
		// it too, so a failure only means another try at the next update.
		_, err := l.db.Exec(`PRAGMA journal_mode = WAL`)
		l.prepared = err == nil
	}
	return l.db, nil
}

// whileShutOut repeats a read that finds the file locked against readers. Once that has
// failed, later reads try only once, so that a lasting lock does not stall each of them.
func (l *Ledger) whileShutOut(ctx context.Context, read func() error) error {
	patience := viewPatience
	if l.shutOut {
		patience = 0
	}
	err := retryBusy(ctx, patience, read)
	l.shutOut = isBusy(err)
	return err
}
