package repo

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pressly/goose/v3/database"
	sqlite3 "modernc.org/sqlite/lib"
)

// latestVersion counts the migrations, which are numbered from 1 without gaps.
func latestVersion(migrations fs.FS) int64 {
	files, _ := fs.ReadDir(migrations, ".") // an embedded folder is always readable
	return int64(len(files))
}

// applyMigrations runs those after one version, up to another. Goose keeps the record of
// versions, but does not run the files, since it would commit after each.
func (w *Writer) applyMigrations(migrations fs.FS, from, to int64) error {
	versions, err := database.NewStore(database.DialectSQLite3, "goose_db_version")
	if err != nil {
		return err
	}
	if from == 0 {
		// A first release that was killed while it created the ledger left this table alone.
		if err := w.execLong(`DROP TABLE IF EXISTS goose_db_version`); err != nil {
			return err
		}
		if err := versions.CreateVersionTable(w.ctx, w.conn); err != nil {
			return err
		}
		if err := versions.Insert(w.ctx, w.conn, database.InsertRequest{}); err != nil {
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
		if err := w.execLong(up); err != nil {
			return err
		}
		if err := versions.Insert(w.ctx, w.conn, database.InsertRequest{Version: version}); err != nil {
			return err
		}
	}
	return nil
}

// upgrade brings a ledger to the latest schema, and fills the derived tables. Foreign keys
// must be off. A ledger that was edited in another tool is upgraded as it is, so that
// `tmge db check` can then name its faults.
func (w *Writer) upgrade(migrations fs.FS, from int64) ([]renamedObject, error) {
	danglingBefore, err := w.countDangling()
	if err != nil {
		return nil, err
	}
	if err := w.restoreSchema(migrations, from); err != nil {
		return nil, err
	}
	broken, err := w.dropBrokenViews()
	if err != nil {
		return nil, err
	}
	renamed, err := w.freeNewNames(migrations, from)
	if err != nil {
		return nil, err
	}
	if err := w.applyMigrations(migrations, from, latestVersion(migrations)); err != nil {
		return nil, fmt.Errorf("the ledger cannot be upgraded from schema %d, and was left as it is: %w", from, err)
	}
	for _, view := range broken {
		w.execLong(view.SQL) // fails only if its name is taken now, and the backup still has it
	}
	if err := w.RebuildDerived(); err != nil {
		return nil, err
	}
	dangling, err := w.countDangling()
	if err == nil && dangling > 0 && danglingBefore == 0 {
		err = fmt.Errorf("an upgrade from schema %d would leave %d row(s) that refer to missing ones, so the ledger was left as it is", from, dangling)
	}
	return renamed, err
}

// dropBrokenViews drops people's own views that no longer compile, which would stop ALTER TABLE.
func (w *Writer) dropBrokenViews() (broken []schemaObject, err error) {
	views, err := list[schemaObject](w.Reader, selectSchema+` AND type = 'view'`)
	for _, view := range views {
		quoted := `"` + strings.ReplaceAll(view.Name, `"`, `""`) + `"`
		trial := w.execLong(`SELECT * FROM ` + quoted + ` LIMIT 0`)
		if sqliteCode(trial) != sqlite3.SQLITE_ERROR {
			continue
		}
		if err := w.execLong(`DROP VIEW ` + quoted); err != nil {
			return nil, err
		}
		broken = append(broken, view)
	}
	return broken, err
}

func (r *Reader) countDangling() (count int, err error) {
	err = r.conn.GetContext(r.ctx, &count, `SELECT count(*) FROM pragma_foreign_key_check`)
	return count, err
}

// emptyLedger returns a ledger of the given version in memory.
func emptyLedger(ctx context.Context, migrations fs.FS, version int64) (*connection, error) {
	c, _, err := connectToMemory()
	if err != nil {
		return nil, err
	}
	c.access = absent
	r, err := beginIn(ctx, c.pool, beginToWrite, time.Time{})
	if err == nil {
		defer r.release()
		err = (&Writer{Reader: r}).applyMigrations(migrations, 0, version)
	}
	if err == nil {
		err = r.commit()
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

type schemaObject struct{ Type, Name, SQL string }

const selectSchema = `SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'`

// schemaOf returns what a new ledger of this version has.
func schemaOf(ctx context.Context, migrations fs.FS, version int64) (objects []schemaObject, err error) {
	fresh, err := emptyLedger(ctx, migrations, version)
	if err != nil {
		return nil, err
	}
	defer fresh.close()
	err = fresh.pool.Select(&objects, selectSchema)
	return objects, err
}

func hasObject(objects []schemaObject, name string) bool {
	return slices.ContainsFunc(objects, func(object schemaObject) bool { return strings.EqualFold(object.Name, name) })
}

// missingSchema returns the wanted objects that this ledger lacks. People may add their own views.
func (r *Reader) missingSchema(wanted []schemaObject) ([]schemaObject, error) {
	present, err := list[schemaObject](r, selectSchema)
	return slices.DeleteFunc(slices.Clone(wanted), func(object schemaObject) bool { return hasObject(present, object.Name) }), err
}

// restoreSchema creates what was dropped, except tables whose rows cannot be rebuilt.
func (w *Writer) restoreSchema(migrations fs.FS, version int64) error {
	wanted, err := schemaOf(w.ctx, migrations, version)
	if err != nil {
		return err
	}
	missing, err := w.missingSchema(wanted)
	if err != nil {
		return err
	}
	for _, object := range missing {
		if object.Type != "table" || strings.HasPrefix(object.Name, "derived_") {
			if err := w.execLong(object.SQL); err != nil {
				return err
			}
		}
	}
	return nil
}

type renamedObject struct {
	schemaObject
	to string
}

// freeNewNames renames what people have added under a name that the latest schema takes.
func (w *Writer) freeNewNames(migrations fs.FS, from int64) (renamed []renamedObject, err error) {
	old, err := schemaOf(w.ctx, migrations, from)
	if err != nil {
		return nil, err
	}
	latest, err := schemaOf(w.ctx, migrations, latestVersion(migrations))
	if err != nil {
		return nil, err
	}
	present, err := list[schemaObject](w.Reader, selectSchema)
	if err != nil {
		return nil, err
	}
	for _, object := range present {
		if hasObject(old, object.Name) || !hasObject(latest, object.Name) {
			continue
		}
		to := "my_" + object.Name
		for hasObject(present, to) {
			to = "my_" + to
		}
		if err := w.execAll(object.renaming(to)); err != nil {
			return nil, err
		}
		renamed = append(renamed, renamedObject{object, to})
	}
	return renamed, nil
}

// renaming returns the statements that rename an object whose name needs no quotes.
func (o schemaObject) renaming(to string) []string {
	if o.Type == "table" {
		return []string{fmt.Sprintf(`ALTER TABLE %s RENAME TO %s`, o.Name, to)}
	}
	at := regexp.MustCompile(`\b` + o.Name + `\b`).FindStringIndex(o.SQL)
	return []string{fmt.Sprintf(`DROP %s %s`, o.Type, o.Name), o.SQL[:at[0]] + to + o.SQL[at[1]:]}
}
