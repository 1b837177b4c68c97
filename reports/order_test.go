package reports

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tmge/games"
	"tmge/repo"
)

func save(t *testing.T, ledger *repo.Ledger, records ...repo.Record) {
	t.Helper()
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			records[i].ID, err = w.Save(records[i])
		}
		return err
	}))
}

func wantSound(t *testing.T, ledger *repo.Ledger) {
	t.Helper()
	ok(t, ledger.View(t.Context(), func(r *repo.Reader) error {
		faults, err := r.CheckDerived()
		same(t, "faults", faults, nil)
		return err
	}))
}

func careers(t *testing.T, ledger *repo.Ledger, filter Filter, name string) []Career {
	t.Helper()
	profile, err := Player(t.Context(), ledger, filter, name)
	ok(t, err)
	return profile.Careers
}

// A report with a first date walks through every game, and one without starts from stored states.
func TestStoredCareersEqualAWalkWhateverTheOrderOfArrival(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	var records []repo.Record
	for i := range 600 {
		outcome := []games.Outcome{games.Win, games.Win, games.Loss, games.Tie}[random.IntN(4)]
		records = append(records, round(fmt.Sprint("s", i/7), i%7+1, i/3, people()[i/7%2], []string{"rock", "paper", "scissors"}[random.IntN(3)], outcome))
	}
	for i := range 300 {
		duel := game("knightfight", i, side{people()[i%2], random.IntN(900)}, side{"Computer", random.IntN(900)})
		for seat := range 2 {
			duel.Result.Seats[seat].Knight = games.KnightResult{Weapon: fmt.Sprint(random.IntN(2)), Armor: fmt.Sprint(random.IntN(2)), Hitpoints: 60}
		}
		records = append(records, duel)
	}
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	ledger := ledgerOf(t)
	check := func(after string) {
		t.Helper()
		wantSound(t, ledger)
		for _, until := range []time.Time{{}, minute(150)} {
			same(t, "after "+after, careers(t, ledger, Filter{Until: until}, "Computer"), careers(t, ledger, Filter{Since: minute(-1), Until: until}, "Computer"))
		}
	}
	for batch := range slices.Chunk(records, 299) {
		save(t, ledger, batch...)
	}
	check("late arrivals")
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		if _, err := w.SetVoid(10, 40, true, minute(999)); err != nil {
			return err
		}
		_, err := w.MergePlayers("bob", "Ann", minute(999))
		return err
	}))
	check("a void and a merge")
}

func TestGamesDatedInTheFutureWaitForTheirDate(t *testing.T) {
	const nextYear = 365 * 24 * 60
	now := minute(10)
	ledger := ledgerOf(t)
	ledger.SetClock(func() time.Time { return now })
	save(t, ledger, round("a", 1, 1, "Ann", "rock", games.Win), round("a", 2, 2, "Ann", "rock", games.Win))
	before := careers(t, ledger, Filter{}, "Ann")[0]
	var misdated []repo.Record
	for i := range 300 {
		misdated = append(misdated, round("z", i+1, nextYear+i, "Ann", "paper", games.Loss))
	}
	waiting := func() {
		t.Helper()
		wantSound(t, ledger)
		c := careers(t, ledger, Filter{}, "Ann")[0]
		same(t, "the totals", c.Record, Record{302, 2, 300, 0})
		same(t, "what goes by time", fmt.Sprint(*c.Rating, c.Curve, c.Streak, c.Form), fmt.Sprint(*before.Rating, before.Curve, before.Streak, before.Form))
		same(t, "since today", careers(t, ledger, Filter{Since: minute(0)}, "Ann")[0].Record, before.Record)

		entries, _ := history(t, ledger, Filter{}, Listing{Fold: true})
		same(t, "the history", fmt.Sprint(len(entries), entries[0].At, entries[0].Future, entries[1].Future), fmt.Sprint(2, minute(2), false, true))
		entries, _ = history(t, ledger, Filter{Since: minute(nextYear)}, Listing{})
		same(t, "asked for by date", len(entries), 300)
		rivalry, err := Versus(t.Context(), ledger, Filter{}, "Ann", "Computer", 0)
		ok(t, err)
		same(t, "versus", fmt.Sprint(rivalry.Games[0].Run, len(rivalry.Games[0].Latest)), "{win 2} 302")
		counts, err := Activity(t.Context(), ledger, Filter{}, []time.Time{minute(0), minute(nextYear), minute(2 * nextYear)})
		ok(t, err)
		same(t, "activity", counts, []int{2, 0})
	}
	save(t, ledger, misdated...)
	waiting()

	now = minute(2 * nextYear)
	save(t, ledger)
	wantSound(t, ledger)
	c := careers(t, ledger, Filter{}, "Ann")[0]
	same(t, "once their date has come", fmt.Sprint(c.Streak, c.Curve[len(c.Curve)-1].At), fmt.Sprint("{loss 300} ", minute(nextYear+299)))

	now = minute(10) // it was the clock here that was wrong
	save(t, ledger)
	waiting()

	next := []repo.Record{round("b", 1, 9, "Ann", "rock", games.Win)}
	save(t, ledger, next...)
	changes, err := Changes(t.Context(), ledger, next[0].ID)
	ok(t, err)
	same(t, "the next game's ratings", []float64{changes[0].Before.Value, changes[0].After.Value},
		[]float64{before.Rating.Value, careers(t, ledger, Filter{}, "Ann")[0].Rating.Value})
}
