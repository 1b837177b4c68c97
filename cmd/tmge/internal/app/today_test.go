package app

import (
	"fmt"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app/simulate/ledgertest"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/repo"
)

// stillClock stands at one time.
type stillClock struct{ time.Time }

func (c stillClock) Now() time.Time                     { return c.Time }
func (stillClock) After(time.Duration) <-chan time.Time { return nil }

func processAt(t *testing.T, now time.Time, records ...repo.Record) *Process {
	p := Open(Config{Ledger: ledgertest.With(t, records...), Clock: stillClock{now}, SpareFolder: t.TempDir()})
	t.Cleanup(func() { p.Close() })
	return p
}

func TestTodayCountsARunAcrossGamesUntilADayIsMissed(t *testing.T) {
	daily := func(daysAgo int, game, name string, score int) repo.Record {
		record := ledgertest.Stored(daysAgo*24*60+1, score, name)
		fmt.Sscan(record.PlayedAt.Format("20060102"), &record.Setup.Seed)
		record.Game, record.Setup.Daily = game, true
		return record
	}
	records := []repo.Record{
		daily(4, "candycrush", "Ann", 9), daily(2, "candycrush", "Ann", 9), daily(1, "bejeweled", "Ann", 9),
		daily(0, "candycrush", "Ann", 400), daily(0, "candycrush", "Bob", 500),
	}
	for later, want := range []string{"run 3 true, 400 rank 2", "run 3 false, 0 rank 0", "run 0 false, 0 rank 0"} {
		client := processAt(t, ledgertest.Noon().AddDate(0, 0, later), records...).Keyboard(t.Context())
		ann, _, _ := client.Lookup("Ann")
		day, err := client.Today(t.Context(), ann)
		candy := day.Dailies[1]
		if got := fmt.Sprintf("run %d %t, %d rank %d", day.Run, day.PlayedDaily(), candy.Score, candy.Rank); got != want || err != nil {
			t.Errorf("%d days later: %s, %v; want %s", later, got, err, want)
		}
		if day.LastGame != candy.Kind || day.Earned != 1 || day.Next.ID != "candy-520" {
			t.Errorf("the last game is %s, with %d achievements and %s next", day.LastGame.ID, day.Earned, day.Next.ID)
		}
	}
}

func TestANewcomersDayBeginsAtTheFirstLevel(t *testing.T) {
	day, err := processAt(t, ledgertest.Noon()).Keyboard(t.Context()).Today(t.Context(), Person{})
	if err != nil || day.LastGame != nil || day.Run != 0 || day.Campaigns[0].Level != 1 || day.PlayedDaily() {
		t.Errorf("got %+v, %v", day, err)
	}
}

func TestOnlyTheGameThatEarnsAnAchievementCelebratesIt(t *testing.T) {
	records := []repo.Record{ledgertest.Stored(2, 520, "Ann", "Bob"), ledgertest.Stored(1, 600, "Ann", "Bob")}
	p := processAt(t, ledgertest.Noon(), records...)
	keyboard := p.Keyboard(t.Context())
	bob, _, _ := keyboard.Lookup("Bob")
	candy, _ := kinds.Find("candycrush")
	ended := func(id int64, seat int) Snapshot {
		record := records[id-1]
		record.ID = id
		return Snapshot{Kind: candy, Record: record, Seat: seat, Over: true, InLedger: true}
	}
	first := keyboard.Celebrations(t.Context(), ended(1, 1))
	if len(first) != 1 || first[0].Player != "Ann" || len(first[0].Earned) != 2 || first[0].Next.ID != "candy-five" {
		t.Errorf("the first game celebrates %+v", first)
	}
	if again := append(keyboard.Celebrations(t.Context(), ended(1, 1)), keyboard.Celebrations(t.Context(), ended(2, 1))...); again != nil {
		t.Errorf("asking again, and the second game, celebrate %+v", again)
	}
	if rivals := p.SignIn(t.Context(), repo.ClubKey{Player: bob}).Celebrations(t.Context(), ended(1, 2)); rivals != nil {
		t.Errorf("Bob is shown %+v", rivals)
	}
}
