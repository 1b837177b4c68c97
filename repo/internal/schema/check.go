package schema

import (
	"context"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"

	"tmge/repo/internal/errs"
)

const maxIntegrityFaults = 20

// Integrity runs SQLite's integrity check, and describes the first faults. It goes table by table,
// to pass over one that uses a function or collation which only another program has.
func Integrity(ctx context.Context, conn *sqlx.Conn) (faults []string, err error) {
	var tables []string
	// The check of sqlite_schema takes in the list of free pages.
	err = conn.SelectContext(ctx, &tables, `SELECT 'sqlite_schema' UNION ALL SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`)
	if err != nil {
		return nil, err
	}
	for _, table := range tables {
		var found []string
		err := conn.SelectContext(ctx, &found, `SELECT replace(integrity_check, char(10), ' ') FROM pragma_integrity_check(?)
			WHERE integrity_check <> 'ok' LIMIT ?`, table, maxIntegrityFaults-len(faults))
		faults = append(faults, found...)
		if err != nil && errs.SQLiteCode(err) != sqlite3.SQLITE_ERROR {
			return faults, err
		}
	}
	return faults, nil
}

// Dangling describes the rows of tmge's own tables that refer to missing ones. The sqlite3 shell
// does not enforce foreign keys, so those of people's tables are their own affair.
func Dangling(ctx context.Context, conn *sqlx.Conn, own []Object) (faults []string, err error) {
	present, err := objectsIn(ctx, conn)
	if err != nil {
		return nil, err
	}
	for _, table := range present {
		if table.Type != "table" || !hasObject(own, table.Name) {
			continue
		}
		var found []string
		err := conn.SelectContext(ctx, &found, `SELECT count(*) || ' row(s) of ' || "table" || ' refer to a missing row of ' || parent
			FROM pragma_foreign_key_check(?) GROUP BY parent`, table.Name)
		if err != nil {
			return faults, err
		}
		faults = append(faults, found...)
	}
	return faults, nil
}
