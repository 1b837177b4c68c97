package reports

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"tmge/games"
	"tmge/games/prs"
	"tmge/players"
	"tmge/repo"
)

func TestHistoryFoldsSittingsThatOverlap(t *testing.T) {
	ledger := ledgerOf(t,
		round("a", 1, 1, "Ann", "rock", games.Win), round("a", 2, 2, "Ann", "rock", games.Tie),
		round("b", 1, 3, "Bob", "rock", games.Loss), round("a", 3, 4, "Ann", "rock", games.Win),
		unfinished(game("candycrush", 5, side{"Ann", 47})))
	entries, more := history(t, ledger, Filter{}, Listing{Fold: true, Limit: 3})
	same(t, "more", more, false)
	same(t, "entries", entries, []Entry{
		{ID: 5, Game: "candycrush", At: minute(5), Rated: true, Seats: []Seat{{"Ann", false, 47, ""}}},
		{ID: 4, Game: "prs", At: minute(4), Finished: true, Rated: true, Sitting: &Sitting{3, 1, [][2]int64{{1, 2}, {4, 4}}},
			Seats: []Seat{{"Ann", false, 2, games.Win}, {"Computer", true, 0, games.Loss}}},
		{ID: 3, Game: "prs", At: minute(3), Finished: true, Rated: true, Sitting: &Sitting{1, 0, [][2]int64{{3, 3}}},
			Seats: []Seat{{"Bob", false, 0, games.Loss}, {"Computer", true, 1, games.Win}}},
	})
	entries, more = history(t, ledger, Filter{}, Listing{Fold: true, Limit: 2})
	same(t, "cut short", fmt.Sprint(len(entries), more), "2 true")
}

func TestLeaderboardOrders(t *testing.T) {
	relaxed := game("bejeweled", 7, side{"Eve", 900})
	relaxed.Relaxed = true
	ledger := ledgerOf(t,
		game("bejeweled", 1, side{"bob", 50}, side{"Computer", 10}), game("bejeweled", 2, side{"Ann", 50}, side{"Computer (hard)", 10}),
		game("bejeweled", 3, side{"Cy", 20}, side{"Computer (medium)", 10}), game("bejeweled", 4, side{"Cy", 20}, side{"Computer (medium)", 10}),
		game("bejeweled", 5, side{"Cy", 5}, side{"Computer (medium)", 10}), game("bejeweled", 6, side{"Dee", 99}), relaxed)
	for want, c := range map[string]struct {
		Filter
		Ranking
	}{
		"1 Cy, 2 Ann, 2 bob, 4 Dee, 5 Eve":        {},
		"1 Ann, 1 bob, 3 Cy, 4 Dee, 4 Eve":        {Ranking: Ranking{By: ByWinRate}},
		"1 Dee, 2 Ann, 2 bob, 4 Cy, 5 Eve":        {Ranking: Ranking{By: ByScore}},
		"1 Ann, 1 bob, 3 Cy, 4 Dee, +1":           {Ranking: Ranking{By: ByRating, Limit: 4}},
		"4 Computer (medium), 5 Dee":              {Filter{Players: []string{"DEE", "computer (medium)"}}, Ranking{Bots: true}},
		"1 Computer (medium), 2 Dee, 3 Eve, 4 Cy": {Filter{Since: minute(5)}, Ranking{Bots: true}},
	} {
		boards, err := Leaderboard(t.Context(), ledger, c.Filter, c.Ranking)
		ok(t, err)
		var rows []string
		for _, row := range boards[0].Rows {
			rows = append(rows, fmt.Sprint(row.Rank, " ", row.Player))
		}
		if boards[0].Omitted > 0 {
			rows = append(rows, fmt.Sprint("+", boards[0].Omitted))
		}
		same(t, fmt.Sprintf("%+v", c), strings.Join(rows, ", "), want)
	}
	if _, err := Leaderboard(t.Context(), ledger, Filter{}, Ranking{By: "age"}); err == nil {
		t.Error("an unknown order was accepted")
	}
}

func TestPlayersAreFoundByFormerNamesOrSuggested(t *testing.T) {
	ledger := ledgerOf(t, game("bejeweled", 1, side{"Ann", 5}, side{"Itzel", 4}))
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		_, err := w.RenamePlayer("Ann", "Anna", minute(2))
		return err
	}))
	profile, err := Player(t.Context(), ledger, Filter{}, "ANN")
	ok(t, err)
	same(t, "name", profile.Player, "Anna")
	if _, err := Summary(t.Context(), ledger, Filter{Players: []string{"Itzl"}}); !errors.Is(err, repo.ErrNotFound) || !strings.Contains(err.Error(), "Itzel") {
		t.Errorf("a mistyped name gave %v", err)
	}
	if _, err := Versus(t.Context(), ledger, Filter{}, "Ann", "Anna", 0); err == nil {
		t.Error("a player was compared with themselves")
	}
}

func TestCareer(t *testing.T) {
	var records []repo.Record
	for i, outcome := range "WWWLLLLTWSWW" {
		sides := map[rune][]side{
			'W': {{"Ann", 10 + i%3}, {"Bob", 1}}, 'L': {{"Cy", 9}, {"Ann", 2}}, 'T': {{"Ann", 3}, {"Cy", 3}}, 'S': {{"Ann", 500}},
		}[outcome]
		record := game("knightfight", i, sides...)
		record.Relaxed = outcome == 'S'
		for seat := range sides {
			record.Result.Seats[seat].Knight = games.KnightResult{Weapon: []string{"Spear", "Warhammer"}[seat], Armor: "Plate", Hitpoints: 60}
		}
		records = append(records, record)
	}
	profile, err := Player(t.Context(), ledgerOf(t, records...), Filter{}, "Ann")
	ok(t, err)
	c := profile.Careers[0]
	same(t, "record", c.Record, Record{12, 6, 4, 1})
	same(t, "streaks", fmt.Sprint(c.Streak, c.LongestWins, c.LongestLosses), "{win 3} 3 4")
	same(t, "form", fmt.Sprint(c.Form), "[win win loss loss loss loss tie win win win]")
	same(t, "bests", c.Bests, []Score{{3, minute(2), 12}, {9, minute(8), 12}, {12, minute(11), 12}})
	same(t, "nemesis", c.Nemesis, &Rival{"Cy", Record{5, 0, 4, 1}})
	same(t, "favourite", c.Favourite, &Rival{"Bob", Record{6, 6, 0, 0}})
	same(t, "weapons", c.Weapons, []Choice{{"Spear", Record{7, 6, 0, 1}}, {"Warhammer", Record{4, 0, 4, 0}}})
	same(t, "armors", c.Armors, []Choice{{"Plate", Record{11, 6, 4, 1}}})
	same(t, "points of the curve", len(c.Curve), 11)
	same(t, "end of the curve", c.Curve[10].Value, c.Rating.Value)
}

func TestALongCurveKeepsItsEndsAndItsPeak(t *testing.T) {
	var records []repo.Record
	for i := range 500 {
		outcome := games.Loss
		if i < 101 {
			outcome = games.Win
		}
		records = append(records, round("s", i+1, i, "Ann", "rock", outcome))
	}
	profile, err := Player(t.Context(), ledgerOf(t, records...), Filter{}, "Ann")
	ok(t, err)
	curve := profile.Careers[0].Curve
	peak, _ := profile.Careers[0].Peak()
	same(t, "points", len(curve), curvePoints+1)
	same(t, "ends and peak", []time.Time{curve[0].At, peak.At, curve[len(curve)-1].At}, []time.Time{minute(0), minute(100), minute(499)})
}

func TestThrowsFollowOnlyWithinASitting(t *testing.T) {
	ledger := ledgerOf(t,
		round("a", 1, 1, "Ann", "rock", games.Win), round("a", 2, 1, "Ann", "rock", games.Loss), round("a", 3, 1, "Ann", "paper", games.Tie),
		round("a", 4, 1, "Ann", "scissors", games.Win), round("b", 1, 2, "Ann", "scissors", games.Win))
	profile, err := Player(t.Context(), ledger, Filter{}, "Ann")
	ok(t, err)
	same(t, "habits", profile.Careers[0].Throws, &ThrowHabits{
		All: Throws{1, 2, 2, 1}, AfterWin: Throws{Rock: 1, Repeats: 1}, AfterLoss: Throws{Paper: 1}, AfterTie: Throws{Scissors: 1},
	})
	ok(t, ledger.View(t.Context(), func(r *repo.Reader) error {
		rounds, err := r.LatestRounds("ann", 4)
		same(t, "latest rounds", rounds, []repo.Round{
			{Own: prs.Rock, Other: prs.Paper}, {Own: prs.Paper, Other: prs.Paper}, {Own: prs.Scissors, Other: prs.Paper}, {Own: prs.Scissors, Other: prs.Paper},
		})
		return err
	}))
}

func TestChanges(t *testing.T) {
	records := []repo.Record{
		game("candycrush", 1, side{"Ann", 50}, side{"Bob", 40}), game("candycrush", 2, side{"Ann", 50}, side{"Bob", 60}),
		game("candycrush", 3, side{"Ann", 70}), game("candycrush", 4, side{"Ann", 70}, side{"Bob", 99}),
	}
	records[3].Relaxed = true
	start := players.NewRating()
	won, lost := start.After(players.Encounter{Opponent: start, Score: 1}), start.After(players.Encounter{Opponent: start})
	for i, want := range [][]Change{
		{{Player: "Ann", Rated: true, Before: start, After: won}, {Player: "Bob", Rated: true, Before: start, After: lost}},
		{
			{Player: "Ann", Rated: true, Before: won, After: won.After(players.Encounter{Opponent: lost})},
			{Player: "Bob", Rated: true, Before: lost, After: lost.After(players.Encounter{Opponent: won, Score: 1}), PersonalBest: true},
		},
		{{Player: "Ann", PersonalBest: true}},
		{{Player: "Ann"}, {Player: "Bob"}},
	} {
		got, err := Changes(t.Context(), ledgerOf(t, records[:i+1]...), int64(i+1))
		ok(t, err)
		same(t, fmt.Sprint("game ", i+1), got, want)
	}
}

func TestDailyRanksFirstAttemptsAndCountsRuns(t *testing.T) {
	attempt := func(day int64, started int, name string, score int) repo.Record {
		record := game("candycrush", started, side{name, score})
		record.Setup.Daily, record.Setup.Seed = true, day
		return record
	}
	void := attempt(20260301, 8, "Bob", 1)
	void.Void = true
	ledger := ledgerOf(t,
		attempt(20260224, 1, "Ann", 1), attempt(20260225, 2, "Ann", 1), attempt(20260226, 3, "Ann", 1),
		attempt(20260228, 4, "Ann", 1), attempt(20260228, 5, "Dee", 1),
		attempt(20260301, 7, "Ann", 500), unfinished(attempt(20260301, 6, "Ann", 40)),
		void, attempt(20260301, 9, "Bob", 90), attempt(20260301, 10, "Cy", 90), attempt(20260302, 11, "Cy", 1))
	day := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	challenges, err := Daily(t.Context(), ledger, Filter{}, day, day)
	ok(t, err)
	anns := Attempt{Rank: 3, Run: Run{"Ann", 2, 3}, ID: 7, Score: 40}
	same(t, "challenges", challenges, []Challenge{{day, "candycrush", []Attempt{
		{Rank: 1, Run: Run{"Bob", 1, 1}, ID: 9, Score: 90, Finished: true}, {Rank: 1, Run: Run{"Cy", 1, 1}, ID: 10, Score: 90, Finished: true}, anns,
	}, []Run{{"Dee", 1, 1}}}})
	for id, want := range map[int64]Placing{6: {false, anns, 3}, 7: {true, anns, 3}} {
		got, err := DailyPlacing(t.Context(), ledger, id)
		ok(t, err)
		same(t, fmt.Sprint("placing of game ", id), got, want)
	}
}
