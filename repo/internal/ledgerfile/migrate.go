package ledgerfile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
	"tmge/repo/internal/schema"
)

// migrationTimeout is how long another process may take to upgrade a large ledger.
const migrationTimeout = 10 * time.Minute

// upgradeBackoff spaces out attempts that a full disk would fail again, since each is costly.
type upgradeBackoff struct {
	until time.Time
	cause error
}

func (f *File) upgradeFile(ctx context.Context, timeout time.Duration) error {
	start := time.Now()
	if start.Before(f.upgradeBackoff.until) {
		return f.upgradeBackoff.cause
	}
	err := f.migrate(ctx, timeout)
	if errors.Is(err, errs.ErrUnwritable) {
		f.upgradeBackoff = upgradeBackoff{start.Add(10 * time.Since(start)), err}
	}
	return err
}

// migrate creates the ledger, or upgrades it after a backup, in one transaction.
func (f *File) migrate(ctx context.Context, timeout time.Duration) error {
	if err := disk.MakeFolder(filepath.Dir(f.path)); err != nil {
		return errs.ExplainFile(f.path, err)
	}
	unlock, err := f.awaitOtherMigrations(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if disk.Size(f.path) == 0 {
		if err := f.createEmptyFile(); err != nil {
			return errs.ExplainFile(f.path, err)
		}
	}
	c := connectTo(f.path, "&mode=rw", toMigrate)
	defer c.close()
	// The switch reports a lock at once, whatever the busy timeout.
	err = retryBusy(ctx, timeout, func() error {
		if _, err := f.inspect(c.pool); err != nil {
			return err
		}
		_, err := c.pool.Exec(`PRAGMA journal_mode = WAL`)
		return err
	})
	if err == nil {
		err = f.migrateThrough(ctx, c, timeout)
	}
	return errs.Explain(f.path, err)
}

func (f *File) migrateThrough(ctx context.Context, c *connection, timeout time.Duration) error {
	var from int64
	var backup string
	var renamed []schema.Renamed
	latest := f.latestVersion()
	err := f.transact(ctx, c.pool, timeout, func(conn *sqlx.Conn) (err error) {
		from, err = f.inspect(conn)
		if err != nil || from == latest {
			return err
		}
		if from == 0 {
			return schema.Apply(ctx, conn, f.options.Migrations, 0, latest)
		}
		if from, err = schema.Applied(ctx, conn, f.options.Migrations); err != nil {
			return err
		}
		// Under the write lock, the backup is exactly what is upgraded.
		if backup, err = f.backUpBeforeUpgrade(ctx, c, from); err != nil {
			return err
		}
		renamed, err = f.upgrade(ctx, conn, from)
		return err
	})
	switch {
	case err != nil && backup != "":
		os.Remove(backup) // the ledger is still the same
	case err != nil:
	case from == 0:
		f.created = true
		f.notef("Created the ledger at %s", f.path)
	case backup == "": // another process has upgraded it meanwhile
	case from == latest:
		f.backupPath = backup
		f.notef("Another program, such as goose, had changed the ledger's schema. Its totals and ratings were rebuilt, after a backup to %s.", backup)
	default:
		f.backupPath = backup
		f.notef("Upgraded the ledger from schema %d to %d, after a backup to %s. An older tmge can open only that backup.", from, latest, backup)
		for _, object := range renamed {
			f.notef("Your %s %s is now called %s, since tmge uses its name.", object.Type, object.Name, object.To)
		}
	}
	return err
}

func (f *File) upgrade(ctx context.Context, conn *sqlx.Conn, from int64) ([]schema.Renamed, error) {
	renamed, err := schema.Upgrade(ctx, conn, f.options.Migrations, from)
	if err != nil {
		return nil, err
	}
	return renamed, f.options.RebuildDerived(ctx, conn)
}

func (f *File) backUpBeforeUpgrade(ctx context.Context, c *connection, version int64) (string, error) {
	before := fmt.Sprint("schema-", version)
	// Whoever was killed at this point left half a backup.
	folder, stem := filepath.Split(f.backupStem(before))
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stem) && strings.Contains(entry.Name(), ".db"+partialEnding) {
			os.Remove(folder + entry.Name())
		}
	}
	path := f.BackupName(before)
	ledger, _ := os.Stat(f.path)
	if err := c.backUp(ctx, c.pool, path, ledger, nil); err != nil {
		return "", err
	}
	return path, nil
}

// awaitOtherMigrations takes a lock on a second file. SQLite's own lock keeps a migration
// whole; this one tells a migration, which is worth waiting for, from a forgotten transaction.
func (f *File) awaitOtherMigrations(ctx context.Context) (unlock func(), err error) {
	waiting, stop := context.WithTimeout(ctx, migrationTimeout)
	defer stop()
	for {
		lock := flock.New(f.path+".lock", flock.SetPermissions(0o666))
		switch _, err := lock.TryLockContext(waiting, 5*time.Millisecond); {
		case ctx.Err() != nil:
			lock.Unlock()
			return nil, ctx.Err()
		case errors.Is(err, context.DeadlineExceeded):
			return nil, errs.Locked(f.path)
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
func (f *File) createEmptyFile() error {
	f.setSideFilesAside(disk.RealPath(f.path))
	file, err := os.OpenFile(f.path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return file.Close()
}
