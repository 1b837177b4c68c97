package repo

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestReadingNeverCreatesTheFile(t *testing.T) {
	dir := t.TempDir()
	ledger := openAt(t, filepath.Join(dir, "deep", "tmge.db"))
	wantColumn(t, ledger, `SELECT count(*) FROM results`, "0")
	if entries, _ := os.ReadDir(dir); len(entries) > 0 || ledger.Created() {
		t.Fatalf("reading created %v", entries)
	}
	other := openAt(t, ledger.Path())
	save(t, other, round(t, 0, "Ann", "rock", "Computer", "paper"))
	wantColumn(t, ledger, `SELECT count(*) FROM results`, "2")
	if !other.Created() || ledger.Created() {
		t.Error("the wrong ledger says that it created the file")
	}
}

func TestOddPathsHoldEverythingInOneFile(t *testing.T) {
	for _, name := range []string{"my games.db", "what?.db", "a#b.db", "100%25 fun.db", "file:x.db", ":memory:", "世蓮.db"} {
		dir := t.TempDir()
		ledger := openAt(t, filepath.Join(dir, name))
		save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "paper"))
		ok(t, ledger.Close())
		if entries, _ := os.ReadDir(dir); len(entries) != 1 || entries[0].Name() != name {
			t.Errorf("%q left %v", name, entries)
		}
		wantColumn(t, openAt(t, ledger.Path()), `SELECT player_throw FROM prs_rounds`, "rock")
	}
}

func TestTheFileAloneIsWholeWhileAViewerIsOpen(t *testing.T) {
	ledger := newLedger(t)
	save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "paper"))
	_, err := outside(t, ledger.Path()).Exec(`SELECT * FROM results`)
	ok(t, err)
	save(t, ledger, round(t, 1, "Ann", "rock", "Computer", "paper"))
	ok(t, ledger.Close())
	content, err := os.ReadFile(ledger.Path())
	ok(t, err)
	alone := filepath.Join(t.TempDir(), "copy.db")
	ok(t, os.WriteFile(alone, content, 0o644))
	wantColumn(t, openAt(t, alone), `SELECT count(*) FROM games`, "2")
}

func TestUnusableFilesAreLeftAsTheyWere(t *testing.T) {
	ledgerThen := func(change func(t *testing.T, path string)) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			ledger := openAt(t, path)
			save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "paper"))
			ok(t, ledger.Close())
			change(t, path)
		}
	}
	holding := func(content string) func(*testing.T, string) {
		return func(t *testing.T, path string) { ok(t, os.WriteFile(path, []byte(content), 0o644)) }
	}
	running := func(statements string) func(*testing.T, string) {
		return func(t *testing.T, path string) { execOutside(t, path, statements) }
	}
	cutTo := func(size int64) func(*testing.T, string) {
		return func(t *testing.T, path string) { ok(t, os.Truncate(path, size)) }
	}
	withLog := func(t *testing.T, path string) {
		source := filepath.Join(t.TempDir(), "live.db")
		_, err := outside(t, source).Exec(`PRAGMA journal_mode = WAL; CREATE TABLE notes (text)`)
		ok(t, err)
		for _, ending := range []string{"", "-wal"} {
			content, err := os.ReadFile(source + ending)
			ok(t, err)
			ok(t, os.WriteFile(path+ending, content, 0o644))
		}
	}
	for name, c := range map[string]struct {
		make func(*testing.T, string)
		kind error
		says string
	}{
		"one byte":           {holding("x"), ErrNotLedger, "not a SQLite database"},
		"text of a page":     {holding(strings.Repeat("notes...", 512)), ErrNotLedger, "not a SQLite database"},
		"foreign":            {running(`CREATE TABLE players (name)`), ErrNotLedger, "another application's"},
		"foreign with goose": {running(`CREATE TABLE goose_db_version (version_id); INSERT INTO goose_db_version VALUES (1); CREATE TABLE t (x)`), ErrNotLedger, "another application's"},
		"foreign with a log": {withLog, ErrNotLedger, "another application's"},
		"cut within a page":  {ledgerThen(cutTo(10_000)), ErrDamaged, "damaged"},
		"cut between pages":  {ledgerThen(cutTo(8192)), ErrDamaged, "damaged"},
		"version lost":       {ledgerThen(running(`DROP TABLE goose_db_version`)), ErrDamaged, "damaged"},
		"newer":              {ledgerThen(running(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, 1)`)), ErrNewer, "newer tmge"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "file.db")
			c.make(t, path)
			before, _ := os.ReadFile(path)
			_, err := Open(t.Context(), path)
			if !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %v saying %q", err, c.kind, c.says)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestAHeldLockFailsUpdatesButNotViews(t *testing.T) {
	ledger := newLedger(t)
	save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "paper"))
	viewer := outside(t, ledger.Path())
	_, err := viewer.Exec(`BEGIN IMMEDIATE`)
	ok(t, err)
	if err := ledger.UpdateWithin(t.Context(), 30*time.Millisecond, func(*Writer) error { return nil }); !errors.Is(err, ErrLocked) {
		t.Fatalf("got %v, want ErrLocked", err)
	}
	wantColumn(t, ledger, `SELECT count(*) FROM games`, "1")
	_, err = viewer.Exec(`COMMIT`)
	ok(t, err)
	save(t, ledger, round(t, 1, "Ann", "rock", "Computer", "paper"))
}

func TestBackupNeverOverwrites(t *testing.T) {
	ledger := newLedger(t)
	save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "paper"))
	dir := t.TempDir()
	path := filepath.Join(dir, "copy?.db")
	ok(t, ledger.Backup(t.Context(), path, nil))
	save(t, ledger, round(t, 1, "Ann", "rock", "Computer", "paper"))
	if err := ledger.Backup(t.Context(), path, nil); err == nil || !strings.Contains(err.Error(), "never overwrites") {
		t.Errorf("second backup: %v", err)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "*")); !slices.Equal(left, []string{path}) {
		t.Errorf("left %q", left)
	}
	wantColumn(t, openAt(t, path), `SELECT count(*) FROM games`, "1")
}

func TestEveryTableIsStrictAndCommented(t *testing.T) {
	ledger := newLedger(t)
	wantColumn(t, ledger, `SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict AND name NOT LIKE 'sqlite%'`, "goose_db_version")
	wantColumn(t, ledger, `SELECT name FROM sqlite_schema WHERE type <> 'index' AND sql NOT LIKE '%-- %' AND name NOT LIKE 'sqlite%'`, "goose_db_version")
}

func TestOnlyPrivateErrorsAreHidden(t *testing.T) {
	ledger := newLedger(t)
	save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "paper"))
	var reported error
	ledger.HidePath(func(err error) { reported = err })
	_, ofFile := os.Open(filepath.Join(t.TempDir(), "missing"))
	for name, read := range map[string]func(*Reader) error{
		"of SQLite": func(r *Reader) error { return r.exec(`SELECT * FROM gone`) },
		"of a file": func(*Reader) error { return errors.Join(ErrNotFound, fmt.Errorf("reading: %w", ofFile)) },
	} {
		reported = nil
		err := ledger.View(t.Context(), read)
		if reported == nil || !errors.Is(err, reported) || strings.ContainsRune(err.Error(), filepath.Separator) {
			t.Errorf("%s: the caller gets %q, and the log %v", name, err, reported)
		}
	}
	// A member who guesses the ledger's folder must not be told that they are right.
	guess := filepath.Dir(ledger.Path())
	err := ledger.View(t.Context(), func(*Reader) error { return failure(ErrNotFound, "there is no player %s", guess) })
	wantError(t, err, ErrNotFound, guess)
}
