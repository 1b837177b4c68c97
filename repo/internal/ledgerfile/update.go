package ledgerfile

import (
	"context"
	"fmt"
	"time"

	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/errs"
	"tmge/repo/internal/schema"
)

// Update runs write in one transaction, which is committed unless write fails or ctx ends.
// It gives up once another program has held the write lock for the given time.
func (f *File) Update(ctx context.Context, timeout time.Duration, write func(*sqlx.Conn) error) error {
	leave, err := f.limiter.acquireWrite(ctx, f.path, timeout)
	if err != nil {
		return err
	}
	defer leave()
	c, err := f.acquireToWrite(ctx, timeout)
	if err != nil {
		return err
	}
	defer f.release(c)
	err = f.transact(ctx, c.pool, timeout, func(conn *sqlx.Conn) error {
		// Only under the write lock is it certain that nobody upgrades the file meanwhile.
		version, _, err := schema.Recorded(conn)
		if err != nil {
			return err
		}
		if version != f.latestVersion() {
			return f.schemaChanged(version)
		}
		if err := write(conn); err != nil {
			return err
		}
		if !c.wrote {
			// This raises the change counter in the header, by which an older copy is told from the file.
			if err := control(conn, fmt.Sprint(`PRAGMA user_version = `, version)); err != nil {
				return err
			}
		}
		return f.Moved()
	})
	if err == nil {
		f.committed(c)
	}
	return errs.Explain(f.path, err)
}

// transact runs write under the write lock, and commits.
func (f *File) transact(ctx context.Context, pool *sqlx.DB, timeout time.Duration, write func(*sqlx.Conn) error) error {
	var conn *sqlx.Conn
	err := f.retryLockedRead(ctx, func() (err error) {
		conn, err = pool.Connx(ctx)
		return err
	})
	if err != nil {
		return err
	}
	defer rollBack(conn)
	if err := f.beginUpdate(ctx, conn, timeout); err != nil {
		return err
	}
	if err := write(conn); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Without a write-ahead log, readers hold up a commit, which leaves the transaction open.
	return retryBusy(ctx, timeout, func() error { return control(conn, `COMMIT`) })
}

// beginSnapshot begins to read. The first read takes the snapshot, and is the only one that can find a lock.
func beginSnapshot(ctx context.Context, db *sqlx.DB) (*sqlx.Conn, error) {
	conn, err := db.Connx(ctx)
	if err != nil {
		return nil, err
	}
	if err := control(conn, `BEGIN; PRAGMA schema_version`); err != nil {
		rollBack(conn)
		return nil, err
	}
	return conn, nil
}

// control runs a transaction control statement, and so is never interrupted. There is no [sql.Tx], which would start a
// goroutine for every query.
func control(conn *sqlx.Conn, statement string) error {
	_, err := conn.ExecContext(context.Background(), statement)
	return err
}

// rollBack undoes what is not committed, and gives the connection back to its pool.
func rollBack(conn *sqlx.Conn) {
	control(conn, `ROLLBACK`) // fails, harmlessly, if no transaction is open
	conn.Close()
}

// beginUpdate waits on one connection, since data_version means nothing across two.
func (f *File) beginUpdate(ctx context.Context, conn *sqlx.Conn, timeout time.Duration) error {
	defer f.limiter.blockedSince.Store(nil)
	start := time.Now()
	lastCommit, lastVersion := start, int64(-1)
	for {
		err := control(conn, `BEGIN IMMEDIATE`)
		if !errs.IsBusy(err) {
			return err
		}
		version := lastVersion
		conn.GetContext(ctx, &version, `PRAGMA data_version`) // if this read is locked out too, take it that nobody is committing
		if version != lastVersion {
			lastCommit, lastVersion = time.Now(), version
		}
		f.limiter.blockedSince.Store(new(lastCommit))
		if time.Since(lastCommit) >= timeout || time.Since(start) >= 10*timeout {
			return err
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}

func retryBusy(ctx context.Context, timeout time.Duration, attempt func() error) error {
	for start := time.Now(); ; {
		if err := attempt(); !errs.IsBusy(err) || time.Since(start) >= timeout {
			return err
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(2 * time.Millisecond):
		return nil
	}
}
