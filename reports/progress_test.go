package reports

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
	_ "time/tzdata"

	"tmge/games"
	"tmge/repo"
)

// reviewedSeason stores Ann's games of eight weeks, half of them close to the turn of a week,
// and gives two in three a review of one swap.
func reviewedSeason(t *testing.T) (*repo.Ledger, []repo.Record, map[int64]repo.SwapReview) {
	random, sunday := rand.New(rand.NewPCG(1, 1)), time.Date(2026, 2, 22, 9, 0, 0, 0, time.UTC)
	var records []repo.Record
	for i := range 200 {
		record := game("candycrush", i, side{"Ann", random.IntN(500)}, side{"Ben", random.IntN(500)})
		quarters := random.IntN([]int{28, 7 * 24}[i%2] * 4)
		record.PlayedAt = sunday.AddDate(0, 0, 7*random.IntN(8)).Add(time.Duration(quarters)*15*time.Minute - time.Duration(random.IntN(2))*time.Millisecond)
		record.Result.Levels, record.LevelsEndedAt = []games.LevelResult{{Level: 1, Seat: 1, MovesUsed: 1}}, []time.Time{record.PlayedAt}
		record.Relaxed, record.Void = random.IntN(8) == 0, random.IntN(10) == 0
		records = append(records, record)
	}
	ledger, reviews := ledgerOf(t, records...), map[int64]repo.SwapReview{}
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			if i%3 > 0 {
				swap := repo.SwapReview{Seat: 1, Level: 1, Number: 1, Loss: 2, Stake: 20, Verdict: "good", Miss: "setup"}
				if random.IntN(4) == 0 {
					swap.Loss, swap.Verdict, swap.Miss = 15, "blunder", "special"
				}
				reviews[records[i].ID] = swap
				err = w.SaveReview(records[i], "a search", []repo.SwapReview{swap})
			}
		}
		return err
	}))
	return ledger, records, reviews
}

func TestProgressEqualsARecountInEveryZone(t *testing.T) {
	ledger, records, reviews := reviewedSeason(t)
	type sums struct{ games, unreviewed, swaps, blunders, scored, score, loss float64 }
	for _, name := range []string{"UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kathmandu", "America/New_York"} {
		zone, err := time.LoadLocation(name)
		ok(t, err)
		for _, filter := range []Filter{{}, {Since: time.Date(2026, 3, 4, 0, 0, 0, 0, zone), Until: time.Date(2026, 3, 29, 0, 0, 0, 0, zone)}} {
			want := map[string]sums{}
			for _, record := range records {
				at := record.PlayedAt.In(zone)
				if record.Void || at.Before(filter.Since) || !filter.Until.IsZero() && !at.Before(filter.Until) {
					continue
				}
				key := fmt.Sprint(at.ISOWeek())
				week := want[key]
				week.games++
				if !record.Relaxed {
					week.scored, week.score = week.scored+1, week.score+float64(record.Result.Seats[0].Score)
				}
				if swap, reviewed := reviews[record.ID]; reviewed {
					week.swaps, week.loss, week.blunders = week.swaps+1, week.loss+swap.Loss, week.blunders+math.Floor(swap.Loss/12)
				} else {
					week.unreviewed++
				}
				want[key] = week
			}

			development, err := Progress(t.Context(), ledger, filter, "ann", zone)
			ok(t, err)
			weeks := development.Trends[0].Weeks
			same(t, name+": weeks", len(weeks), len(want))
			for _, got := range weeks {
				w := want[fmt.Sprint(got.Monday.ISOWeek())]
				same(t, fmt.Sprint(name, ", ", got.Monday), []any{got.Monday.Format("Mon 15:04"), got.Games, got.Unreviewed, got.Swaps, got.Blunders},
					[]any{"Mon 00:00", int(w.games), int(w.unreviewed), int(w.swaps), int(w.blunders)})
				near := func(got *float64, want float64) bool {
					return got == nil && math.IsNaN(want) || math.Abs(*got-want) < 0.051
				}
				if !near(got.MeanScore, w.score/w.scored) || !near(got.Accuracy, 100*(1-w.loss/(20*w.swaps))) {
					t.Errorf("%s: %+v is not %+v", name, got, w)
				}
			}
		}
	}
}

func TestProgressEndsOnTheRatingAndNamesTheCostliestMiss(t *testing.T) {
	ledger, _, _ := reviewedSeason(t)
	development, err := Progress(t.Context(), ledger, Filter{}, "Ann", time.UTC)
	ok(t, err)
	profile, err := Player(t.Context(), ledger, Filter{}, "Ann")
	ok(t, err)
	trend := development.Trends[0]
	same(t, "the last week's rating", trend.Weeks[len(trend.Weeks)-1].Rating, profile.Careers[0].Rating)
	// The rare blunders cost more than the frequent small misses.
	worst, other := trend.Misses[0], trend.Misses[1]
	if worst.Miss != "special" || worst.Swaps >= other.Swaps || worst.Swaps+other.Swaps != missGames || worst.Loss != 15*float64(worst.Swaps) {
		t.Errorf("the misses are %+v", trend.Misses)
	}
}
