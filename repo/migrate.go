package repo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
)

const migrationPatience = 30 * time.Second

// latestVersion counts the migrations, which are numbered from 1 without gaps.
func latestVersion(migrations fs.FS) int64 {
	files, _ := fs.ReadDir(migrations, ".") // an embedded folder is always readable
	return int64(len(files))
}

// migrate creates the ledger or upgrades it, after a backup. Goose has no lock of its own
// for SQLite, so processes take turns on a second file.
func (l *Ledger) migrate(ctx context.Context) (err error) {
	lock := flock.New(l.path + ".lock")
	waiting, stop := context.WithTimeout(ctx, migrationPatience)
	defer stop()
	if _, err := lock.TryLockContext(waiting, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return locked(l.path)
	} else if err != nil {
		return explainFile(l.path, err)
	}
	defer func() {
		lock.Unlock()
		if err == nil {
			// Whoever still waits on the removed file, or makes a new one, finds nothing left to do.
			os.Remove(lock.Path())
		}
	}()

	db := openFile(l.path, longWait+"&mode=rwc")
	defer db.Close()
	version, err := l.inspect(db)
	if err != nil || version == latestVersion(l.migrations) {
		return explain(l.path, err)
	}
	if version > 0 {
		l.backup = l.BackupName(fmt.Sprint("schema-", version))
		if err := l.backUp(ctx, db, l.backup, nil); err != nil {
			return err
		}
	}
	// This switch reports a lock at once, whatever the busy timeout.
	err = retryBusy(ctx, updatePatience, func() error {
		_, err := db.Exec(`PRAGMA journal_mode = WAL`)
		return err
	})
	if err == nil {
		err = applyMigrations(ctx, db, l.migrations)
	}
	l.created = err == nil && version == 0
	return explain(l.path, err)
}

func applyMigrations(ctx context.Context, db *sqlx.DB, migrations fs.FS) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.DB, migrations, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
