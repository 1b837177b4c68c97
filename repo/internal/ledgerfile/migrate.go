package repo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// migrationPatience is how long another process may take to upgrade a large ledger.
const migrationPatience = 10 * time.Minute

// pausedUpgrade spaces out attempts that a full disk would fail again, since each is costly.
type pausedUpgrade struct {
	until time.Time
	cause error
}

func (l *Ledger) upgradeFile(ctx context.Context, patience time.Duration) error {
	start := time.Now()
	if start.Before(l.noUpgrade.until) {
		return l.noUpgrade.cause
	}
	err := l.migrate(ctx, patience)
	if errors.Is(err, ErrUnwritable) {
		l.noUpgrade = pausedUpgrade{start.Add(10 * time.Since(start)), err}
	}
	return err
}

// migrate creates the ledger, or upgrades it after a backup, in one transaction.
func (l *Ledger) migrate(ctx context.Context, patience time.Duration) error {
	if err := makeFolder(filepath.Dir(l.path)); err != nil {
		return explainFile(l.path, err)
	}
	unlock, err := l.awaitOtherMigrations(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if fileSize(l.path) == 0 {
		if err := l.createEmptyFile(); err != nil {
			return explainFile(l.path, err)
		}
	}
	c := connectTo(l.path, "&mode=rw", toMigrate)
	defer c.close()
	// The switch reports a lock at once, whatever the busy timeout.
	err = retryBusy(ctx, patience, func() error {
		if _, err := l.inspect(c.pool); err != nil {
			return err
		}
		_, err := c.pool.Exec(`PRAGMA journal_mode = WAL`)
		return err
	})
	if err == nil {
		err = l.migrateThrough(ctx, c, patience)
	}
	return explain(l.path, err)
}

func (l *Ledger) migrateThrough(ctx context.Context, c *connection, patience time.Duration) error {
	var from int64
	var backup string
	var renamed []renamedObject
	latest := latestVersion(l.migrations)
	err := l.transact(ctx, c.pool, patience, func(w *Writer) (err error) {
		from, err = l.inspect(w.conn)
		if err != nil || from == latest {
			return err
		}
		if from == 0 {
			return w.applyMigrations(l.migrations, 0, latest)
		}
		// Under the write lock, the backup is exactly what is upgraded.
		if backup, err = l.backUpBeforeUpgrade(ctx, c, from); err != nil {
			return err
		}
		renamed, err = w.upgrade(l.migrations, from)
		return err
	})
	switch {
	case err != nil && backup != "":
		os.Remove(backup) // the ledger is still the same
	case err != nil || from == latest:
	case from == 0:
		l.created = true
		l.notef("Created the ledger at %s", l.path)
	default:
		l.backup = backup
		l.notef("Upgraded the ledger from schema %d to %d, after a backup to %s. An older tmge can open only that backup.", from, latest, backup)
		for _, object := range renamed {
			l.notef("Your %s %s is now called %s, since tmge uses its name.", object.Type, object.Name, object.to)
		}
	}
	return err
}

func (l *Ledger) backUpBeforeUpgrade(ctx context.Context, c *connection, version int64) (string, error) {
	before := fmt.Sprint("schema-", version)
	// Whoever was killed at this point left half a backup.
	folder, stem := filepath.Split(l.backupStem(before))
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stem) && strings.Contains(entry.Name(), ".db"+partialEnding) {
			os.Remove(folder + entry.Name())
		}
	}
	path := l.BackupName(before)
	ledger, _ := os.Stat(l.path)
	if err := c.backUp(ctx, c.pool, path, ledger, nil); err != nil {
		return "", err
	}
	return path, nil
}

// awaitOtherMigrations takes a lock on a second file. SQLite's own lock keeps a migration
// whole; this one tells a migration, which is worth waiting for, from a forgotten transaction.
func (l *Ledger) awaitOtherMigrations(ctx context.Context) (unlock func(), err error) {
	waiting, stop := context.WithTimeout(ctx, migrationPatience)
	defer stop()
	for {
		lock := flock.New(l.path+".lock", flock.SetPermissions(0o666))
		switch _, err := lock.TryLockContext(waiting, 5*time.Millisecond); {
		case ctx.Err() != nil:
			lock.Unlock()
			return nil, ctx.Err()
		case errors.Is(err, context.DeadlineExceeded):
			return nil, locked(l.path)
		case err != nil:
			return func() {}, nil // such as another account's file; SQLite's lock has to do
		}
		// The last holder may have removed the file, so that others lock a new one.
		opened, _ := lock.Stat()
		if named, _ := os.Stat(lock.Path()); os.SameFile(opened, named) {
			return func() {
				removed := os.Remove(lock.Path()) == nil
				lock.Unlock()
				if !removed {
					os.Remove(lock.Path()) // Windows removes no open file
				}
			}, nil
		}
		lock.Unlock()
	}
}

// createEmptyFile makes the file by the umask alone: SQLite would never let a group write.
func (l *Ledger) createEmptyFile() error {
	l.setSideFilesAside(realPath(l.path))
	file, err := os.OpenFile(l.path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return file.Close()
}
