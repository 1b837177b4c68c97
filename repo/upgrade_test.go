package repo

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"tmge/migrations"
)

// releasedLedger returns the path of a copy of a ledger that a release wrote.
func releasedLedger(t *testing.T, release string) string {
	path := filepath.Join(t.TempDir(), "tmge.db")
	copyFile(t, "../cmd/tmge/testdata/frozen/"+release+"/ledger.db", path)
	return path
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	ok(t, os.WriteFile(to, content(t, from), 0o644))
}

func content(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	ok(t, err)
	return data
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

func outsideText(t *testing.T, path, query string) (text string) {
	t.Helper()
	db := outside(t, path)
	ok(t, db.QueryRow(query).Scan(&text))
	ok(t, db.Close())
	return text
}

// nextRelease returns the migrations with one more.
func nextRelease(t *testing.T, statements string) fs.FS {
	names, err := fs.Glob(migrations.Files(), "*.sql")
	ok(t, err)
	next := fstest.MapFS{fmt.Sprintf("%05d_next.sql", len(names)+1): {Data: []byte("-- +goose Up\n" + statements)}}
	for _, name := range names {
		data, err := fs.ReadFile(migrations.Files(), name)
		ok(t, err)
		next[name] = &fstest.MapFile{Data: data}
	}
	return next
}

const (
	firstResults = `SELECT group_concat(game_id || player || score || outcome || finished_at) FROM (SELECT * FROM results ORDER BY game_id, seat)`
	schemaNumber = `SELECT max(version_id) FROM goose_db_version`
)

func TestAnUpgradeKeepsEverythingAndSaysWhatItDid(t *testing.T) {
	path := releasedLedger(t, "1")
	before := outsideText(t, path, firstResults)
	ok(t, os.WriteFile(filepath.Join(filepath.Dir(path), "tmge.before-schema-1.db.partOFAKILLED"), nil, 0o644))
	ledger := openAt(t, path)
	wantColumn(t, ledger, firstResults, before)
	wantSound(t, ledger)
	if notes := ledger.TakeNotes(); len(notes) != 1 || !strings.Contains(notes[0], "from schema 1 to 3, after a backup to "+ledger.MigrationBackup()) {
		t.Errorf("the notes are %q", notes)
	}
	if outsideText(t, ledger.MigrationBackup(), schemaNumber) != "1" || outsideText(t, ledger.MigrationBackup(), firstResults) != before {
		t.Error("the backup is not the ledger as it was")
	}
	ok(t, ledger.Close())
	wantFiles(t, filepath.Dir(path), "tmge.before-schema-1.db tmge.db")
}

func TestAMigrationMayRebuildATable(t *testing.T) {
	path := releasedLedger(t, "1")
	const parts = `SELECT (SELECT count(*) FROM levels) || ' ' || (SELECT count(*) FROM knights)`
	before := outsideText(t, path, parts)
	ledger, err := openWith(t, path, nextRelease(t, `
		CREATE TABLE new_seats AS SELECT * FROM seats; CREATE UNIQUE INDEX new_seats_key ON new_seats (game_id, seat);
		DELETE FROM seats; INSERT INTO seats SELECT * FROM new_seats; DROP TABLE new_seats;`))
	ok(t, err)
	defer ledger.Close()
	wantColumn(t, ledger, parts, before)
}

func TestAFailedUpgradeChangesNothing(t *testing.T) {
	for statements, says := range map[string]string{
		`DELETE FROM games WHERE id = 1;`: "refer to missing ones",
		`CREATE TABLE games (twice);`:     "already exists",
	} {
		path := releasedLedger(t, "1")
		before := outsideText(t, path, firstResults)
		_, err := openWith(t, path, nextRelease(t, statements))
		wantError(t, err, nil, says)
		if outsideText(t, path, schemaNumber) != "1" || outsideText(t, path, firstResults) != before {
			t.Errorf("%s left the ledger changed", statements)
		}
		wantFiles(t, filepath.Dir(path), "tmge.db")
	}
}

func TestALedgerThatWasEditedStillUpgrades(t *testing.T) {
	path := releasedLedger(t, "1")
	execOutside(t, path, `DROP VIEW prs_rounds; DROP TABLE derived_pairs; DELETE FROM games WHERE id = 1;
		CREATE VIEW Ratings AS SELECT 'mine' AS ratings; CREATE TABLE events (note); INSERT INTO events VALUES ('party');
		CREATE TABLE gone (x); CREATE VIEW broken AS SELECT x FROM gone; DROP TABLE gone`)
	ledger := openAt(t, path)
	wantColumn(t, ledger, `SELECT ratings FROM my_ratings UNION ALL SELECT note FROM my_events
		UNION ALL SELECT type FROM sqlite_schema WHERE name = 'broken'`, "mine; party; view")
	if notes := strings.Join(ledger.TakeNotes(), " "); !strings.Contains(notes, "Your view Ratings is now called my_Ratings") {
		t.Errorf("the notes are %q", notes)
	}
	if len(faults(t, ledger)) == 0 {
		t.Error("the check overlooks the deleted game")
	}
	update(t, ledger, func(w *Writer) error { return errors.Join(w.MendFile(), w.RebuildDerived()) })
	wantSound(t, ledger)
}

func TestAnOldLedgerThatCannotBeWrittenIsReadThroughACopy(t *testing.T) {
	for _, temporary := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing")} {
		path := releasedLedger(t, "1")
		results, before := outsideText(t, path, firstResults), content(t, path)
		backup := filepath.Join(t.TempDir(), "backup.db")
		t.Setenv("TMPDIR", temporary)
		ledger, err := newReadOnly(path)
		ok(t, err)
		wantColumn(t, ledger, firstResults, results)
		wantSound(t, ledger)
		ok(t, ledger.Backup(t.Context(), backup, nil))
		ok(t, ledger.Close())
		if !bytes.Equal(before, content(t, path)) || outsideText(t, backup, firstResults) != results {
			t.Error("the ledger was changed, or its backup differs")
		}
		wantFiles(t, filepath.Dir(path), "tmge.db")
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
}

func TestARunningTmgeStopsWritingOnceANewerOneHasUpgraded(t *testing.T) {
	ledger := newLedger(t)
	save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "paper"))
	newer, err := openWith(t, ledger.Path(), nextRelease(t, `DROP VIEW duels;`))
	ok(t, err)
	ok(t, newer.Close())
	err = ledger.Update(t.Context(), func(*Writer) error { panic("it writes") })
	wantError(t, err, ErrNewer, "a newer tmge has upgraded")
	wantColumn(t, ledger, `SELECT count(*) FROM games`, "1")
	err = ledger.View(t.Context(), func(r *Reader) error { return r.exec(`SELECT * FROM duels`) })
	wantError(t, err, ErrNewer, "a newer tmge has upgraded")
}

// Each of the first release's transactions has one of these in it, word for word but for the values.
func TestEveryWriteOfTheFirstReleaseFailsButTheShellsDoNot(t *testing.T) {
	writes := map[string]string{
		"a new game": `INSERT INTO games VALUES (900, 900, 'k', 1, 'prs', 1, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0)`,
		"a further move": `DELETE FROM seats WHERE game_id = 1; DELETE FROM game_moves WHERE game_id = 1;
			INSERT INTO game_moves VALUES (1, '[]'); INSERT INTO seats VALUES (1, 1, 4, 0, nullif('', ''), nullif('', ''))`,
		"a new player, a rename or a merge": `INSERT OR REPLACE INTO player_names VALUES ('zed', 0, 4, 'Zed', 0)`,
		"an import":                         `INSERT INTO player_names VALUES ('zed', 0, 4, 'Zed', 0) ON CONFLICT DO UPDATE SET name = excluded.name`,
		"a void":                            `UPDATE games AS g SET void = 1, void_set_at = max(5, void_set_at + 1) WHERE g.id BETWEEN 1 AND 1`,
		"a removal": `DELETE FROM games AS g WHERE g.id IN (SELECT game_id FROM seats WHERE player_id = 4);
			DELETE FROM player_names WHERE player_id = 4; DELETE FROM players WHERE id = 4`,
		"a repair": `INSERT INTO players SELECT DISTINCT player_id, 'Player ' || player_id, 0 FROM seats WHERE player_id NOT IN (SELECT id FROM players)`,
	}
	path := releasedLedger(t, "1")
	running := outside(t, path)
	try := func(statements string) error {
		_, err := running.Exec(`BEGIN IMMEDIATE; ` + statements)
		running.Exec(`ROLLBACK`)
		return err
	}
	_, err := running.Exec(`PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON`)
	ok(t, err)
	for _, statements := range writes {
		ok(t, try(statements))
	}
	openAt(t, path)
	for what, statements := range writes {
		if try(statements) == nil {
			t.Errorf("%s still succeeds", what)
		}
	}
	ok(t, try(`SELECT g.void_set_at FROM games g`)) // it must go on reading, to go on playing
	execOutside(t, path, `UPDATE games SET void = 1; UPDATE seats SET score = 9; UPDATE players SET name = 'Zed' WHERE id = 4;
		DELETE FROM players WHERE id = 5; DELETE FROM games WHERE id = 2`)
}
