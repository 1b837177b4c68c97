package reports

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tmge/repo"
)

// attempt is a daily game of Candy Crush on a day of March, some minutes after noon.
func attempt(day, at int, name string, score int) repo.Record {
	record := game("candycrush", (day-1)*24*60+at, side{name, score})
	record.Setup.Daily, record.Setup.Seed = true, int64(20260300+day)
	return record
}

func TestSeason(t *testing.T) {
	relaxed, void := attempt(1, 0, "Rex", 999), attempt(2, 0, "Cy", 1)
	relaxed.Relaxed, void.Void = true, true
	records := []repo.Record{
		relaxed, unfinished(attempt(1, 0, "Una", 999)), attempt(1, 5, "Una", 999),
		attempt(1, 11*60, "Owl", 1), attempt(1, 12*60, "Late", 999),
		attempt(2, 0, "Ann", 5), attempt(2, 9, "Ann", 999), void, attempt(2, 1, "Cy", 6), attempt(3, 0, "Ann", 1),
	}
	for name, score := range map[string]int{"Ann": 90, "Bob": 90, "Cy": 80, "Dee": 70, "Eve": 60, "Fay": 50, "Gus": 40, "Hal": 30} {
		records = append(records, attempt(1, 0, name, score))
	}
	ledger := ledgerOf(t, records...)
	second := minute(0).AddDate(0, 0, 1)
	for want, c := range map[string]struct {
		filter      Filter
		first, last time.Time
	}{
		"{1 Ann 2 1 18} {2 Cy 2 1 16} {3 Bob 1 1 10} {4 Dee 1 0 5} {5 Eve 1 0 4} {6 Fay 1 0 3} {7 Gus 1 0 2} " +
			"{8 Hal 1 0 1} {8 Owl 1 0 1} {8 Rex 1 0 1}": {last: second},
		"{1 Cy 1 1 10} {2 Ann 1 0 8}": {first: second, last: second},
		"{2 Cy 2 1 16} {8 Owl 1 0 1}": {filter: Filter{Players: []string{"Owl", "Cy", "Late"}}, last: second},
		"{3 Late 1 1 10}":             {filter: Filter{Players: []string{"Late"}}, last: second.In(time.FixedZone("west", -3600))},
	} {
		tables, err := Season(t.Context(), ledger, c.filter, c.first, c.last)
		ok(t, err)
		same(t, fmt.Sprintf("%+v", c), strings.Trim(fmt.Sprint(tables[0].Rows), "[]"), want)
	}
}

func TestPracticeIsMarkedAndIsNoPersonalBest(t *testing.T) {
	ledger := ledgerOf(t, attempt(1, 0, "Ann", 10), attempt(2, 9, "Ann", 50))
	save(t, ledger, unfinished(attempt(2, 0, "Ann", 20))) // begun earlier, on another computer
	state := func() string {
		wantSound(t, ledger)
		entries, _ := history(t, ledger, Filter{}, Listing{})
		changes, err := Changes(t.Context(), ledger, 2)
		ok(t, err)
		return fmt.Sprint("game ", entries[0].ID, " practice=", entries[0].Practice, " best=", changes[0].PersonalBest)
	}
	same(t, "the second attempt", state(), "game 2 practice=true best=false")
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		_, err := w.SetVoid(3, 3, true, minute(0))
		return err
	}))
	same(t, "once the first is void", state(), "game 2 practice=false best=true")
}
