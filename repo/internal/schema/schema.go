// Package schema applies the migrations, and keeps what people have added to a ledger through an upgrade.
// Its functions run in the caller's transaction.
package schema

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/jmoiron/sqlx"
	_ "modernc.org/sqlite"
)

// Object is a table, index, view or trigger, or a column, whose name is TABLE.COLUMN and which has no SQL.
type Object struct{ Type, Name, SQL string }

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
	return objectsIn(ctx, conn)
}

// addedBetween returns the objects that are new in one version since another.
func addedBetween(ctx context.Context, migrations fs.FS, from, to int64) ([]Object, error) {
	old, err := Of(ctx, migrations, from)
	if err != nil {
		return nil, err
	}
	later, err := Of(ctx, migrations, to)
	return without(later, old), err
}

func objectsIn(ctx context.Context, conn *sqlx.Conn) (objects []Object, err error) {
	err = conn.SelectContext(ctx, &objects, `SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'
		UNION ALL SELECT 'column', t.name || '.' || c.name, '' FROM sqlite_schema t CROSS JOIN pragma_table_xinfo(t.name) c
		WHERE t.type = 'table' AND t.rootpage > 0`)
	return objects, err
}

// without returns the objects whose names are not among the others.
func without(objects, others []Object) []Object {
	return slices.DeleteFunc(slices.Clone(objects), func(object Object) bool { return hasObject(others, object.Name) })
}

func hasObject(objects []Object, name string) bool {
	return slices.ContainsFunc(objects, func(object Object) bool { return strings.EqualFold(object.Name, name) })
}

// Missing returns the wanted objects, other than columns, that this ledger lacks.
func Missing(ctx context.Context, conn *sqlx.Conn, wanted []Object) ([]Object, error) {
	present, err := objectsIn(ctx, conn)
	return slices.DeleteFunc(without(wanted, present), func(object Object) bool { return object.Type == "column" }), err
}

// Recreate creates the wanted objects that were dropped, except tables whose rows cannot be rebuilt.
func Recreate(ctx context.Context, conn *sqlx.Conn, wanted []Object) error {
	missing, err := Missing(ctx, conn, wanted)
	for _, object := range missing {
		if err == nil && (object.Type != "table" || strings.HasPrefix(object.Name, "derived_")) {
			err = exec(ctx, conn, object.SQL)
		}
	}
	return err
}

func exec(ctx context.Context, conn *sqlx.Conn, statements string) error {
	_, err := conn.ExecContext(ctx, statements)
	return err
}
