package repo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"
)

// access is how a Ledger reaches its file.
type access int

const (
	absent access = iota // no ledger there yet; reads go to an empty one in memory
	viewOnly
	readWrite
)

// Pragmas go in the DSN, because those set by a statement reach one pooled connection only.
// SQLite's own wait for a lock is short: the callers decide how long to go on trying.
const (
	commonOptions = "_pragma=foreign_keys(1)&_pragma=synchronous(FULL)&_txlock=immediate&_dqs=0&_error_rc=1"
	briefWait     = "&_pragma=busy_timeout(20)"
	longWait      = "&_pragma=busy_timeout(10000)"
)

func openFile(path, options string) *sqlx.DB {
	slashed := filepath.ToSlash(path)
	if !strings.HasPrefix(slashed, "/") {
		slashed = "/" + slashed // a Windows drive letter
	}
	dsn := url.URL{Scheme: "file", Path: slashed, RawQuery: commonOptions + options}
	return sqlx.MustOpen("sqlite", dsn.String()) // fails only for an unknown driver
}

// connect inspects the file and opens it as far as it allows. Anything short of
// read-write is looked at again on every use, since it may have changed.
func (l *Ledger) connect(ctx context.Context) error {
	if l.access == readWrite {
		return nil
	}
	for migrated := false; ; migrated = true {
		db, mode, version, err := l.inspectFile(ctx)
		if err != nil {
			return explain(l.path, err)
		}
		if version == 0 {
			if l.access == absent {
				return nil
			}
			return l.disconnect()
		}
		if version == latestVersion(l.migrations) {
			l.disconnect()
			l.db, l.access = db, mode
			return nil
		}
		db.Close()
		if mode == viewOnly || migrated {
			return failure(ErrUnwritable, "the ledger %s needs an upgrade but cannot be written; work on a writable copy", l.path)
		}
		if err := l.migrate(ctx); err != nil {
			return err
		}
	}
}

// inspectFile returns the schema version of the file, and a handle unless that is 0.
func (l *Ledger) inspectFile(ctx context.Context) (db *sqlx.DB, mode access, version int64, err error) {
	info, err := os.Stat(l.path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, absent, 0, fmt.Errorf("%s cannot be reached; check the permissions of its folders", l.path)
	case err != nil:
		return nil, absent, 0, nil
	case !info.Mode().IsRegular():
		return nil, absent, 0, notAFile(l.path)
	case info.Size() == 0:
		return nil, absent, 0, nil
	case info.Size()%smallestPage != 0:
		return nil, absent, 0, explainOddSize(l.path)
	}

	inspectWith := func(db *sqlx.DB) error {
		return l.whileShutOut(ctx, func() (err error) {
			version, err = l.inspect(db)
			return err
		})
	}
	mode, options, logged := readWrite, "&mode=rw", hasLog(l.path)
	if real := realPath(l.path); !writable(real) || !writable(filepath.Dir(real)) {
		// Only immutable leaves no side files behind, but it would ignore a log.
		mode, options = viewOnly, "&mode=ro&immutable=1"
		if logged {
			options = "&mode=ro"
		}
	} else if logged {
		// Closing a writable handle folds the log into the file, which may not be ours to change.
		cautious := openFile(l.path, briefWait+"&mode=ro")
		err := inspectWith(cautious)
		cautious.Close()
		if refusal := explain(l.path, err); errors.Is(refusal, ErrNotLedger) || errors.Is(refusal, ErrNewer) || errors.Is(refusal, ErrDamaged) {
			return nil, absent, 0, refusal
		}
	}
	db = openFile(l.path, briefWait+options)
	if err := inspectWith(db); err != nil || version == 0 {
		db.Close()
		return nil, absent, 0, err
	}
	return db, mode, version, nil
}

// connectEmpty stands an empty ledger in memory in for a missing file.
func (l *Ledger) connectEmpty(ctx context.Context) error {
	db, err := openEmpty(ctx, l.migrations)
	l.db = db
	return err
}

func openEmpty(ctx context.Context, migrations fs.FS) (*sqlx.DB, error) {
	db := openFile("/"+rand.Text(), longWait+"&vfs=memdb")
	if err := applyMigrations(ctx, db, migrations); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func (l *Ledger) disconnect() error {
	db := l.db
	l.db, l.access = nil, absent
	if db == nil {
		return nil
	}
	return db.Close()
}

// realPath follows links, as SQLite does to place its side files.
func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// hasLog says that a write-ahead log with content stands beside the file.
func hasLog(path string) bool { return fileSize(realPath(path)+"-wal") > 0 }

func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// checkpoint copies the log into the file as far as other programs' reads allow.
func checkpoint(path string) {
	db := openFile(path, briefWait+"&mode=rw")
	defer db.Close()
	for range 5 {
		var busy, logged, copied int
		err := db.QueryRow(`PRAGMA wal_checkpoint(PASSIVE)`).Scan(&busy, &logged, &copied)
		if err == nil && busy == 0 && copied == logged {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// dataVersion changes whenever another connection commits.
func dataVersion(db *sqlx.DB) (version int64) {
	if err := db.Get(&version, `PRAGMA data_version`); err != nil {
		return -1
	}
	return version
}

func isBusy(err error) bool { return sqliteCode(err) == sqlite3.SQLITE_BUSY }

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
