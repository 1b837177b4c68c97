//go:build unix

package main

import (
	"strings"
	"testing"
	"time"
)

// BenchmarkHomeGrowth opens the home of Otter, who is among the most active people and has played
// today's challenge. It has the target 1M/1k <= 2.
func BenchmarkHomeGrowth(b *testing.B) {
	r := newReportBench(b)
	var ledgers []string
	for _, games := range []int{thousand, million} {
		ledger := syncedCopy(b, r.simulated(b, games))
		r.run(b, process{r.tmgeOn(ledger, "play candy --daily --player Otter").args, "resign\nn\n"})
		ledgers = append(ledgers, ledger)
	}
	report := func(b *testing.B, small, large float64) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(small, "ms@1k")
		b.ReportMetric(large, "ms@1M")
		b.ReportMetric(large/small, "1M/1k")
	}
	b.Run("plain", func(b *testing.B) {
		times := r.race(b, process{r.tmgeOn(ledgers[0], "").args, "today\n"}, process{r.tmgeOn(ledgers[1], "").args, "today\n"})
		report(b, times[0], times[1])
	})
	b.Run("full screen", func(b *testing.B) {
		var times [2][]time.Duration
		for b.Loop() {
			for i, ledger := range ledgers {
				start := time.Now()
				s := r.onScreen(r.command(r.program, "--db", ledger), false)
				s.until("the latest results", func() bool { return strings.Contains(s.text(), "Candy Crush Otter 0") })
				times[i] = append(times[i], time.Since(start))
				s.press("\x03")
				<-s.exited
			}
		}
		report(b, medianMillis(times[0]), medianMillis(times[1]))
	})
}
