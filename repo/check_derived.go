package repo

import (
	"fmt"
	"strings"
)

// CheckDerived recomputes all totals and ratings aside, and describes each derived table
// that differs. It changes nothing, and works on a read-only ledger.
func (r *Reader) CheckDerived() (faults []string, err error) {
	defer r.shrinkCache("main")()
	defer r.shrinkCache("temp")()
	// Temporary tables hide those of the same name, so the ordinary rebuild fills them.
	if err := r.execLong(`SAVEPOINT aside`); err != nil {
		return nil, err
	}
	defer r.control(`ROLLBACK TO aside`)
	for _, table := range derivedTables() {
		var definition string
		if _, err := r.find(&definition, `SELECT sql FROM main.sqlite_schema WHERE name = ?`, table); err != nil {
			return nil, err
		}
		if definition == "" {
			return nil, nil // CheckFile tells of it
		}
		if err := r.execLong(strings.Replace(definition, "CREATE TABLE", "CREATE TEMP TABLE", 1)); err != nil {
			return nil, err
		}
	}
	if err := r.rebuildDerived(); err != nil {
		return nil, err
	}
	for _, table := range derivedTables() {
		differing, err := r.countDiffering(table)
		if err != nil {
			return nil, err
		}
		if differing > 0 {
			faults = append(faults, fmt.Sprintf("%s differs from the games in %d row(s)", table, differing))
		}
	}
	return faults, nil
}

// countDiffering compares a table with its temporary copy. Ratings may differ in their last digits, since processors
// round differently.
func (r *Reader) countDiffering(table string) (count int, err error) {
	conditions, err := list[string](r, `SELECT printf(iif(type = 'REAL', 'abs(a."%w" - b."%w") < 0.001', 'a."%w" IS b."%w"'), name, name)
		FROM pragma_table_info(?, 'temp')`, table)
	if err != nil {
		return 0, err
	}
	err = r.conn.GetContext(r.ctx, &count, fmt.Sprintf(`SELECT
		max((SELECT count(*) FROM main.%[1]s), (SELECT count(*) FROM temp.%[1]s))
		- (SELECT count(*) FROM temp.%[1]s a CROSS JOIN main.%[1]s b ON %[2]s)`, table, strings.Join(conditions, " AND ")))
	return count, err
}
