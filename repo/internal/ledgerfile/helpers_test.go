package ledgerfile

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"

	"tmge/migrations"
)

func openAt(t *testing.T, path string) *File {
	t.Helper()
	file, err := Open(t.Context(), path, Options{Migrations: migrations.Files()})
	ok(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

func newLedger(t *testing.T) *File { return openAt(t, filepath.Join(t.TempDir(), "tmge.db")) }

const countPlayers = `SELECT count(*) FROM players WHERE NOT is_bot`

func addPlayer(t *testing.T, file *File) {
	t.Helper()
	ok(t, file.Update(t.Context(), UpdateTimeout, func(conn *sqlx.Conn) error {
		_, err := conn.ExecContext(t.Context(), `INSERT INTO players (name, is_bot) VALUES (?, 0)`, rand.Text())
		return err
	}))
}

func wantColumn(t *testing.T, file *File, query, want string) {
	t.Helper()
	var got string
	ok(t, file.View(t.Context(), func(conn *sqlx.Conn) error { return conn.GetContext(t.Context(), &got, query) }))
	if got != want {
		t.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// outside opens the file as another program would.
func outside(t testing.TB, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(10000)")
	ok(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { db.Close() })
	return db
}

func execOutside(t testing.TB, path, statements string) {
	t.Helper()
	db := outside(t, path)
	_, err := db.Exec(statements)
	ok(t, err)
	ok(t, db.Close())
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	content, err := os.ReadFile(from)
	ok(t, err)
	ok(t, os.WriteFile(to, content, 0o644))
}

func wantFiles(t *testing.T, folder, want string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	ok(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err, kind error, says string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), says) {
		t.Fatalf("got %v, want %v saying %q", err, kind, says)
	}
}
