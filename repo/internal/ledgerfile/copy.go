package ledgerfile

import (
	"context"
	"database/sql/driver"
	"errors"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"

	"tmge/repo/internal/errs"
)

// pagesPerStep is how much is copied between two looks at the context.
const pagesPerStep = 2000

// copyTo writes one snapshot into the empty database at a URI. It copies pages. VACUUM INTO would
// create each table anew, and fail on one that uses a function or collation of another program.
func (c *connection) copyTo(ctx context.Context, db *sqlx.DB, uri string, progress func(done, total int64)) error {
	err := retryBusy(ctx, UpdateTimeout, func() error {
		conn, err := beginSnapshot(ctx, db)
		if err != nil {
			return err
		}
		defer rollBack(conn)
		var pageSize, corrupted int64
		err = conn.QueryRowContext(ctx, `SELECT max(pgsize), count(*) FILTER (WHERE pagetype = 'corrupted') FROM dbstat`).Scan(&pageSize, &corrupted)
		switch {
		case err != nil:
			return err
		case corrupted > 0:
			return errs.Damaged(c.path, "SQLite finds it malformed")
		}
		return conn.Raw(func(source any) error {
			return copyPages(ctx, source.(backupSource), uri, func(done, total int64) {
				if progress != nil {
					progress(done*pageSize, total*pageSize)
				}
			})
		})
	})
	if changed := c.changedUnderRead(); changed != nil {
		return changed
	}
	return err
}

// backupSource is the driver's connection.
type backupSource interface {
	NewBackup(uri string) (*sqlite.Backup, error)
}

func copyPages(ctx context.Context, source backupSource, uri string, progress func(done, total int64)) error {
	// The copy is thrown away if it fails, and its owner syncs it. With the lock it needs no -shm file.
	backup, err := source.NewBackup(uri + "&_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=locking_mode(EXCLUSIVE)")
	if err != nil {
		return err
	}
	for more := true; more; {
		if more, err = backup.Step(pagesPerStep); err != nil || ctx.Err() != nil {
			backup.Finish()
			return errors.Join(err, ctx.Err())
		}
		progress(int64(backup.PageCount()-backup.Remaining()), int64(backup.PageCount()))
	}
	duplicate, err := backup.Commit()
	if err != nil {
		return err
	}
	// A backup has no write-ahead log, so a log beside it is known to belong to another file.
	_, err = duplicate.(driver.ExecerContext).ExecContext(ctx, `PRAGMA schema_version; PRAGMA journal_mode = DELETE`, nil)
	return errors.Join(err, duplicate.Close())
}
