package reports

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
	"time"

	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

// Under every filter, the reports must say what a walk through the games says.
func TestReportsEqualAWalkThroughTheGames(t *testing.T) {
	for seed := range uint64(3) {
		records := crowd(rand.New(rand.NewPCG(seed, 1)))
		ledger := ledgerOf(t, records...)
		for _, filter := range filters() {
			w := walk{t, ledger, filter, records, filter.selection(records)}
			w.history()
			w.summary()
			w.leaderboard()
			w.levels()
			if len(filter.Players) == 2 {
				w.versus(filter.Players[0], filter.Players[1])
				w.versus("Computer", filter.Players[1])
			}
			if t.Failed() {
				t.Fatalf("seed %d, filter %+v", seed, filter)
			}
		}
	}
}

type walk struct {
	t             *testing.T
	ledger        *repo.Ledger
	filter        Filter
	all, selected []repo.Record
}

func (w walk) history() {
	var want, oldestFirst, newestFirst []int64
	sittings, finished := map[string]bool{}, 0
	for _, record := range w.selected {
		want, sittings[record.Sitting] = append(want, record.ID), true
		if record.Result.Over {
			finished++
		}
	}
	_, err := Stats(w.t.Context(), w.ledger, w.filter, Listing{}, func(count int) error {
		same(w.t, "the heading of stats", count, len(want))
		return nil
	}, func(entry Entry) error {
		oldestFirst = append(oldestFirst, entry.ID)
		return nil
	})
	ok(w.t, err)
	same(w.t, "stats", oldestFirst, want)

	entries, _ := history(w.t, w.ledger, w.filter, Listing{})
	for _, entry := range slices.Backward(entries) {
		newestFirst = append(newestFirst, entry.ID)
	}
	same(w.t, "history", newestFirst, want)

	folded, _ := history(w.t, w.ledger, w.filter, Listing{Fold: true})
	same(w.t, "folded entries", len(folded), len(sittings))
	var covered []int64
	for _, entry := range folded {
		for _, run := range cmp.Or(entry.Sitting, &Sitting{IDs: [][2]int64{{entry.ID, entry.ID}}}).IDs {
			for id := run[0]; id <= run[1]; id++ {
				covered = append(covered, id)
			}
		}
	}
	same(w.t, "folded IDs", slices.Sorted(slices.Values(covered)), slices.Sorted(slices.Values(want)))

	counts, err := Activity(w.t.Context(), w.ledger, w.filter, []time.Time{minute(-5), minute(13), minute(50)})
	ok(w.t, err)
	same(w.t, "activity", counts[0]+counts[1], finished)
}

func better(held *HighScore, score int, player string, at time.Time) *HighScore {
	if held == nil || cmp.Or(score-held.Score, held.At.Compare(at), cmp.Compare(players.Key(held.Player), players.Key(player))) > 0 {
		return &HighScore{score, player, at}
	}
	return held
}

func (w walk) summary() {
	want, seen := map[string]GameSummary{}, map[[2]string]bool{}
	for _, record := range w.selected {
		summary := want[record.Game]
		summary.Game = record.Game
		if !record.Result.Over {
			summary.Unfinished++
			want[record.Game] = summary
			continue
		}
		if summary.Played++; record.Result.Seats[0].Outcome == games.Tie {
			summary.Ties++
		}
		for i, seat := range record.Result.Seats {
			name := record.Players[i]
			if !w.filter.names(name) || w.filter.Players == nil && name == "Computer" {
				continue
			}
			if count := map[games.Outcome]*int{games.Win: &summary.Wins, games.Loss: &summary.Losses, games.Solo: &summary.Solo}[seat.Outcome]; count != nil {
				*count++
			}
			if !seen[[2]string{record.Game, name}] {
				seen[[2]string{record.Game, name}] = true
				summary.Players++
			}
			if !record.Relaxed {
				summary.Best = better(summary.Best, seat.Score, name, record.PlayedAt)
			}
		}
		want[record.Game] = summary
	}
	got, err := Summary(w.t.Context(), w.ledger, w.filter)
	ok(w.t, err)
	same(w.t, "summaries", len(got), len(want))
	for _, summary := range got {
		same(w.t, "summary", summary, want[summary.Game])
	}
}

func (w walk) leaderboard() {
	want, got := map[[2]string]Record{}, map[[2]string]Record{}
	for _, record := range w.selected {
		for i, name := range record.Players {
			if key := [2]string{record.Game, name}; record.Result.Over && w.filter.names(name) {
				sum := want[key]
				sum.Add(record.Result.Seats[i].Outcome)
				want[key] = sum
			}
		}
	}
	boards, err := Leaderboard(w.t.Context(), w.ledger, w.filter, Ranking{Bots: true})
	ok(w.t, err)
	for _, board := range boards {
		for _, row := range board.Rows {
			got[[2]string{board.Game, row.Player}] = row.Record
		}
	}
	same(w.t, "leaderboard", got, want)
}

func (w walk) levels() {
	want := map[string]Level{}
	for _, record := range (Filter{Game: w.filter.Game}).selection(w.all) {
		for i, result := range record.Result.Levels {
			name, at, key := record.Players[result.Seat-1], record.LevelsEndedAt[i], fmt.Sprint(record.Game, result.Level)
			if !w.filter.names(name) || !w.filter.covers(at) {
				continue
			}
			l := want[key]
			l = Level{record.Game, result.Level, l.Attempts + 1, l.Clears, l.Hints + result.HintsUsed, l.Rockets + result.Rockets,
				l.Bombs + result.Bombs, 0, max(l.LongestCascade, result.LongestCascade), l.Best}
			if result.Cleared {
				l.Clears++
			}
			if !record.Relaxed {
				l.Best = better(l.Best, result.Score, name, at)
			}
			want[key] = l
		}
	}
	got, err := Levels(w.t.Context(), w.ledger, w.filter)
	ok(w.t, err)
	same(w.t, "levels", len(got), len(want))
	for _, level := range got {
		same(w.t, "level", level, want[fmt.Sprint(level.Game, level.Level)])
	}
}

func (w walk) versus(first, second string) {
	const limit = 2
	want := map[string]HeadToHead{}
	for _, record := range w.selected {
		a, b := slices.Index(record.Players, first), slices.Index(record.Players, second)
		if a < 0 || b < 0 || !record.Result.Over {
			continue
		}
		seats, h := record.Result.Seats, want[record.Game]
		m := Meeting{record.ID, record.PlayedAt, [2]int{seats[a].Score, seats[b].Score}, seats[a].Outcome}
		h.Game, h.Latest = record.Game, append([]Meeting{m}, h.Latest[:min(len(h.Latest), limit-1)]...)
		h.Add(m.Outcome)
		if h.Run.Outcome != m.Outcome {
			h.Run = Streak{Outcome: m.Outcome}
		}
		h.Run.Length++
		for side, held := range h.Widest {
			margin := func(m *Meeting) int { return m.Scores[side] - m.Scores[1-side] }
			if margin(&m) > 0 && (held == nil || margin(&m) > margin(held)) {
				h.Widest[side] = &m
			}
		}
		want[record.Game] = h
	}
	got, err := Versus(w.t.Context(), w.ledger, w.filter, first, second, limit)
	ok(w.t, err)
	same(w.t, "games between the two", len(got.Games), len(want))
	var total Record
	for _, h := range got.Games {
		h.Ratings = [2]*players.Rating{}
		same(w.t, "head to head", h, want[h.Game])
		total.addAll(h.Wins, h.Losses, h.Ties)
	}
	pair := w.filter
	pair.Players = []string{first, second}
	table, err := Crosstable(w.t.Context(), w.ledger, pair)
	ok(w.t, err)
	same(w.t, "crosstable", table, [][]Record{{{}, total}, {{total.Played, total.Losses, total.Wins, total.Ties}, {}}})
}

func TestReportsEqualTheViews(t *testing.T) {
	ledger := ledgerOf(t, crowd(rand.New(rand.NewPCG(7, 1)))...)
	db, err := sql.Open("sqlite", ledger.Path()+"?_pragma=busy_timeout(10000)")
	ok(t, err)
	defer db.Close()
	agree := func(got []string, query string) {
		t.Helper()
		var want []string
		rows, err := db.Query(query)
		ok(t, err)
		for rows.Next() {
			want = append(want, "")
			ok(t, rows.Scan(&want[len(want)-1]))
		}
		ok(t, rows.Err())
		if len(want) == 0 {
			t.Fatalf("%s has no rows", query)
		}
		same(t, query, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	}

	var results, standings, levels []string
	entries, _ := history(t, ledger, Filter{}, Listing{})
	for _, e := range slices.DeleteFunc(entries, func(e Entry) bool { return !e.Finished }) {
		for i, seat := range e.Seats {
			results = append(results, fmt.Sprintf("%d %s %s %d %s %d %s", e.ID, e.Game, e.At.Format("2006-01-02 15:04:05.000"), i+1, seat.Player, seat.Score, seat.Outcome))
		}
	}
	agree(results, `SELECT printf('%d %s %s %d %s %d %s', game_id, game, finished_at, seat, player, score, outcome) FROM results`)

	boards, err := Leaderboard(t.Context(), ledger, Filter{}, Ranking{Bots: true})
	ok(t, err)
	for _, board := range boards {
		for _, row := range board.Rows {
			standings = append(standings, fmt.Sprintf("%s %s %d %d", board.Game, row.Player, row.Record, row.bestScore()))
		}
	}
	agree(standings, `SELECT printf('%s %s {%d %d %d %d} %d', game, player, played, wins, losses, ties, coalesce(best_score, -1)) FROM leaderboard`)

	all, err := Levels(t.Context(), ledger, Filter{})
	ok(t, err)
	for _, l := range all {
		levels = append(levels, fmt.Sprintf("%s %d %d %d %d %d", l.Game, l.Level, l.Attempts, l.Clears, l.Hints, l.Best.Score))
	}
	agree(levels, `SELECT printf('%s %d %d %d %d %d', game, level, count(*), sum(cleared), sum(hints_used), max(score) FILTER (WHERE NOT relaxed))
		FROM level_results GROUP BY game, level`)
}

func TestReportsDoNotDependOnTheOrderOfStoring(t *testing.T) {
	ids := regexp.MustCompile(`"ID":\d+|"IDs":[][\d,]+`)
	everything := func(ledger *repo.Ledger, filter Filter) (texts []string) {
		add := func(report any, err error) {
			ok(t, err)
			text, err := json.Marshal(report)
			ok(t, err)
			texts = append(texts, ids.ReplaceAllString(string(text), ""))
		}
		ctx := t.Context()
		entries, _ := history(t, ledger, filter, Listing{Fold: true, Limit: 40})
		add(entries, nil)
		add(Summary(ctx, ledger, filter))
		for _, order := range Orders() {
			add(Leaderboard(ctx, ledger, filter, Ranking{By: order}))
		}
		add(Levels(ctx, ledger, filter))
		add(Daily(ctx, ledger, filter, time.Time{}, minute(0).AddDate(0, 0, 3)))
		add(Player(ctx, ledger, filter, "Émile"))
		add(Versus(ctx, ledger, filter, "Ann", "bob", 3))
		return texts
	}
	random := rand.New(rand.NewPCG(11, 1))
	records := crowd(random)
	one := ledgerOf(t, records...)
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	other := ledgerOf(t, records...)
	for _, filter := range filters() {
		want := everything(one, filter)
		for i, got := range everything(other, filter) {
			same(t, fmt.Sprintf("report %d under %+v", i, filter), got, want[i])
		}
	}
}
