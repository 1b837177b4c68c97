package schema

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"

	"tmge/repo/internal/errs"
)

// Upgrade brings a ledger to the latest schema, but for the rows of its derived tables. Foreign keys
// must be off. A ledger that was edited in another tool is upgraded as it is, so that
// `tmge db check` can then name its faults.
func Upgrade(ctx context.Context, conn *sqlx.Conn, migrations fs.FS, from int64) ([]Renamed, error) {
	danglingBefore, err := countDangling(ctx, conn)
	if err != nil {
		return nil, err
	}
	if err := Recreate(ctx, conn, migrations, from); err != nil {
		return nil, err
	}
	broken, err := dropBrokenViews(ctx, conn)
	if err != nil {
		return nil, err
	}
	renamed, err := freeNewNames(ctx, conn, migrations, from)
	if err != nil {
		return nil, err
	}
	if err := Apply(ctx, conn, migrations, from, Latest(migrations)); err != nil {
		return nil, fmt.Errorf("the ledger cannot be upgraded from schema %d, and was left as it is: %w", from, err)
	}
	for _, view := range broken {
		exec(ctx, conn, view.SQL) // fails only if its name is taken now, and the backup still has it
	}
	dangling, err := countDangling(ctx, conn)
	if err == nil && dangling > 0 && danglingBefore == 0 {
		err = fmt.Errorf("an upgrade from schema %d would leave %d row(s) that refer to missing ones, so the ledger was left as it is", from, dangling)
	}
	return renamed, err
}

// dropBrokenViews drops people's own views that no longer compile, which would stop ALTER TABLE.
func dropBrokenViews(ctx context.Context, conn *sqlx.Conn) (broken []Object, err error) {
	views, err := objects(ctx, conn, selectSchema+` AND type = 'view'`)
	for _, view := range views {
		quoted := `"` + strings.ReplaceAll(view.Name, `"`, `""`) + `"`
		trial := exec(ctx, conn, `SELECT * FROM `+quoted+` LIMIT 0`)
		if errs.SQLiteCode(trial) != sqlite3.SQLITE_ERROR {
			continue
		}
		if err := exec(ctx, conn, `DROP VIEW `+quoted); err != nil {
			return nil, err
		}
		broken = append(broken, view)
	}
	return broken, err
}

func countDangling(ctx context.Context, conn *sqlx.Conn) (count int, err error) {
	err = conn.GetContext(ctx, &count, `SELECT count(*) FROM pragma_foreign_key_check`)
	return count, err
}

// Renamed is an object of the user's that had to give its name up.
type Renamed struct {
	Object
	To string
}

// freeNewNames renames what people have added under a name that the latest schema takes.
func freeNewNames(ctx context.Context, conn *sqlx.Conn, migrations fs.FS, from int64) (renamed []Renamed, err error) {
	old, err := Of(ctx, migrations, from)
	if err != nil {
		return nil, err
	}
	latest, err := Of(ctx, migrations, Latest(migrations))
	if err != nil {
		return nil, err
	}
	present, err := objects(ctx, conn, selectSchema)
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
		if err := exec(ctx, conn, object.renaming(to)); err != nil {
			return nil, err
		}
		renamed = append(renamed, Renamed{object, to})
	}
	return renamed, nil
}

// renaming returns the SQL that renames an object whose name needs no quotes.
func (o Object) renaming(to string) string {
	if o.Type == "table" {
		return fmt.Sprintf(`ALTER TABLE %s RENAME TO %s`, o.Name, to)
	}
	at := regexp.MustCompile(`\b` + o.Name + `\b`).FindStringIndex(o.SQL)
	return fmt.Sprintf(`DROP %s %s; `, o.Type, o.Name) + o.SQL[:at[0]] + to + o.SQL[at[1]:]
}
