package match3

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// BenchmarkMovesAgainstEarlierRelease runs the released games' move benchmarks turn about from this
// source and from that at TMGE_EARLIER_SOURCE. The median ratio of their CPU times may be at most 1.05.
func BenchmarkMovesAgainstEarlierRelease(b *testing.B) {
	earlier := os.Getenv("TMGE_EARLIER_SOURCE")
	if earlier == "" {
		b.Skip("set TMGE_EARLIER_SOURCE to the absolute path of an earlier release's source")
	}
	// Where the linker puts the same code changes its speed by some percent, so each source is linked in many orders.
	var layouts [15][2]string
	for n := range layouts {
		for i, dir := range []string{".", filepath.Join(earlier, "games", "match3")} {
			layouts[n][i] = filepath.Join(b.TempDir(), "match3.test")
			build := exec.Command("go", "test", "-c", "-vet=off", fmt.Sprint("-ldflags=-s -randlayout=", n+1), "-o", layouts[n][i])
			build.Dir = dir
			if output, err := build.CombinedOutput(); err != nil {
				b.Fatalf("%v\n%s", err, output)
			}
		}
	}
	for _, name := range []string{"Move", "BejeweledMove", "QuestMove"} {
		b.Run(name, func(b *testing.B) {
			seconds := func(program string) float64 {
				run := exec.Command(program, "-test.run=^$", "-test.bench=^Benchmark"+name+"$", "-test.benchtime=1000000x")
				if output, err := run.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, output)
				}
				return (run.ProcessState.UserTime() + run.ProcessState.SystemTime()).Seconds()
			}
			var ratios []float64
			for b.Loop() {
				for _, programs := range layouts {
					ratios = append(ratios, seconds(programs[0])/seconds(programs[1]))
				}
			}
			slices.Sort(ratios)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ratios[len(ratios)/2], "now/earlier")
		})
	}
}
