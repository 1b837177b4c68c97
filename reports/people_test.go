package reports

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"

	"tmge/games"
	"tmge/repo"
)

// matchRound is a round between Ann and Bob in a match to two wins.
func matchRound(sitting string, number, at int, outcome games.Outcome) repo.Record {
	record := round(sitting, number, at, "Ann", "rock", outcome)
	record.Players[1], record.Wins = "Bob", 2
	return record
}

func matchesAndARace(t *testing.T) *repo.Ledger {
	race := game("candycrush", 9, side{"Ann", 30}, side{"Bob", 40})
	race.Setup.Race = true
	return ledgerOf(t,
		matchRound("a", 1, 1, games.Win), matchRound("a", 2, 2, games.Loss), matchRound("a", 3, 3, games.Tie), matchRound("a", 4, 4, games.Win),
		matchRound("b", 1, 5, games.Loss), round("c", 1, 6, "Ann", "rock", games.Loss), round("d", 1, 7, "Bob", "rock", games.Tie), race)
}

func TestAMatchIsDecidedOnlyByItsWins(t *testing.T) {
	ledger := matchesAndARace(t)
	entries, _ := history(t, ledger, Filter{Since: minute(4), Until: minute(6)}, Listing{Fold: true})
	var got []string
	for _, e := range entries {
		got = append(got, fmt.Sprint(e.Wins, e.Finished, e.Seats))
	}
	same(t, "matches", got, []string{"2 false [{Ann false 0 } {Bob false 1 }]", "2 true [{Ann false 2 win} {Bob false 1 loss}]"})
}

func TestTheClassicFiguresSpeakOfTheComputer(t *testing.T) {
	ledger := matchesAndARace(t)
	for names, want := range map[string]Record{
		"": {2, 0, 1, 1}, "Ann": {1, 0, 1, 0}, "Ann Bob": {2, 0, 1, 1}, "Computer": {2, 1, 0, 1}, "Ann Computer": {2, 1, 1, 1},
	} {
		got, err := AgainstComputer(t.Context(), ledger, Filter{Game: "prs", Players: strings.Fields(names)})
		ok(t, err)
		same(t, "the record of "+names, got, want)
	}
	summaries, err := Summary(t.Context(), ledger, Filter{Game: "prs"})
	ok(t, err)
	same(t, "the summary", summaries[0].Record, Record{7, 4, 5, 2})
}

func queried(t *testing.T, ledger *repo.Ledger, query string) (text string) {
	t.Helper()
	db, err := sql.Open("sqlite", ledger.Path()+"?_pragma=busy_timeout(10000)")
	ok(t, err)
	defer db.Close()
	ok(t, db.QueryRow(query).Scan(&text))
	return text
}

func TestTheViewsKnowRacesAndMatches(t *testing.T) {
	ledger := matchesAndARace(t)
	save(t, ledger, attempt(1, 20, "Ann", 7))
	same(t, "prs_rounds", queried(t, ledger, `SELECT group_concat(game_id ORDER BY game_id) FROM prs_rounds`), "6,7")
	same(t, "results", queried(t, ledger, `SELECT group_concat(json_array(player, opponent, opponent_score, daily, race), ' ' ORDER BY game_id, seat)
		FROM results WHERE game = 'candycrush'`), `["Ann","Bob",40,0,1] ["Bob","Ann",30,0,1] ["Ann",null,null,1,0]`)
}

func TestTheViewOfDailiesEqualsTheReport(t *testing.T) {
	playedOn := attempt(1, 30, "Ann", 90)
	playedOn.StartedAt = minute(0)
	playedOn.Result.Levels = []games.LevelResult{{Level: 1, Seat: 1, Score: 25}, {Level: 2, Seat: 1, Score: 65}}
	playedOn.LevelsEndedAt = append(playedOn.LevelsEndedAt, minute(5), minute(30))
	ledger := ledgerOf(t, playedOn, attempt(1, 10, "Ann", 99), unfinished(attempt(1, 0, "Bob", 12)), attempt(2, 0, "Ann", 3))
	challenges, err := Daily(t.Context(), ledger, Filter{}, minute(0), minute(24*60))
	ok(t, err)
	var rows []string
	for _, c := range challenges {
		for _, a := range c.Ranking {
			rows = append(rows, fmt.Sprintln(c.Date.Format("2006-01-02"), c.Game, a.Player, a.Score, a.ID))
		}
	}
	const want = "2026-03-02 candycrush Ann 3 4\n2026-03-01 candycrush Ann 25 1\n2026-03-01 candycrush Bob 12 3\n"
	same(t, "the report", strings.Join(rows, ""), want)
	same(t, "the view", queried(t, ledger, `SELECT group_concat(concat_ws(' ', date, game, player, score, game_id) || char(10), '' ORDER BY date DESC, score DESC)
		FROM dailies`), want)
}

func TestNewcomersRankAfterTheRest(t *testing.T) {
	records := []repo.Record{round("new", 1, 100, "New", "rock", games.Win)}
	for i := range 40 {
		outcome := []games.Outcome{games.Win, games.Loss}[i%2]
		records = append(records, round("old", i+1, i, "Old", "rock", outcome))
		if i < SettledGames {
			records = append(records, round("ten", i+1, 50+i, "Ten", "rock", games.Loss),
				round("nine", i+1, 70+i, "Nine", "rock", []games.Outcome{games.Tie, games.Win}[min(i, 1)]))
		}
	}
	ledger := ledgerOf(t, records...)
	for by, want := range map[Order]string{ByRating: "Old Nine New Ten ", ByWinRate: "Old Ten New Nine "} {
		boards, err := Leaderboard(t.Context(), ledger, Filter{}, Ranking{By: by})
		ok(t, err)
		got := ""
		for _, row := range boards[0].Rows {
			got += row.Player + " "
		}
		same(t, string(by), got, want)
	}
}
