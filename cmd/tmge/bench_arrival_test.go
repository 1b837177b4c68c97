//go:build linux

package main

import (
	"testing"
	"time"
)

// BenchmarkArrival has the target 1M/1k <= 2: at most twice as long at a million games as at a thousand.
// An active member opens the menu over SSH, plays a round and leaves, so that each arrival finds the ledger changed.
func BenchmarkArrival(b *testing.B) {
	r := newReportBench(b)
	var members [2]*computer
	for i, games := range []int{thousand, million} {
		h := newHome(b)
		r.run(b, process{args: []string{"cp", r.simulated(b, games), h.ledger()}})
		members[i] = h.serve().member("Otter")
	}
	const visits = 100
	var times [2][]time.Duration
	var cpu [2]time.Duration
	for lap := range 1 + visits { // the first warms the server up
		for i, member := range members {
			began, before := time.Now(), member.cpuTime()
			if visit := member.run("3\nn\nrock\nn\n8\n", ""); visit.status != 0 {
				b.Fatal(visit.stderr)
			}
			if lap > 0 {
				times[i], cpu[i] = append(times[i], time.Since(began)), cpu[i]+member.cpuTime()-before
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMillis(times[0]), "ms@1k")
	b.ReportMetric(medianMillis(times[1])/medianMillis(times[0]), "1M/1k")
	b.ReportMetric(cpu[1].Seconds()/cpu[0].Seconds(), "cpu-1M/1k")
}
