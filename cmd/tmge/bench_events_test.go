//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkEventGrowth has the target 1M/1k <= 2. Both ledgers get the same two events, by an import.
func BenchmarkEventGrowth(b *testing.B) {
	r := newReportBench(b)
	source, file := filepath.Join(r.dir, "events.db"), filepath.Join(r.dir, "events.jsonl")
	r.run(b, r.tmgeOn(source, "simulate --games 1 --players 12 --seed 1 --events"))
	r.ok(os.WriteFile(file, []byte(r.tmge("", "db", "export", "--db", source)), 0o644))
	ledgers := map[int]string{}
	for _, games := range []int{thousand, hundredThousand, million} {
		ledgers[games] = syncedCopy(b, r.simulated(b, games))
		r.run(b, process{args: []string{r.program, "--db", ledgers[games], "db", "import", file}})
	}
	for _, report := range []string{"standings League", "fixtures League", "standings Cup", "fixtures Cup"} {
		b.Run(report, func(b *testing.B) {
			r.raceSizes(b, func(games int) process { return r.tmgeOn(ledgers[games], "report "+report) })
		})
	}
}
