package ledgerfile

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestAKeptStatementFollowsTheSchemaAndHoldsNoLock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept.db")
	db, other := openFile(path, ""), openFile(path, "")
	defer db.Close()
	defer other.Close()
	db.SetMaxOpenConns(1)
	want := func(query string, want int) {
		t.Helper()
		statement, err := db.Preparex(query)
		if err != nil {
			t.Fatal(err)
		}
		defer statement.Close()
		var got int
		if err := statement.Get(&got); got != want || err != nil {
			t.Fatalf("%s gives %d and %v, not %d", query, got, err, want)
		}
	}
	const first = `SELECT n FROM numbers`
	other.MustExec(`CREATE TABLE numbers (n); INSERT INTO numbers VALUES (1), (2)`)
	want(first, 1)
	other.MustExec(`DROP TABLE numbers; CREATE TABLE numbers (m, n); INSERT INTO numbers VALUES (0, 3)`)
	want(first, 3)
	db.MustExec(`CREATE TEMP TABLE numbers (n); INSERT INTO numbers VALUES (4)`)
	want(first, 4)
	for n := range 2 * maxIdleStatements {
		want(fmt.Sprint(`SELECT `, n), n)
	}
	want(first, 4)
}
