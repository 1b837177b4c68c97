package simulate

import (
	"reflect"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players"
	"tmge/repo"
)

func played(t *testing.T, plan Plan) []repo.Record {
	t.Helper()
	records, err := newWorld(plan).playBatch(plan.Games)
	if err != nil || len(records) != plan.Games {
		t.Fatalf("%d games, %v", len(records), err)
	}
	return records
}

func TestGamesAreRatedOfEveryKindAndSpreadOverTheDays(t *testing.T) {
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	for _, plan := range []Plan{{Games: len(kinds.All()), Players: 2, Days: 1, Until: now}, {Games: 2000, Players: 5, Days: 30, Until: now}} {
		for _, kind := range LaterGames() {
			plan.Also = append(plan.Also, kind.ID)
		}
		seen, days := map[string]bool{}, map[int]bool{}
		latest := now.AddDate(0, 0, -plan.Days)
		for _, record := range played(t, plan) {
			if !record.Rated() || !record.Result.Over || record.PlayedAt.Before(latest) || record.PlayedAt.After(now) {
				t.Fatalf("after %v: %+v", latest, record)
			}
			latest, seen[record.Game], days[record.PlayedAt.YearDay()] = record.PlayedAt, true, true
		}
		if len(seen) != len(kinds.All()) || len(days) < plan.Days*3/4 {
			t.Errorf("%+v has %v on %d days", plan, seen, len(days))
		}
	}
}

func TestASeedGivesTheSameGamesOnAnotherDay(t *testing.T) {
	plan := Plan{Games: 300, Players: 4, Days: 10, Seed: 7, Until: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}
	first := played(t, plan)
	plan.Until = plan.Until.Add(84 * time.Hour)
	for i, record := range played(t, plan) {
		if !record.Setup.Daily && !reflect.DeepEqual(record.Result, first[i].Result) {
			t.Fatalf("game %d differs", i+1)
		}
	}
}

func TestMadeUpNamesAreAllowedAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for n := range 10_000 {
		name, err := players.CleanName("Sir " + madeUpName(n)) // the longer form, a knight's
		if err != nil || seen[name] {
			t.Fatalf("%q: %v", name, err)
		}
		seen[name] = true
	}
}
