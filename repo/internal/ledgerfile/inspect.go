package ledgerfile

import (
	"context"

	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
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

// inspect returns the database's schema version, 0 if it holds nothing yet. It refuses
// another application's database, and a newer tmge's.
func (f *File) inspect(db sqlx.QueryerContext) (int64, error) {
	var version int64
	// The WHERE is always true, but compiles only in a ledger: the usual start takes one statement.
	err := sqlx.GetContext(context.Background(), db, &version, `SELECT coalesce(max(version_id), 0) FROM goose_db_version
		WHERE NOT EXISTS (SELECT 1 FROM about_tmge WHERE 0)`)
	if errs.IsBusy(err) {
		return 0, err
	}
	if err != nil || version == 0 {
		return f.inspectUnmarked(db)
	}
	return f.refuseNewer(version)
}

func (f *File) inspectUnmarked(db sqlx.QueryerContext) (int64, error) {
	var application, objects, markers, version int64
	err := db.QueryRowxContext(context.Background(), `SELECT (SELECT application_id FROM pragma_application_id),
		count(*) FILTER (WHERE name NOT IN ('goose_db_version', 'sqlite_sequence')),
		count(*) FILTER (WHERE name IN ('goose_db_version', 'about_tmge'))
		FROM sqlite_schema`).Scan(&application, &objects, &markers)
	switch {
	case err != nil:
		return 0, err
	case markers == 2: // another process may have created the ledger just now
		if err := sqlx.GetContext(context.Background(), db, &version, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`); err != nil {
			return 0, err
		}
		if version > 0 {
			return f.refuseNewer(version)
		}
	case objects == 0 && application == 0:
		return 0, nil
	case application != disk.ApplicationID:
		return 0, errs.Private(errs.ErrNotLedger,
			"%s is another application's database, so it was left as it is; name another file with --db", f.path)
	}
	return 0, errs.Damaged(f.path, "its record of the schema version is gone")
}

func (f *File) refuseNewer(version int64) (int64, error) {
	if latest := f.latestVersion(); version > latest {
		return 0, errs.Private(errs.ErrNewer, "the ledger %s was written by a newer tmge (schema %d; this one knows %d) "+
			"and was left as it is; upgrade tmge to open it", f.path, version, latest)
	}
	return version, nil
}

// schemaChanged is the error for an open ledger that has another version by now.
func (f *File) schemaChanged(version int64) error {
	if latest := f.latestVersion(); version > latest {
		return errs.Private(errs.ErrNewer, "a newer tmge has upgraded the ledger %s (to schema %d; this one knows %d), "+
			"so this one writes no more to it; start the newer tmge", f.path, version, latest)
	}
	return errs.Private(errs.ErrUnwritable, "another program has put the ledger %s back to schema %d; start tmge again", f.path, version)
}
