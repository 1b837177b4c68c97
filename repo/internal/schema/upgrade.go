package schema

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/jmoiron/sqlx"
)

// Upgrade brings a ledger from its [Applied] version to the latest, but for the rows of its derived
// tables. Foreign keys must be off. A ledger that was edited in another tool is upgraded as it is,
// so that `tmge db check` can then name its faults.
func Upgrade(ctx context.Context, conn *sqlx.Conn, migrations fs.FS, from int64) ([]Renamed, error) {
	old, err := Of(ctx, migrations, from)
	if err != nil {
		return nil, err
	}
	latest, err := Of(ctx, migrations, Latest(migrations))
	if err != nil {
		return nil, err
	}
	danglingBefore, err := Dangling(ctx, conn, old)
	if err != nil {
		return nil, err
	}
	if err := Recreate(ctx, conn, old); err != nil {
		return nil, err
	}
	// With this, ALTER TABLE passes over people's views and triggers that it cannot compile.
	if err := exec(ctx, conn, `PRAGMA writable_schema = ON`); err != nil {
		return nil, err
	}
	defer exec(context.Background(), conn, `PRAGMA writable_schema = OFF`)
	renamed, err := freeNewNames(ctx, conn, old, latest)
	if err != nil {
		return nil, err
	}
	before, err := objectsIn(ctx, conn)
	if err != nil {
		return nil, err
	}
	if err := Apply(ctx, conn, migrations, from, Latest(migrations)); err != nil {
		return nil, fmt.Errorf("the ledger cannot be upgraded from schema %d, and was left as it is: %w", from, err)
	}
	// A table or view that was made anew has lost the indexes and triggers that people gave it.
	if err := Recreate(ctx, conn, without(before, old)); err != nil {
		return nil, err
	}
	dangling, err := Dangling(ctx, conn, latest)
	if err == nil && len(dangling) > 0 && len(danglingBefore) == 0 {
		err = fmt.Errorf("an upgrade from schema %d would leave rows that refer to missing ones, so the ledger was left as it is: %s", from, dangling[0])
	}
	return renamed, err
}

// Renamed is an object or column of the user's that had to give its name up.
type Renamed struct {
	Object
	To string
}

// freeNewNames renames what people have added under a name that the latest schema takes.
func freeNewNames(ctx context.Context, conn *sqlx.Conn, old, latest []Object) (renamed []Renamed, err error) {
	present, err := objectsIn(ctx, conn)
	if err != nil {
		return nil, err
	}
	for _, object := range without(present, old) {
		table, _, isColumn := strings.Cut(object.Name, ".")
		if !hasObject(latest, object.Name) || isColumn && !hasObject(old, table) {
			continue
		}
		to := withPrefix(object.Name)
		for hasObject(present, to) {
			to = withPrefix(to)
		}
		if err := exec(ctx, conn, object.renaming(to)); err != nil {
			return nil, err
		}
		renamed = append(renamed, Renamed{object, to})
	}
	return renamed, nil
}

func withPrefix(name string) string {
	at := strings.Index(name, ".") + 1
	return name[:at] + "my_" + name[at:]
}

// renaming returns the SQL that renames an object whose name needs no quotes.
func (o Object) renaming(to string) string {
	switch o.Type {
	case "table":
		return fmt.Sprintf(`ALTER TABLE %s RENAME TO %s`, o.Name, to)
	case "column":
		table, column, _ := strings.Cut(o.Name, ".")
		return fmt.Sprintf(`ALTER TABLE %s RENAME COLUMN %s TO %s`, table, column, to[len(table)+1:])
	}
	at := regexp.MustCompile(`\b` + o.Name + `\b`).FindStringIndex(o.SQL)
	return fmt.Sprintf(`DROP %s %s; `, o.Type, o.Name) + o.SQL[:at[0]] + to + o.SQL[at[1]:]
}
