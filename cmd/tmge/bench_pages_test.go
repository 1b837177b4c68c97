//go:build unix

package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkPageGrowth has the target 1M/1k <= 2. It asks two servers in turn, as Otter, who is among
// the most active people. Both ledgers get the same two events, by an import.
func BenchmarkPageGrowth(b *testing.B) {
	r := newReportBench(b)
	source, file := filepath.Join(r.dir, "events.db"), filepath.Join(r.dir, "events.jsonl")
	r.run(b, r.tmgeOn(source, "simulate --games 1 --players 12 --seed 1 --events"))
	r.ok(os.WriteFile(file, []byte(r.tmge("", "db", "export", "--db", source)), 0o644))
	var otters [2]*webClient
	for i, games := range []int{thousand, million} {
		h := newHome(b)
		r.ok(os.Rename(syncedCopy(b, r.simulated(b, games)), h.ledger()))
		r.run(b, process{args: []string{r.program, "--db", h.ledger(), "db", "import", file}})
		otters[i] = h.serveWeb().device("Otter")
	}
	for _, page := range [][2]string{
		{"member", "'member/' || id FROM players WHERE name = 'Otter'"},
		{"league", "'event/' || key FROM events WHERE name = 'League'"},
		{"knock-out", "'event/' || key FROM events WHERE name = 'Cup'"},
	} {
		b.Run(page[0], func(b *testing.B) {
			var paths [2]string
			var times [2][]time.Duration
			for i, otter := range otters {
				paths[i] = strings.TrimSpace(otter.sql("SELECT " + page[1]))
			}
			for b.Loop() {
				time.Sleep(time.Second / 50) // stay below a device's rate limit
				for i, otter := range otters {
					start := time.Now()
					otter.call(http.StatusOK, "GET /"+paths[i], "")
					times[i] = append(times[i], time.Since(start))
				}
			}
			small, large := medianMillis(times[0]), medianMillis(times[1])
			for unit, figure := range map[string]float64{"ns/op": 0, "ms@1k": small, "ms@1M": large, "1M/1k": large / small} {
				b.ReportMetric(figure, unit)
			}
		})
	}
}
