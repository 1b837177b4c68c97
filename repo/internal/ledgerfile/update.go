package repo

import (
	"context"
	"fmt"
	"time"

	"github.com/jmoiron/sqlx"
)

// Update runs write in one transaction, which is committed unless write fails or ctx ends.
// It returns [ErrLocked], [ErrUnwritable] or [ErrNewer] when the ledger cannot be written.
func (l *Ledger) Update(ctx context.Context, write func(*Writer) error) error {
	return l.UpdateWithin(ctx, updatePatience, write)
}

// UpdateWithin is [Ledger.Update] that gives up once another program has held the write
// lock for the given time. Writers that keep committing are a queue, not a blockage, and
// are waited for up to ten times as long.
func (l *Ledger) UpdateWithin(ctx context.Context, patience time.Duration, write func(*Writer) error) (err error) {
	defer l.hidePathIn(&err)
	leave, err := l.turns.toWrite(ctx, l.path, patience)
	if err != nil {
		return err
	}
	defer leave()
	c, err := l.useToWrite(ctx, patience)
	if err != nil {
		return err
	}
	defer l.done(c)
	err = l.transact(ctx, c.pool, patience, func(w *Writer) error {
		// Only under the write lock is it certain that nobody upgrades the file meanwhile.
		version, err := w.schemaVersion()
		if err != nil {
			return err
		}
		if version != latestVersion(l.migrations) {
			return l.schemaChanged(version)
		}
		if err := write(w); err != nil {
			return err
		}
		if !c.wrote {
			// This raises the change counter in the header, by which an older copy is told from the file.
			if err := w.execLong(fmt.Sprint(`PRAGMA user_version = `, version)); err != nil {
				return err
			}
		}
		if err := w.refreshDerived(); err != nil {
			return err
		}
		return l.Moved()
	})
	if err == nil {
		l.committed(c)
	}
	return explain(l.path, err)
}

// transact runs write under the write lock, and commits.
func (l *Ledger) transact(ctx context.Context, pool *sqlx.DB, patience time.Duration, write func(*Writer) error) error {
	var conn *sqlx.Conn
	err := l.retryLockedRead(ctx, func() (err error) {
		conn, err = pool.Connx(ctx)
		return err
	})
	if err != nil {
		return err
	}
	r, err := l.beginUpdate(ctx, conn, patience)
	if err != nil {
		conn.Close()
		return err
	}
	defer r.release()
	if err := write(&Writer{Reader: r}); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Without a write-ahead log, readers hold up a commit.
	return retryBusy(ctx, patience, r.commit)
}

// beginUpdate waits on one connection, since data_version means nothing across two.
func (l *Ledger) beginUpdate(ctx context.Context, conn *sqlx.Conn, patience time.Duration) (*Reader, error) {
	defer l.turns.blockedSince.Store(nil)
	start := time.Now()
	lastCommit, lastVersion := start, int64(-1)
	for {
		r, err := begin(ctx, conn, beginToWrite, l.now())
		if !isBusy(err) {
			return r, err
		}
		version := lastVersion
		conn.GetContext(ctx, &version, `PRAGMA data_version`) // if this is shut out too, nobody is committing
		if version != lastVersion {
			lastCommit, lastVersion = time.Now(), version
		}
		l.turns.blockedSince.Store(new(lastCommit))
		if time.Since(lastCommit) >= patience || time.Since(start) >= 10*patience {
			return nil, err
		}
		if err := pause(ctx); err != nil {
			return nil, err
		}
	}
}

func retryBusy(ctx context.Context, patience time.Duration, attempt func() error) error {
	for start := time.Now(); ; {
		if err := attempt(); !isBusy(err) || time.Since(start) >= patience {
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
