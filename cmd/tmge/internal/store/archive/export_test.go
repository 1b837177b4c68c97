package archive_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/store/archive"
	"tmge/games"
	"tmge/repo"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newLedger(t *testing.T) *repo.Ledger {
	ledger, err := repo.Open(t.Context(), filepath.Join(t.TempDir(), "tmge.db"))
	must(t, err)
	t.Cleanup(func() { ledger.Close() })
	return ledger
}

func mustImport(t *testing.T, ledger *repo.Ledger, file io.Reader) archive.Imported {
	t.Helper()
	imported, _, err := archive.Importer{Ledger: ledger, Rules: kinds.Rerun, LockTimeout: time.Second}.Import(t.Context(), file)
	must(t, err)
	return imported[0]
}

func export(t *testing.T, ledger *repo.Ledger, filter archive.Filter) string {
	t.Helper()
	var out strings.Builder
	exported, err := archive.Export(t.Context(), ledger, kinds.Rerun, filter, &out, func(int64, int64) {})
	must(t, err)
	must(t, exported.Fault)
	return out.String()
}

func TestAnExportHasTheOldestVersionThatCarriesIt(t *testing.T) {
	for name, test := range map[string]struct {
		change  func(*repo.Record)
		version string
	}{
		"as in the first release":      {func(*repo.Record) {}, "1"},
		"a race":                       {func(r *repo.Record) { r.Setup.Race, r.Players[1] = true, "Kit" }, "2"},
		"a match":                      {func(r *repo.Record) { r.Wins = 3 }, "2"},
		"a fixture":                    {func(r *repo.Record) { r.Fixture = "cup/1" }, "2"},
		"unrated":                      {func(r *repo.Record) { r.Unrated = true }, "2"},
		"one level":                    {func(r *repo.Record) { r.Setup.Level = 7 }, "2"},
		"a game of the second release": {func(r *repo.Record) { r.Game = "quest" }, "2"},
		"a later game":                 {func(r *repo.Record) { r.Game = "melee" }, "3"},
		"later rules":                  {func(r *repo.Record) { r.Setup.Rules = 2 }, "3"},
		"a race against the computer":  {func(r *repo.Record) { r.Setup.Race = true }, "3"},
	} {
		records, err := archive.Records(kinds.Rerun, strings.NewReader(clean+strings.Replace(round, `"abc"`, `"def"`, 1)))
		must(t, err)
		test.change(&records[1])
		ledger := newLedger(t)
		must(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
			_, err := w.Merge(records[1])
			return err
		}))
		var exported, written strings.Builder
		_, err = archive.Export(t.Context(), ledger, kinds.Rerun, archive.Filter{}, &exported, func(int64, int64) {})
		must(t, err)
		must(t, archive.Write(&written, nil, records))
		if want := `"version":` + test.version; !strings.Contains(exported.String(), want) || !strings.Contains(written.String(), want) {
			t.Errorf("%s: want %s in\n%s%s", name, want, &exported, &written)
		}
	}
}

func TestTheHeaderSpeaksOnlyOfWhatIsExported(t *testing.T) {
	ledger := newLedger(t)
	mustImport(t, ledger, strings.NewReader(clean))
	mustImport(t, ledger, fileOf(t, raceCopy(t, 1, [2][]games.Move{{{Seat: 1, Text: "hint"}}})))
	if got := export(t, ledger, archive.Filter{Players: []string{"kit"}}); !strings.Contains(got, `"version":2,"lines":3`) || strings.Contains(got, "Jos") {
		t.Errorf("Kit's race:\n%s", got)
	}
	if got := export(t, ledger, archive.Filter{Game: "prs"}); got != whole {
		t.Errorf("the round:\n%s", got)
	}

	// A void game that no longer replays is left out, with all that it would need.
	must(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		race, err := w.Game(2)
		race.Moves[0].Text, race.Void = "dance", true
		if err == nil {
			_, err = w.Merge(race)
		}
		if err == nil {
			err = w.Rewrite(race)
		}
		return err
	}))
	if got := export(t, ledger, archive.Filter{Since: time.Unix(1, 0)}); got != whole {
		t.Errorf("without the damaged race:\n%s", got)
	}
}

func TestAnUnratedGameStaysSo(t *testing.T) {
	file := strings.Replace(whole, `"relaxed":false`, `"relaxed":false,"unrated":true`, 1)
	file = strings.Replace(file, `"version":1`, `"version":2`, 1)
	if got, err := importThenExport(t, strings.NewReader(file)); err != nil || got != file {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestMissingLinesAreCounted(t *testing.T) {
	cut := strings.TrimSuffix(whole, round)
	for file, want := range map[string]int{
		whole: 0, clean: 0, header + player: 0, whole + whole: 0, whole + "\n\n": 0, whole + round: 0,
		cut: 1, strings.TrimSuffix(cut, player): 2, cut + whole: 1, cut + clean: 1, whole + cut: 1, cut + cut: 2,
	} {
		if got := mustImport(t, newLedger(t), strings.NewReader(file)).LinesMissing; got != want {
			t.Errorf("got %d, want %d for\n%s", got, want, file)
		}
	}
}
