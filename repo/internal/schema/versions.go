package schema

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3/database"
)

// unfilledMark finds the row that a migration leaves until the derived tables are filled. Only tmge
// can fill them, so the row stays if goose runs the migration.
const unfilledMark = `about_tmge WHERE about LIKE 'Not ready:%'`

// Latest counts the migrations, which are numbered from 1 without gaps.
func Latest(migrations fs.FS) int64 {
	files, _ := fs.ReadDir(migrations, ".") // an embedded folder is always readable
	return int64(len(files))
}

// Recorded returns the version in goose's record, and whether the derived tables are still to be filled.
func Recorded(db sqlx.QueryerContext) (version int64, unfilled bool, err error) {
	err = db.QueryRowxContext(context.Background(),
		`SELECT coalesce(max(version_id), 0), EXISTS (SELECT 1 FROM `+unfilledMark+`) FROM goose_db_version`).Scan(&version, &unfilled)
	return version, unfilled, err
}

// Applied returns the version that a ledger really has. The first two migrations have no Down, so
// `goose down` takes them off the record and leaves their tables. Those are known by their exact text.
func Applied(ctx context.Context, conn *sqlx.Conn, migrations fs.FS) (int64, error) {
	version, _, err := Recorded(conn)
	if err != nil {
		return 0, err
	}
	present, err := objectsIn(ctx, conn)
	if err != nil {
		return 0, err
	}
	for version = max(version, 1); version < Latest(migrations); version++ {
		added, err := addedBetween(ctx, migrations, version, version+1)
		if err != nil || !slices.ContainsFunc(added, func(o Object) bool { return o.Type == "table" && slices.Contains(present, o) }) {
			return version, err
		}
	}
	return version, nil
}

// Apply runs the migrations after one version, up to another, and completes the record of versions.
// Goose keeps that record, but does not run the files, since it would commit after each. The caller
// must fill the derived tables before it commits.
func Apply(ctx context.Context, conn *sqlx.Conn, migrations fs.FS, from, to int64) error {
	versions, err := database.NewStore(database.DialectSQLite3, "goose_db_version")
	if err != nil {
		return err
	}
	if from == 0 {
		// A first release that was killed while it created the ledger left this table alone.
		if err := exec(ctx, conn, `DROP TABLE IF EXISTS goose_db_version`); err != nil {
			return err
		}
		if err := versions.CreateVersionTable(ctx, conn); err != nil {
			return err
		}
	}
	files, _ := fs.ReadDir(migrations, ".")
	for _, file := range files[from:to] {
		text, err := fs.ReadFile(migrations, file.Name())
		if err != nil {
			return err
		}
		up, _, _ := strings.Cut(string(text), "-- +goose Down")
		if err := exec(ctx, conn, up); err != nil {
			return err
		}
	}
	for version := range to + 1 {
		_, err := versions.GetMigration(ctx, conn, version)
		if errors.Is(err, database.ErrVersionNotFound) {
			err = versions.Insert(ctx, conn, database.InsertRequest{Version: version})
		}
		if err != nil {
			return err
		}
	}
	return exec(ctx, conn, `DELETE FROM `+unfilledMark)
}
