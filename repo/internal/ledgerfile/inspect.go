package ledgerfile

import (
	"context"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
	"tmge/repo/internal/schema"
)

const smallestPage = 512

// explainOddSize tells a cut-off database from some other file. SQLite itself would take
// a one-byte file for an empty database, and overlook a missing part of the last page.
func explainOddSize(path string) error {
	file, err := disk.OpenShared(path)
	if err != nil {
		return err
	}
	defer file.Release()
	if file.Header().IsDatabase() {
		return errs.Damaged(path, "the file ends in the middle of a page")
	}
	return errs.NotDatabase(path)
}

// inspect returns 0 if the database holds nothing yet, and the latest version if it is ready for use.
// Anything between means that it needs an upgrade. It refuses another application's database, and a newer tmge's.
func (f *File) inspect(db sqlx.QueryerContext) (int64, error) {
	// This compiles only in a ledger, so the usual start takes one statement.
	version, unfilled, err := schema.Recorded(db)
	if errs.SQLiteCode(err) == sqlite3.SQLITE_ERROR {
		var isLedger bool
		if isLedger, err = f.hasLedgerTables(db); !isLedger {
			return 0, err
		}
		version, unfilled, err = schema.Recorded(db) // another process has created it just now
	}
	if err != nil {
		return 0, err
	}
	if latest := f.latestVersion(); version > latest {
		return 0, errs.Private(errs.ErrNewer, "the ledger %s was written by a newer tmge (schema %d; this one knows %d) "+
			"and was left as it is; upgrade tmge to open it", f.path, version, latest)
	}
	if unfilled {
		version--
	}
	return max(version, 1), nil // `goose down` can take every version off the record
}

// hasLedgerTables reports whether the database has the two tables that mark a ledger. If not, it must be empty.
func (f *File) hasLedgerTables(db sqlx.QueryerContext) (bool, error) {
	var application, objects, marks int64
	err := db.QueryRowxContext(context.Background(), `SELECT (SELECT application_id FROM pragma_application_id),
		count(*) FILTER (WHERE name NOT IN ('goose_db_version', 'sqlite_sequence')),
		count(*) FILTER (WHERE name IN ('goose_db_version', 'about_tmge'))
		FROM sqlite_schema`).Scan(&application, &objects, &marks)
	switch {
	case err != nil || marks == 2 || objects == 0 && application == 0:
		return marks == 2, err
	case application != disk.ApplicationID:
		return false, errs.Private(errs.ErrNotLedger,
			"%s is another application's database, so it was left as it is; name another file with --db", f.path)
	}
	return false, errs.Damaged(f.path, "its record of the schema version is gone")
}

// schemaChanged is the error for an open ledger that has another version by now.
func (f *File) schemaChanged(version int64) error {
	if latest := f.latestVersion(); version > latest {
		return errs.Private(errs.ErrNewer, "a newer tmge has upgraded the ledger %s (to schema %d; this one knows %d), "+
			"so this one writes no more to it; start the newer tmge", f.path, version, latest)
	}
	return errs.Private(errs.ErrUnwritable, "another program has put the ledger %s back to schema %d; start tmge again", f.path, version)
}
