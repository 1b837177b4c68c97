package repo

import (
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"tmge/migrations"
)

func withGoose(t *testing.T, path string, run func(*goose.Provider) error) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, outside(t, path), migrations.Files())
	ok(t, err)
	defer provider.Close()
	return run(provider)
}

func TestWhatGooseDoesToALedgerIsMended(t *testing.T) {
	upTo := func(version int64) func(*goose.Provider) error {
		return func(p *goose.Provider) error {
			_, err := p.UpTo(t.Context(), version)
			return err
		}
	}
	downTo := func(version int64) func(*goose.Provider) error {
		return func(p *goose.Provider) error {
			_, err := p.DownTo(t.Context(), version)
			return err
		}
	}
	for name, c := range map[string]struct {
		release string
		run     func(*goose.Provider) error
		says    string
	}{
		"up from 1":        {"1", upTo(3), "such as goose"},
		"up from 2":        {"2", upTo(3), "such as goose"},
		"up from 1 to 2":   {"1", upTo(2), "from schema 2 to 3"},
		"down from 2":      {"2", downTo(1), "from schema 2 to 3"},
		"down from 2 to 0": {"2", downTo(0), "from schema 2 to 3"},
		"down from 1":      {"1", downTo(0), "from schema 1 to 3"},
	} {
		t.Run(name, func(t *testing.T) {
			path := releasedLedger(t, c.release)
			results := outsideText(t, path, firstResults)
			ok(t, withGoose(t, path, c.run))
			ledger := openAt(t, path)
			if notes := strings.Join(ledger.TakeNotes(), " "); !strings.Contains(notes, c.says) {
				t.Errorf("the notes are %q", notes)
			}
			wantSound(t, ledger)
			wantColumn(t, ledger, firstResults, results)
			wantColumn(t, ledger, `SELECT version_id FROM goose_db_version ORDER BY 1`, "0; 1; 2; 3")

			wantError(t, withGoose(t, path, downTo(2)), nil, "cannot go back")
			if notes := openAt(t, path).TakeNotes(); len(notes) > 0 {
				t.Errorf("the next start says %q", notes)
			}
		})
	}
}
