// Package repo is the ledger: one SQLite file, and every SQL statement that tmge runs on it.
//
// All access goes through a transaction: [Ledger.View] to read and [Ledger.Update] to
// write. An update keeps totals and ratings in step with the games, and is durable once
// it returns. Many processes may use one ledger at a time.
package repo

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"

	"tmge/migrations"
	"tmge/repo/internal/errs"
	"tmge/repo/internal/ledgerfile"
)

// Ledger is an open ledger. It is safe for concurrent use.
type Ledger struct {
	file          *ledgerfile.File
	clock         func() time.Time            // may be nil
	reportPrivate atomic.Pointer[func(error)] // set by HidePath
}

// Open opens the ledger at path and brings it to the current schema. A missing file reads
// as an empty ledger, and the first update creates it. A file that cannot be used is left
// as it was, with [ErrNotLedger], [ErrDamaged] or [ErrNewer].
func Open(ctx context.Context, path string) (*Ledger, error) {
	file, err := ledgerfile.Open(ctx, path, options())
	if err != nil {
		return nil, err
	}
	return &Ledger{file: file}, nil
}

func options() ledgerfile.Options {
	return ledgerfile.Options{Migrations: migrations.Files(), RebuildDerived: func(ctx context.Context, conn *sqlx.Conn) error {
		return (&Reader{ctx: ctx, conn: conn}).rebuildDerived()
	}}
}

// Path returns the absolute path of the ledger's file.
func (l *Ledger) Path() string { return l.file.Path() }

// SetClock gives the ledger a clock, by which games are found to be dated in the future.
// Without one, none is. Call it before the ledger is used.
func (l *Ledger) SetClock(now func() time.Time) { l.clock = now }

func (l *Ledger) now() time.Time {
	if l.clock == nil {
		return time.Time{}
	}
	return l.clock()
}

// View runs read on one consistent snapshot of the ledger. It never creates the file, and
// waits neither for a commit nor for a long read.
func (l *Ledger) View(ctx context.Context, read func(*Reader) error) error {
	return l.hidePrivate(l.file.View(ctx, func(conn *sqlx.Conn) error { return read(&Reader{ctx, conn, l.now()}) }))
}

// Update runs write in one transaction, which is committed unless write fails or ctx ends.
// It returns [ErrLocked], [ErrUnwritable] or [ErrNewer] when the ledger cannot be written.
func (l *Ledger) Update(ctx context.Context, write func(*Writer) error) error {
	return l.UpdateWithin(ctx, ledgerfile.UpdateTimeout, write)
}

// UpdateWithin is [Ledger.Update] that gives up once another program has held the write
// lock for the given time. Writers that keep committing are a queue, not a blockage, and
// are waited for up to ten times as long.
func (l *Ledger) UpdateWithin(ctx context.Context, timeout time.Duration, write func(*Writer) error) error {
	return l.hidePrivate(l.file.Update(ctx, timeout, func(conn *sqlx.Conn) error {
		w := &Writer{Reader: &Reader{ctx, conn, l.now()}}
		if err := write(w); err != nil {
			return err
		}
		return w.refreshDerived()
	}))
}

// Edition returns a number that differs after every commit, whichever program made it.
func (l *Ledger) Edition(ctx context.Context) (int64, error) {
	edition, err := l.file.Edition(ctx)
	return edition, l.hidePrivate(err)
}

// HidePath keeps file names from the members of a served ledger. From now on, an error of a view
// or an update that names a file goes to report, and the caller gets one of the same kind that
// names none. Report may be called from any goroutine.
func (l *Ledger) HidePath(report func(error)) { l.reportPrivate.Store(&report) }

func (l *Ledger) hidePrivate(err error) error {
	report := l.reportPrivate.Load()
	if report == nil || !errs.IsPrivate(err) {
		return err
	}
	(*report)(err)
	return failure(err, "the ledger cannot be used just now; the server's log says why")
}

// Backup writes a consistent copy of the ledger to a new file, while others go on playing.
// It never overwrites, and the file appears only once it is whole. Progress, unless nil,
// is told the bytes written so far and how many there will be.
func (l *Ledger) Backup(ctx context.Context, path string, progress func(done, total int64)) error {
	return l.hidePrivate(l.file.Backup(ctx, path, progress))
}

// BackupName returns an unused path beside the ledger for a backup taken before some event.
func (l *Ledger) BackupName(before string) string { return l.file.BackupName(before) }

// CreateFile creates a new file, and its folder, for data of the ledger. The file follows
// the umask, and nobody can read or write it who cannot read or write the ledger.
func (l *Ledger) CreateFile(path string) (*os.File, error) { return l.file.CreateFile(path) }

// Created reports whether an update through this Ledger created the file.
func (l *Ledger) Created() bool { return l.file.Created() }

// MigrationBackup returns the backup taken before the schema was upgraded, or "".
func (l *Ledger) MigrationBackup() string { return l.file.MigrationBackup() }

// TakeNotes returns, once each, sentences on what was done to the file automatically, such as an upgrade.
func (l *Ledger) TakeNotes() []string { return l.file.TakeNotes() }

// Moved returns [ErrMoved] if the file has been moved, deleted, replaced or overwritten
// since it was opened. Every transaction asks this by itself. From then on updates fail,
// whatever stands at the path is left as it is, and views show the ledger as it was.
func (l *Ledger) Moved() error { return l.file.Moved() }

// Close leaves everything in the .db file alone, unless another program is reading it. It
// returns [ErrMoved] if it is the first to find that a file which was written is gone.
func (l *Ledger) Close() error { return l.file.Close() }
