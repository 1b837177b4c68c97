package page

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app/simulate/ledgertest"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/repo"
	"tmge/reports"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pageOf(t *testing.T, ledger *repo.Ledger, filter reports.Filter) string {
	var out strings.Builder
	printer := render.Printer{Source: render.NewSource(ledger, kinds.Games()), Out: &out, Zone: time.UTC, Now: ledgertest.Noon()}
	ok(t, Site{Printer: printer, Ledger: ledger}.Write(t.Context(), filter))
	return out.String()
}

func TestThePageIsBoundedAndSelfContained(t *testing.T) {
	page := pageOf(t, ledgertest.Household(t, 4000, 200), reports.Filter{})
	sections, listed := strings.Count(page, `<details class="card person`), strings.Count(sectionOf(page, "players"), `</bdi></a> `)
	if sections != 200 || listed != 200 || len(page) > 2_000_000 {
		t.Errorf("the page has %d players' sections, %d in its index, in %d bytes", sections, listed, len(page))
	}
	for _, stray := range []string{"http:", "https:", "<script", "src=", "url(", "@import", "ZgotmplZ", "NaN", " title="} {
		if strings.Contains(page, stray) {
			t.Errorf("the page has %q", stray)
		}
	}
}

func TestThePageOfFewGames(t *testing.T) {
	if page := pageOf(t, ledgertest.Empty(t), reports.Filter{}); !strings.Contains(page, "No games here yet") || strings.Contains(page, "<section") {
		t.Errorf("the page of an empty ledger is\n%s", page)
	}
	page := pageOf(t, ledgertest.Household(t, 4, 2), reports.Filter{Game: "prs", Until: ledgertest.Noon().Add(12 * time.Hour)})
	if !strings.Contains(page, "Paper, Rock, Scissors up to 1 Mar 2026") || !strings.Contains(page, "<polyline") ||
		strings.Contains(page, "Bejeweled") || strings.Contains(page, "NaN") {
		t.Errorf("the page of one round is\n%s", page)
	}
}

func TestAPageLimitedByDatesSaysSo(t *testing.T) {
	ledger := ledgertest.Household(t, 60, 2)
	page := pageOf(t, ledger, reports.Filter{Until: ledgertest.Noon().AddDate(-5, 0, 0)})
	if !strings.Contains(page, "No finished games match") || strings.Contains(page, "yet") {
		t.Errorf("the page of other years is\n%s", page)
	}
	page = pageOf(t, ledger, reports.Filter{Since: ledgertest.Noon().AddDate(0, -8, 0), Until: ledgertest.Noon().AddDate(0, -5, 0)})
	if !strings.Contains(page, "Days of play from Jul 2025 to Sep 2025") || strings.Contains(page, `id="daily"`) {
		t.Errorf("the page of a summer is\n%s", page)
	}
}

func sectionOf(page, id string) string {
	_, section, _ := strings.Cut(page, `<section id="`+id+`">`)
	section, _, _ = strings.Cut(section, "</section>")
	return section
}

func TestRecordsCoverThoseWithoutASection(t *testing.T) {
	records := []repo.Record{ledgertest.Stored(1, 5, "Rare", "Computer")}
	for i := range 2 * featuredPlayers {
		records = append(records, ledgertest.Stored(2+i, 5, fmt.Sprint("Member ", i/2)))
	}
	page := pageOf(t, ledgertest.With(t, records...), reports.Filter{})
	if strings.Contains(sectionOf(page, "players"), "Rare") || !regexp.MustCompile(`Wins in a row.*Rare`).MatchString(sectionOf(page, "records")) {
		t.Errorf("the records are\n%s", sectionOf(page, "records"))
	}
}

func TestThePageKeepsUnfinishedAndMisdatedGamesOut(t *testing.T) {
	done, open, misdated := ledgertest.Stored(3, 123, "Ann"), ledgertest.Stored(2, 4567, "Bob"), ledgertest.Stored(-1e7, 1, "Ann")
	done.Result.Levels, done.LevelsEndedAt = []games.LevelResult{{Level: 1, Seat: 1, Score: 123, Cleared: true}}, []time.Time{done.PlayedAt}
	done.Moves = []games.Move{{Seat: 1, Text: "4 2 down"}}
	open.Result.Over, open.Result.Seats[0].Outcome = false, ""
	done.Setup.Daily, done.Setup.Seed, open.Setup.Daily, open.Setup.Seed = true, 20260301, true, 20260301
	page := pageOf(t, ledgertest.With(t, done, open, misdated), reports.Filter{})
	for id, want := range map[string]string{
		"recent": `(?s)<td>✓ 123.*tmge replay 1<`, "daily": `(?s)Bob.*unfinished.*Ann.*123`, "season": `Ann.*<b>10</b>`, "calendar": `Mar 2026`,
	} {
		if !regexp.MustCompile(want).MatchString(sectionOf(page, id)) {
			t.Errorf("want %s in\n%s", want, sectionOf(page, id))
		}
	}
	for _, secret := range []string{"4567", "4 2 down", "20260301", "replay 2", "replay 3", misdated.PlayedAt.Format("Jan 2006")} {
		if strings.Contains(page, secret) {
			t.Errorf("the page has %q", secret)
		}
	}
}

func TestRecentGamesShowTheirStrikesAndThrows(t *testing.T) {
	recent := sectionOf(pageOf(t, ledgertest.Household(t, 4, 2), reports.Filter{}), "recent")
	for _, want := range []string{`<th>Attacker.*<td>Sir .*<td>0</table>`, `<th>Round<th>\w+<th>Computer.*(paper|rock|scissors)`, `<th>Level.*<tr><td>5<td>`} {
		if !regexp.MustCompile(want).MatchString(recent) {
			t.Errorf("want %s in\n%s", want, recent)
		}
	}
}

func TestTheFileHasEveryPairThatHasMet(t *testing.T) {
	var records []repo.Record
	for a := range 45 {
		for b := range a {
			records = append(records, ledgertest.Stored(1+len(records), 5, fmt.Sprint("Member ", a), fmt.Sprint("Member ", b)))
		}
	}
	page := pageOf(t, ledgertest.With(t, records...), reports.Filter{})
	if pairs := strings.Count(page, ` id="rivals-`); pairs != len(records) || strings.Contains(page, "more rival") {
		t.Errorf("the page has %d of %d pairs", pairs, len(records))
	}
}

func TestARightToLeftNameIsIsolatedFromItsScore(t *testing.T) {
	for sentence, want := range map[string]string{
		"Ann beat שרה לוי 3-1": "Ann beat <bdi>שרה לוי</bdi> 3-1",
		"علي 0, שרה 2 in <b>":  "<bdi>علي</bdi> 0, <bdi>שרה</bdi> 2 in &lt;b&gt;",
	} {
		if got := string(Text(sentence)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
