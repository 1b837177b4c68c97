//go:build unix

package main

import "testing"

// standInReviews gives all of Otter's games a review. Real ones would take hours, and the report reads these alike.
const standInReviews = `
	INSERT INTO derived_reviews SELECT DISTINCT game_id, 'stand-in' FROM swaps WHERE player = 'Otter';
	INSERT INTO derived_swaps SELECT game_id, seat, level, number, move, move, 100, 104, 4, 10, 'inaccuracy',
		iif(number % 2, 'setup', 'cascade'), 'leaves a better board for the swaps to come' FROM swaps WHERE player = 'Otter';
	INSERT INTO derived_accuracy SELECT player_id, game, finished_at, game_id, seat, count(*), 0, sum(loss), sum(stake)
		FROM derived_swaps JOIN seats USING (game_id, seat) JOIN games ON id = game_id GROUP BY game_id, seat;`

// BenchmarkProgressGrowth has the target 1M/1k <= 10. Otter is among the most active people, and
// the computer has more games than anyone.
func BenchmarkProgressGrowth(b *testing.B) {
	r := newReportBench(b)
	ledgers := map[int]string{}
	for _, games := range []int{thousand, million} {
		ledgers[games] = syncedCopy(b, r.simulated(b, games))
		r.succeeded(r.finish(r.command("sqlite3", "-bail", ledgers[games]), standInReviews))
	}
	for _, name := range []string{"Otter", "Computer"} {
		b.Run(name, func(b *testing.B) {
			times := r.race(b, r.tmgeOn(ledgers[thousand], "report progress "+name), r.tmgeOn(ledgers[million], "report progress "+name))
			b.ReportMetric(times[0], "ms@1k")
			b.ReportMetric(times[1], "ms@1M")
			b.ReportMetric(times[1]/times[0], "1M/1k")
		})
	}
}
