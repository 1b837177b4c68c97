package repo

import (
	"database/sql"
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"
	"time"

	"tmge/games"
	"tmge/games/prs"
	"tmge/repo/internal/ledgerfile"
)

func noon() time.Time { return time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC) }

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openAt(t testing.TB, path string) *Ledger {
	t.Helper()
	ledger, err := Open(t.Context(), path)
	ok(t, err)
	t.Cleanup(func() { ledger.Close() })
	return ledger
}

func newLedger(t testing.TB) *Ledger { return openAt(t, filepath.Join(t.TempDir(), "tmge.db")) }

// round is a finished round between two players, the given minutes after noon.
func round(t testing.TB, minute int, first, firstThrow, second, secondThrow string) Record {
	t.Helper()
	setup := games.Setup{Rules: 1, Seats: 2, Computer: second == "Computer"}
	contest, err := prs.Game().Replay(setup, []games.Move{{Seat: 1, Text: firstThrow}, {Seat: 2, Text: secondThrow}})
	ok(t, err)
	at := noon().Add(time.Duration(minute) * time.Minute)
	return Record{
		Sitting: fmt.Sprintf("%s-%s-%d", first, second, minute), Number: 1, Game: "prs", Setup: setup,
		Players: []string{first, second}, Moves: contest.Moves(), Result: contest.State().Result(), StartedAt: at, PlayedAt: at,
	}
}

func update(t testing.TB, ledger *Ledger, write func(*Writer) error) {
	t.Helper()
	ok(t, ledger.Update(t.Context(), write))
}

func save(t testing.TB, ledger *Ledger, records ...Record) (lastID int64) {
	t.Helper()
	for _, record := range records {
		update(t, ledger, func(w *Writer) (err error) {
			lastID, err = w.Save(record)
			return err
		})
	}
	return lastID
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

// column returns a query's one text column, joined by "; ".
func column(t testing.TB, ledger *Ledger, query string) (text string) {
	t.Helper()
	ok(t, ledger.View(t.Context(), func(r *Reader) error {
		_, err := r.find(&text, `WITH q(x) AS (`+query+`) SELECT coalesce(group_concat(x, '; '), '') FROM q`)
		return err
	}))
	return text
}

func wantColumn(t testing.TB, ledger *Ledger, query, want string) {
	t.Helper()
	if got := column(t, ledger, query); got != want {
		t.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

func faults(t testing.TB, ledger *Ledger) (all []string) {
	t.Helper()
	ok(t, ledger.View(t.Context(), func(r *Reader) error {
		inFile, err := r.CheckFile()
		ok(t, err)
		inDerived, err := r.CheckDerived()
		all = append(inFile, inDerived...)
		return err
	}))
	return all
}

func wantSound(t testing.TB, ledger *Ledger) {
	t.Helper()
	if found := faults(t, ledger); len(found) > 0 {
		t.Fatalf("the check found %q", found)
	}
}

const countGames = `SELECT count(*) FROM games`

func saveRounds(t *testing.T, ledger *Ledger, player string, first, last int) {
	t.Helper()
	for minute := first; minute <= last; minute++ {
		save(t, ledger, round(t, minute, player, "rock", "Computer", "paper"))
	}
}

// openWith opens a ledger as a release with other migrations would.
func openWith(t *testing.T, path string, migrations fs.FS) (*Ledger, error) {
	other := options()
	other.Migrations = migrations
	file, err := ledgerfile.Open(t.Context(), path, other)
	return &Ledger{file: file}, err
}

func newReadOnly(path string) (*Ledger, error) {
	file, err := ledgerfile.ReadOnly(path, options())
	return &Ledger{file: file}, err
}
