// Package schema applies the migrations, and keeps what people have added to a ledger through an upgrade.
// Its functions run in the caller's transaction.
package schema

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3/database"
	_ "modernc.org/sqlite"
)

// Latest counts the migrations, which are numbered from 1 without gaps.
func Latest(migrations fs.FS) int64 {
	files, _ := fs.ReadDir(migrations, ".") // an embedded folder is always readable
	return int64(len(files))
}

// Version returns the number of the last migration that was applied.
func Version(conn *sqlx.Conn) (version int64, err error) {
	err = conn.GetContext(context.Background(), &version, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`)
	return version, err
}

// Apply runs those after one version, up to another. Goose keeps the record of
// versions, but does not run the files, since it would commit after each.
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
		if err := versions.Insert(ctx, conn, database.InsertRequest{}); err != nil {
			return err
		}
	}
	files, _ := fs.ReadDir(migrations, ".")
	for version := from + 1; version <= to; version++ {
		text, err := fs.ReadFile(migrations, files[version-1].Name())
		if err != nil {
			return err
		}
		up, _, _ := strings.Cut(string(text), "-- +goose Down")
		if err := exec(ctx, conn, up); err != nil {
			return err
		}
		if err := versions.Insert(ctx, conn, database.InsertRequest{Version: version}); err != nil {
			return err
		}
	}
	return nil
}

// Object is a table, index, view or trigger.
type Object struct{ Type, Name, SQL string }

const selectSchema = `SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'`

// Of returns what a new ledger of this version has.
func Of(ctx context.Context, migrations fs.FS, version int64) ([]Object, error) {
	db := sqlx.MustOpen("sqlite", ":memory:") // fails only for an unknown driver
	defer db.Close()
	conn, err := db.Connx(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := Apply(ctx, conn, migrations, 0, version); err != nil {
		return nil, err
	}
	return objects(ctx, conn, selectSchema)
}

func hasObject(objects []Object, name string) bool {
	return slices.ContainsFunc(objects, func(object Object) bool { return strings.EqualFold(object.Name, name) })
}

// Missing returns the wanted objects that this ledger lacks. People may add their own views.
func Missing(ctx context.Context, conn *sqlx.Conn, wanted []Object) ([]Object, error) {
	present, err := objects(ctx, conn, selectSchema)
	return slices.DeleteFunc(slices.Clone(wanted), func(object Object) bool { return hasObject(present, object.Name) }), err
}

// Recreate creates what was dropped, except tables whose rows cannot be rebuilt.
func Recreate(ctx context.Context, conn *sqlx.Conn, migrations fs.FS, version int64) error {
	wanted, err := Of(ctx, migrations, version)
	if err != nil {
		return err
	}
	missing, err := Missing(ctx, conn, wanted)
	if err != nil {
		return err
	}
	for _, object := range missing {
		if object.Type != "table" || strings.HasPrefix(object.Name, "derived_") {
			if err := exec(ctx, conn, object.SQL); err != nil {
				return err
			}
		}
	}
	return nil
}

func objects(ctx context.Context, conn *sqlx.Conn, query string) (found []Object, err error) {
	err = conn.SelectContext(ctx, &found, query)
	return found, err
}

func exec(ctx context.Context, conn *sqlx.Conn, statements string) error {
	_, err := conn.ExecContext(ctx, statements)
	return err
}
