package render

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/app/simulate/ledgertest"
	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/candycrush"
	"tmge/games/knightfight"
	"tmge/games/prs"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sourceOf(ledger *repo.Ledger) Source {
	return NewSource(ledger, []games.Game{bejeweled.Game(), candycrush.Game(), prs.Game(), knightfight.Game()})
}

type report func(Printer) error

func everyReport(ctx context.Context, first, second string) map[string]report {
	var all reports.Filter
	return map[string]report{
		"history":     func(p Printer) error { return p.History(ctx, all, 60) },
		"stats":       func(p Printer) error { return p.Stats(ctx, all, 60) },
		"summary":     func(p Printer) error { return p.Summary(ctx, all, 0) },
		"leaderboard": func(p Printer) error { return p.Leaderboard(ctx, all, reports.Ranking{Bots: true}) },
		"levels":      func(p Printer) error { return p.Levels(ctx, all, 0) },
		"daily":       func(p Printer) error { return p.Daily(ctx, all, time.Time{}, ledgertest.Noon(), 0) },
		"season": func(p Printer) error {
			return p.Season(ctx, reports.Filter{Since: ledgertest.Noon().AddDate(-1, 0, 0)}, 0)
		},
		"achievements": func(p Printer) error { return p.Achievements(ctx, all, 0) },
		"player":       func(p Printer) error { return p.Player(ctx, all, first) },
		"versus":       func(p Printer) error { return p.Versus(ctx, all, first, second, 5) },
	}
}

func (show report) text(t *testing.T, p Printer) string {
	t.Helper()
	var out strings.Builder
	p.Out, p.Zone, p.Now = &out, time.UTC, ledgertest.Noon()
	ok(t, show(p))
	return out.String()
}

// firstRival returns the first of the others whom a player has met, since a simulation need not pair everyone.
func firstRival(t *testing.T, ledger *repo.Ledger, player string, others []string) string {
	for _, other := range others {
		rivalry, err := reports.Versus(t.Context(), ledger, reports.Filter{}, player, other, 1)
		ok(t, err)
		if len(rivalry.Games) > 0 {
			return other
		}
	}
	t.Fatalf("%s has met nobody", player)
	return ""
}

func TestTablesFitAndColourChangesNothingElse(t *testing.T) {
	names := ledgertest.AwkwardNames()
	ledger := ledgertest.Household(t, 600, 6, names...)
	for name, show := range everyReport(t.Context(), names[5], firstRival(t, ledger, names[5], names[:5])) {
		for _, width := range []int{0, 24, 40, 60, 80, 132} {
			text := show.text(t, Printer{Source: sourceOf(ledger), Width: width})
			coloured := show.text(t, Printer{Source: sourceOf(ledger), Width: width, Colour: true})
			if coloured == text || ansi.Strip(coloured) != text {
				t.Errorf("%s at width %d differs by more than colour:\n%s\n%s", name, width, text, coloured)
			}
			for line := range strings.Lines(text) {
				// The classic screen is no table, and keeps its lines whole.
				line = strings.TrimSuffix(line, "\n")
				if width > 0 && name != "stats" && ansi.StringWidth(line) > width || strings.HasSuffix(line, " ") {
					t.Errorf("%s at width %d has the line %q", name, width, line)
				}
			}
		}
	}
}

func TestColumnsAreStraightWithAnyName(t *testing.T) {
	names := ledgertest.AwkwardNames()
	ledger := ledgertest.Household(t, 300, 6, names...)
	for _, width := range []int{0, 64} {
		text := report(func(p Printer) error {
			return p.Leaderboard(t.Context(), reports.Filter{Game: "knightfight"}, reports.Ranking{})
		}).text(t, Printer{Source: sourceOf(ledger), Width: width})
		var ends []int
		for line := range strings.Lines(text) {
			if upToRate, _, found := strings.Cut(line, "%"); found {
				ends = append(ends, ansi.StringWidth(upToRate))
			}
		}
		if len(ends) != len(names) || slices.Min(ends) != slices.Max(ends) {
			t.Errorf("the win rates end at %v:\n%s", ends, text)
		}
	}
}

func TestASCIIStaysASCII(t *testing.T) {
	ledger := ledgertest.Household(t, 600, 3, strings.Repeat("W", 32), "Bob")
	for name, show := range everyReport(t.Context(), "Bob", strings.Repeat("W", 32)) {
		for line := range strings.SplitSeq(show.text(t, Printer{Source: sourceOf(ledger), Width: 72, ASCII: true}), "\n") {
			if !isPrintableASCII(line) {
				t.Errorf("%s has the line %q", name, line)
			}
		}
	}
}

func TestCSVAndJSONParseAndKeepNamesAsText(t *testing.T) {
	names := ledgertest.AwkwardNames()
	ledger := ledgertest.Household(t, 600, 2, names[:2]...)
	for name, show := range everyReport(t.Context(), names[0], names[1]) {
		rows, err := csv.NewReader(strings.NewReader(show.text(t, Printer{Source: sourceOf(ledger), Format: CSV}))).ReadAll()
		if all := slices.Concat(rows...); err != nil || slices.Contains(all, names[0]) || !slices.Contains(all, "'"+names[0]) {
			t.Errorf("%s as CSV: %v\n%q", name, err, rows)
		}
		text := show.text(t, Printer{Source: sourceOf(ledger), Format: JSON})
		var objects []map[string]json.RawMessage
		if err := json.Unmarshal([]byte(text), &objects); err != nil || !strings.Contains(text, `"=1+1"`) {
			t.Fatalf("%s as JSON: %v\n%s", name, err, text)
		}
		if name == "player" {
			continue // its CSV has a row a figure
		}
		if len(objects) != len(rows)-1 {
			t.Fatalf("%s has %d objects and %d rows", name, len(objects), len(rows)-1)
		}
		for i, object := range objects {
			for column, key := range rows[0] {
				var want string
				if json.Unmarshal(object[key], &want) != nil {
					want = string(object[key])
				}
				if got := strings.TrimPrefix(rows[i+1][column], "'"); object[key] != nil && key != "latest" && got != want {
					t.Errorf("%s has %s %q in CSV and %q in JSON", name, key, got, want)
				}
			}
		}
	}
}

func TestWhatASpreadsheetWouldRewriteIsGuarded(t *testing.T) {
	for _, name := range []string{"=1+1", "+1", "-x", "@SUM(A1)", "＝1", "1/2", "1e5", "3-4", "50%",
		"May 5", "5 May", "SEPT2", "Mar-26", "5. Mai", "TRUE", "false", "WAHR", "#N/A", "3 pm", "€5"} {
		if got := userText(name).String(); got != "'"+name {
			t.Errorf("%q became %q", name, got)
		}
	}
	for _, name := range []string{"Bob", "E", "R2-D2", "O'Brien", "7 of 9", "a=b", "May", "April Jones", "Mark 2", "A1", "Trudy"} {
		if got := userText(name).String(); got != name {
			t.Errorf("%q became %q", name, got)
		}
	}
}

func TestASemicolonBringsDecimalCommas(t *testing.T) {
	ledger := ledgertest.With(t, ledgertest.Stored(1, 5, "1.5", "a;b"))
	text := report(func(p Printer) error { return p.Leaderboard(t.Context(), reports.Filter{}, reports.Ranking{}) }).
		text(t, Printer{Source: sourceOf(ledger), Format: CSV, Delimiter: ';'})
	want := `^game;rank;player;.*\ncandycrush;1;'1\.5;1;1;0;0;5;1662,\d+;290,\d+;false\ncandycrush;2;"a;b";`
	if !regexp.MustCompile(want).MatchString(text) {
		t.Errorf("want %s in\n%s", want, text)
	}
}

func TestTheHistoryMarksWhatIsNoOrdinaryGame(t *testing.T) {
	first, again, race, round := ledgertest.Stored(9, 5, "Ann"), ledgertest.Stored(8, 6, "Ann"), ledgertest.Stored(7, 5, "Ann", "Bob"), ledgertest.Stored(6, 2, "Ann", "Bob")
	first.Setup.Daily, again.Setup.Daily, race.Setup.Race = true, true, true
	round.Game, round.Wins = "prs", 2
	source := sourceOf(ledgertest.With(t, first, again, race, round, ledgertest.Stored(-1e7, 1, "Ann")))
	for width, want := range map[int]string{
		0:  `2-1 +1 round, match to 2\n.*5-1 +race\n.*6 +practice, daily\n.*5 +daily\n.*solo, misdated\n$`,
		80: `2-1 match\n.*5-1 race\n.*6 practice\n.*5 daily\n.*1 misdated\n$`,
	} {
		text := report(func(p Printer) error { return p.History(t.Context(), reports.Filter{}, 0) }).text(t, Printer{Source: source, Width: width})
		if !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("want %s in\n%s", want, text)
		}
	}
}

func TestRatingChangesAreToldWithoutQuestionMarks(t *testing.T) {
	unsure, settled := players.Rating{Value: 1662, Deviation: 290}, players.Rating{Value: 1650, Deviation: 90}
	for want, change := range map[string][2]players.Rating{
		"Rating of Bob: 1662 (+162; everyone starts at 1500)": {players.NewRating(), unsure},
		"Rating of Bob: 1662 to 1662 (+0), still settling":    {unsure, unsure},
		"Rating of Bob: 1662 to 1650 (-12)":                   {unsure, settled},
	} {
		if got := ratingChange("Bob", change[0], change[1]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnEmptyLedger(t *testing.T) {
	ledger := ledgertest.Empty(t)
	for name, show := range everyReport(t.Context(), "Computer", "Computer (hard)") {
		if text := show.text(t, Printer{Source: sourceOf(ledger)}); !strings.Contains(text, "`tmge play") {
			t.Errorf("%s does not say how to start: %q", name, text)
		}
		if text := show.text(t, Printer{Source: sourceOf(ledger), InMenu: true}); text == "" || strings.Contains(text, "tmge") {
			t.Errorf("%s in a menu says %q", name, text)
		}
		if text := show.text(t, Printer{Source: sourceOf(ledger), Format: JSON}); text != "[]\n" {
			t.Errorf("%s as JSON is %q", name, text)
		}
		if text := show.text(t, Printer{Source: sourceOf(ledger), Format: CSV}); strings.Count(text, "\n") != 1 {
			t.Errorf("%s as CSV is %q", name, text)
		}
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestAFailedWriteIsReturned(t *testing.T) {
	ledger := ledgertest.Household(t, 300, 2, "Ann", "Bob")
	for name, show := range everyReport(t.Context(), "Ann", "Bob") {
		for _, format := range Formats() {
			if err := show(Printer{Source: sourceOf(ledger), Out: closedPipe{}, Format: format}); !errors.Is(err, syscall.EPIPE) {
				t.Errorf("%s as %s returned %v", name, format, err)
			}
		}
	}
}

func TestALongTableStreamsAndLosesNothing(t *testing.T) {
	var out strings.Builder
	s := Printer{Out: &out}.sheet()
	table := s.table(numberColumn("N"), textColumn("Note", 0))
	for n := range sampledRows {
		ok(t, table.row(fmt.Sprint(n), ""))
	}
	ok(t, table.row("123456", "late"))
	ok(t, s.Flush())
	if lines := strings.Split(out.String(), "\n"); len(lines) != sampledRows+3 || lines[1] != "  0" || lines[sampledRows+1] != "123456  late" {
		t.Errorf("before its end the table had %d lines, ending %q", len(lines), lines[max(len(lines)-3, 0):])
	}
}
