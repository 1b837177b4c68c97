package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// reviewedGame is the part of `tmge review --format json` that the views repeat.
type reviewedGame struct {
	Players []struct{ Accuracy float64 }
	Swaps   []struct {
		Seat, Level, Number int
		Move, Best, Verdict string
		Loss                float64
	}
}

func (h *home) decode(into any, args ...string) {
	h.t.Helper()
	h.ok(json.Unmarshal([]byte(h.tmge("", append(args, "--format", "json")...)), into))
}

func TestTheViewsAgreeWithTheReviewAndTheReports(t *testing.T) {
	t.Parallel()
	h := simulatedHome(t, "1")
	// Hints and refused swaps lie between the swaps, and the second level is left after a few.
	h.tmge("hint\n2,3,D\nhint\n2 3 right\n"+everySwap(1)[:400]+"\nresign\nresign\nn\n", "play", "candy", "--player", "Cy", "--player", "Di", "--seed", "3")
	const swaps = `SELECT seat, level, number, move, best, printf('%.1f', loss), verdict FROM swaps WHERE game_id = 301 ORDER BY level, seat, number`
	h.sql(`PRAGMA foreign_keys = ON; DELETE FROM derived_reviews; DELETE FROM derived_accuracy`) // in case the game was already reviewed in the background
	wantEqual(t, "unreviewed", h.sql(`SELECT count(*) > 3, count(best), count(loss), count(verdict) FROM swaps WHERE game_id = 301`), "1|0|0|0")

	var review reviewedGame
	h.decode(&review, "review")
	var rows []string
	for _, s := range review.Swaps {
		rows = append(rows, fmt.Sprintf("%d|%d|%d|%s|%s|%.1f|%s", s.Seat, s.Level, s.Number, s.Move, s.Best, s.Loss, s.Verdict))
	}
	wantEqual(t, "swaps", h.sql(swaps), strings.Join(rows, "\n"))
	wantEqual(t, "every level's swaps", h.sql(`SELECT count(*) FROM (
		SELECT game_id, seat, level, count(*) FROM swaps WHERE game <> 'quest' GROUP BY 1, 2, 3
		EXCEPT SELECT game_id, seat, level, moves_used FROM level_results)`), "0")
	wantEqual(t, "every attempt's swaps", h.sql(`SELECT game_id, count(*) FROM swaps WHERE game = 'quest' GROUP BY 1 ORDER BY 1`),
		h.sql(`SELECT game_id, moves_used FROM quest_results WHERE moves_used ORDER BY 1`))

	var weeks []struct {
		Game             string
		Games            int
		Accuracy, Rating float64
	}
	h.decode(&weeks, "report", "progress", "Cy")
	wantEqual(t, "accuracy", weeks[0].Accuracy, review.Players[0].Accuracy)
	wantEqual(t, "accuracy in SQL", h.sql(`SELECT printf('%.1f', 100 * (1 - sum(loss) / sum(stake))) FROM swaps WHERE player = 'Cy'`), fmt.Sprintf("%.1f", weeks[0].Accuracy))

	h.tmge("", "void", "20-60")
	h.decode(&weeks, "report", "progress", "Otter", "--game", "prs")
	wantEqual(t, "rating", h.sql(`SELECT printf('%.3f', rating) FROM ratings WHERE player = 'Otter' AND game = 'prs' ORDER BY finished_at DESC LIMIT 1`),
		fmt.Sprintf("%.3f", weeks[len(weeks)-1].Rating))
	wantEqual(t, "rated seats", h.sql(`SELECT count(*) FROM ratings`), h.sql(`SELECT count(*) FROM results WHERE rated AND outcome <> 'solo'`))
	wantEqual(t, "throws", h.sql(`SELECT a.game_id, a.player, a.throw, b.throw, a.outcome, a.finished_at FROM throws a
		JOIN throws b ON b.game_id = a.game_id AND b.player = a.opponent WHERE a.seat = 1 ORDER BY 1`), h.sql(`SELECT * FROM prs_rounds ORDER BY 1`))
	h.wantSound(301)

	for _, view := range []string{"swaps", "ratings", "throws"} {
		for _, narrowed := range []string{"game_id = 2", "game_id = (SELECT max(id) FROM games)", "player = 'Otter'"} {
			for line := range strings.Lines(h.sql(fmt.Sprintf("EXPLAIN QUERY PLAN SELECT * FROM %s WHERE %s", view, narrowed))) {
				// Only one game's moves may be scanned.
				if strings.Contains(line, "SCAN") && !strings.Contains(line, "VIRTUAL TABLE") && !strings.Contains(line, "subquery") {
					t.Errorf("%s WHERE %s: %s", view, narrowed, line)
				}
			}
		}
	}
}

// documentedQuery runs the query of the docs that has a phrase in it, and returns its rows.
func (h *home) documentedQuery(t *testing.T, phrase string) []string {
	queries := codeBlocks(t, "sql")
	i := slices.IndexFunc(queries, func(query string) bool { return strings.Contains(query, phrase) })
	if i < 0 {
		t.Fatalf("no query in the docs has %q", phrase)
	}
	return strings.Split(h.sql(queries[i]), "\n")
}

func TestTheDocumentedQueriesAgreeWithTheReports(t *testing.T) {
	t.Parallel()
	h := simulatedHome(t, "1")
	h.env = append(h.env, "TZ=UTC", "TMGE_TEST_NOW=2026-03-01T21:30:00Z")
	h.tmge("2 3 down\n"+everySwap(1)[:200]+"\nresign\nn\n", "play", "candy", "--player", "Otter", "--seed", "3")
	var review reviewedGame
	h.decode(&review, "review")
	hours := slices.DeleteFunc(h.documentedQuery(t, "AS hour"), func(row string) bool { return strings.HasSuffix(row, "|0|") })
	wantEqual(t, "accuracy by hour", strings.Join(hours, "\n"), fmt.Sprintf("21|%d|%.1f", len(review.Swaps), review.Players[0].Accuracy))

	var weeks []struct{ Rating float64 }
	h.decode(&weeks, "report", "progress", "Otter", "--game", "candy")
	days := h.documentedQuery(t, "FROM ratings")
	wantText(t, days[len(days)-1], fmt.Sprintf("|%.0f.0|", weeks[len(weeks)-1].Rating))

	var february []struct {
		Players []struct{ Name, Outcome string }
		Rated   bool
	}
	h.decode(&february, "report", "stats", "--since", "2026-02-01", "--until", "2026-02-28", "--limit", "0")
	wins := map[string]int{}
	for _, game := range february {
		for _, seat := range game.Players {
			if game.Rated && seat.Outcome == "win" && !strings.HasPrefix(game.Players[1].Name, "Computer") {
				wins[seat.Name]++
			}
		}
	}
	champion := slices.MaxFunc(slices.Sorted(maps.Keys(wins)), func(a, b string) int { return wins[a] - wins[b] })
	wantText(t, strings.Join(h.documentedQuery(t, "AS month"), "\n"), fmt.Sprintf("2026-02|%s|%d", champion, wins[champion]))
}

func TestHardTellsAHabitOnStandardError(t *testing.T) {
	t.Parallel()
	result := newHome(t).try("n\n"+strings.Repeat("rock\ny\n", 11)+"rock\nn\n", "play", "prs", "--bot", "hard", "--player", "Ann")
	wantText(t, result.stderr, "I found a habit: you threw rock 12 of 12 times")
	if strings.Contains(result.stdout, "habit") {
		t.Errorf("standard output has the habit:\n%s", result.stdout)
	}
}

func TestAnEditedReviewIsMadeAgainOrRepairedAway(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("2 3 down\nresign\nn\n", "play", "candy", "--player", "Ann", "--seed", "3")
	sound := h.tmge("", "review", "1")
	for _, edit := range []string{`UPDATE derived_swaps SET best = '7 7 up'`, `UPDATE derived_swaps SET played = 'x'`, `DELETE FROM derived_swaps`} {
		h.sql(edit)
		wantEqual(t, edit, h.tmge("", "review", "1"), sound)
	}
	h.sql(`DELETE FROM derived_swaps`)
	wantEqual(t, "the check's status", h.try("", "db", "check").status, 1)
	h.tmge("", "db", "check", "--repair")
	wantText(t, h.tmge("", "review", "--all"), "Reviewed 1 game.")
	h.wantSound(1)
}

func TestThePageShowsProgress(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge(everySwap(1)+"resign\nn\n", "play", "candy", "--player", "Cy", "--seed", "3")
	h.sql(`PRAGMA foreign_keys = ON; DELETE FROM derived_reviews; DELETE FROM derived_accuracy`) // in case the game was already reviewed in the background
	const waiting = "Of the last 12 weeks, 1 game is not reviewed yet."
	wantEqual(t, "says that a game waits", strings.Contains(h.tmge("", "report", "html"), waiting), true)

	var review reviewedGame
	h.decode(&review, "review")
	page := h.tmge("", "report", "html")
	wantEqual(t, "says so after the review", strings.Contains(page, waiting), false)
	wantEqual(t, "a figure that tells", review.Players[0].Accuracy > 0, true)
	wantText(t, page, fmt.Sprintf(">%.1f<", review.Players[0].Accuracy), "Costliest kind of miss: ")
}
