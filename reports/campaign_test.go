package reports

import (
	"fmt"
	"testing"

	"tmge/games"
	"tmge/repo"
)

// questAttempt is a finished attempt at a level. With no stars it is failed by the given move.
func questAttempt(at int, name string, level, stars, score int, lastMove string) repo.Record {
	record := game("quest", at, side{name, score})
	record.Setup.Level, record.Moves = level, []games.Move{{Seat: 1, Text: lastMove}}
	record.Result.Levels = []games.LevelResult{{Level: level, Seat: 1, Score: score, Cleared: stars > 0, Stars: stars}}
	record.LevelsEndedAt = append(record.LevelsEndedAt, minute(at))
	return record
}

func questLedger(t *testing.T) (*repo.Ledger, []repo.Record) {
	seeded := questAttempt(6, "Ann", 2, 3, 900, "0 0 down")
	seeded.SeedChosen = true
	records := []repo.Record{
		questAttempt(1, "Ann", 1, 2, 150, "0 0 down"),
		questAttempt(2, "bob", 1, 3, 120, "0 0 down"),
		questAttempt(3, "Ann", 1, 1, 170, "0 0 down"),
		questAttempt(4, "Ann", 2, 0, 500, "0 0 down"),
		questAttempt(5, "Ann", 2, 0, 10, "resign"),
		seeded,
		questAttempt(66, "Ann", 2, 1, 99, "0 0 down"),
	}
	return ledgerOf(t, records...), records
}

func campaignStandingsIn(t *testing.T, ledger *repo.Ledger, filter Filter) (lines []string) {
	standings, err := Campaigns(t.Context(), ledger, filter)
	ok(t, err)
	for _, j := range standings {
		lines = append(lines, fmt.Sprintf("%d. %s: %d stars, %d cleared, %d tries, up to level %d", j.Rank, j.Player, j.Stars, j.Cleared, j.Attempts, j.Furthest))
		for _, l := range j.Levels {
			lines = append(lines, fmt.Sprintf("level %d: %d tries, %d failed, %d stars, best %d", l.Level, l.Count, l.Failures, l.Stars, l.BestScore))
		}
	}
	return lines
}

func TestCampaignStandingsFollowFromTheGames(t *testing.T) {
	ledger, records := questLedger(t)
	all := []string{
		"1. Ann: 3 stars, 2 cleared, 6 tries, up to level 2",
		"level 1: 2 tries, 0 failed, 2 stars, best 170",
		"level 2: 4 tries, 1 failed, 1 stars, best 99",
		"2. bob: 3 stars, 1 cleared, 1 tries, up to level 1",
		"level 1: 1 tries, 0 failed, 3 stars, best 120",
	}
	same(t, "all time", campaignStandingsIn(t, ledger, Filter{}), all)
	same(t, "with dates that take in everything", campaignStandingsIn(t, ledger, Filter{Since: minute(0), Until: minute(100)}), all)
	same(t, "one player", campaignStandingsIn(t, ledger, Filter{Players: []string{"BOB"}}), all[3:])

	boards, err := Leaderboard(t.Context(), ledger, Filter{Until: minute(60)}, Ranking{})
	ok(t, err)
	same(t, "the leader by stars, not by score", boards[0].Rows[0].Player, "bob")

	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		_, err := w.SetVoid(records[6].ID, records[6].ID, true, minute(70))
		return err
	}))
	same(t, "after a void", campaignStandingsIn(t, ledger, Filter{}), []string{
		"1. bob: 3 stars, 1 cleared, 1 tries, up to level 1",
		"level 1: 1 tries, 0 failed, 3 stars, best 120",
		"2. Ann: 2 stars, 1 cleared, 5 tries, up to level 2",
		"level 1: 2 tries, 0 failed, 2 stars, best 170",
		"level 2: 3 tries, 1 failed, 0 stars, best 0",
	})
}

func TestTheLeaderboardHasTheCampaignsTotals(t *testing.T) {
	ledger, _ := questLedger(t)
	for _, filter := range []Filter{{}, {Until: minute(60)}} {
		standings, err := Campaigns(t.Context(), ledger, filter)
		ok(t, err)
		boards, err := Leaderboard(t.Context(), ledger, filter, Ranking{})
		ok(t, err)
		same(t, "players", len(boards[0].Rows), 2)
		for i, row := range boards[0].Rows {
			standings[i].Levels = nil
			same(t, fmt.Sprintf("%s with %+v", row.Player, filter), *row.Campaign, standings[i])
		}
	}
}

func TestUnfinishedAttemptsAreOneLineOfTheirOwn(t *testing.T) {
	left := func(at int, name string, level int) repo.Record {
		record := unfinished(game("quest", at, side{name, 0}))
		record.Setup.Level = level
		return record
	}
	ledger := ledgerOf(t, left(1, "Ann", 1), questAttempt(2, "Ann", 2, 1, 50, "0 0 down"), left(3, "bob", 1), left(4, "Ann", 3), left(70, "Ann", 4))
	var lines []string
	tell := func(e Entry) error {
		lines = append(lines, fmt.Sprint(e.Seats[0].Player, *e.Campaign, e.Finished, e.Sitting))
		return nil
	}
	_, err := History(t.Context(), ledger, Filter{}, Listing{Fold: true}, tell)
	ok(t, err)
	_, err = Stats(t.Context(), ledger, Filter{}, Listing{Fold: true}, func(int) error { return nil }, tell)
	ok(t, err)
	late, pair := "Ann{4 4 0 0} false <nil>", "Ann{1 3 0 0} false &{2 0 [[1 1] [4 4]]}"
	bob, cleared := "bob{1 1 0 0} false <nil>", "Ann{2 2 1 1} true <nil>"
	same(t, "the history, and then the stats", lines, []string{late, pair, bob, cleared, pair, cleared, bob, late})
}

func TestAttemptsDrownNoOtherReport(t *testing.T) {
	ledger, _ := questLedger(t)
	var lines []string
	tell := func(e Entry) error {
		lines = append(lines, fmt.Sprint(e.Seats[0].Player, *e.Campaign, e.Sitting))
		return nil
	}
	_, err := History(t.Context(), ledger, Filter{}, Listing{Fold: true}, tell)
	ok(t, err)
	_, err = Stats(t.Context(), ledger, Filter{}, Listing{Fold: true}, func(int) error { return nil }, tell)
	ok(t, err)
	late, early, bob := "Ann{2 2 1 1} <nil>", "Ann{1 2 3 3} &{5 0 [[1 1] [3 6]]}", "bob{1 1 1 3} <nil>"
	same(t, "the history, and then the stats", lines, []string{late, early, bob, early, bob, late})

	for filter, want := range map[*Filter]int{{}: 0, {Since: minute(0), Until: minute(100)}: 0, {Game: "quest"}: 2} {
		levels, err := Levels(t.Context(), ledger, *filter)
		ok(t, err)
		same(t, fmt.Sprintf("levels with %+v", *filter), len(levels), want)
	}
}
