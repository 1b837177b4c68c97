// Package ledgertest makes the ledgers that tests of the reports share.
package ledgertest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app/simulate"
	"tmge/games"
	"tmge/repo"
)

// Noon is the present of these ledgers.
func Noon() time.Time { return time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC) }

// Empty is a new ledger that is closed with the test.
func Empty(t *testing.T) *repo.Ledger {
	ledger, err := repo.Open(t.Context(), filepath.Join(t.TempDir(), "tmge.db"))
	ok(t, err)
	t.Cleanup(func() { ledger.Close() })
	return ledger
}

// Household is a simulated ledger whose first players have the given names.
func Household(t *testing.T, games, people int, names ...string) *repo.Ledger {
	ledger := Empty(t)
	ok(t, simulate.Run(t.Context(), ledger, simulate.Plan{Games: games, Players: people, Days: 400, Seed: 1, Also: []string{"quest"}, Until: Noon()}, func(_, _ int64) {}))
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		everyone, err := w.Players()
		for i := 0; i < len(names) && err == nil; i++ {
			_, err = w.RenamePlayer(everyone[3+i].Name, names[i], Noon())
		}
		return err
	}))
	return ledger
}

// AwkwardNames are hard on tables, spreadsheets and markup.
func AwkwardNames() []string {
	return []string{"=1+1", "<b>O'Brien, \"Jr\"", "Jose\u0301", "世蓮", "שרה לוי", strings.Repeat("W", 32)}
}

// Stored is a game of Candy Crush, some minutes before noon, between a person and perhaps a rival who scores 1.
func Stored(minutes, score int, names ...string) repo.Record {
	at := Noon().Add(-time.Duration(minutes) * time.Minute)
	record := repo.Record{
		Sitting: fmt.Sprint(minutes, names), Number: 1, Game: "candycrush", Setup: games.Setup{Rules: 1, Seats: len(names)}, Players: names,
		Result: games.Result{Over: true, Seats: []games.SeatResult{{Score: score}, {Score: 1}}[:len(names)]}, StartedAt: at, PlayedAt: at,
	}
	games.Decide(record.Result.Seats)
	return record
}

// With is a ledger of these games.
func With(t *testing.T, records ...repo.Record) *repo.Ledger {
	ledger := Empty(t)
	ledger.SetClock(Noon)
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			_, err = w.Save(records[i])
		}
		return err
	}))
	return ledger
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
