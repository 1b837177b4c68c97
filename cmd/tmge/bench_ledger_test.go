//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// releaseBuild builds tmge as `make build` does. The test binary starts more slowly.
func releaseBuild(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "tmge")
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w", "-o", path, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return path
}

// cost is what one whole process took.
type cost struct {
	elapsed   time.Duration
	megabytes float64
}

func timeOf(b *testing.B, cmd *exec.Cmd) time.Duration {
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%v: %v", cmd.Args, err)
	}
	return time.Since(start)
}

// costOf reads the peak memory through GNU time. What the kernel reports for a child of this
// process is never below this process's own.
func (h *home) costOf(b *testing.B, program string, args ...string) cost {
	needs(b, "time")
	elapsed := timeOf(b, h.command("time", append([]string{"-f", "%M", "-o", "peak", program}, args...)...))
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(readFile(b, filepath.Join(h.dir, "peak"))), 64)
	h.ok(err)
	return cost{elapsed, kilobytes / 1024}
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// BenchmarkOneRound starts tmge, records one rated round and exits, alternating with the sqlite3
// shell committing one row to a file that has only that table.
func BenchmarkOneRound(b *testing.B) {
	needs(b, "sqlite3")
	h, tmge := newHome(b), releaseBuild(b)
	h.tmge("", "players", "add", "Bob")
	h.ok(h.command("sqlite3", "row.db", "PRAGMA journal_mode = WAL; CREATE TABLE t (x)").Run())
	var ours, shells []time.Duration
	for b.Loop() {
		for range 500 { // with fewer runs, the median varies by 10%
			round := h.command(tmge, "play", "prs", "--player", "Bob")
			round.Stdin = strings.NewReader("n\nrock\nn\n")
			ours = append(ours, timeOf(b, round))
			shells = append(shells, timeOf(b, h.command("sqlite3", "row.db", "INSERT INTO t VALUES (1)")))
		}
	}
	wantEqual(b, "rounds", h.sql("SELECT count(*) FROM prs_rounds"), fmt.Sprint(len(ours)))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMillis(ours), "tmge-ms")
	b.ReportMetric(medianMillis(shells), "sqlite3-ms")
	b.ReportMetric(medianMillis(ours)/medianMillis(shells), "ratio")
}

// BenchmarkTenTimesTheGames runs each long operation on 20,000 and on 200,000 games.
func BenchmarkTenTimesTheGames(b *testing.B) {
	tmge := releaseBuild(b)
	homes := map[int]*home{20_000: newHome(b), 200_000: newHome(b)}
	for games, h := range homes {
		timeOf(b, h.inShell(fmt.Sprintf("%s simulate --db tmge.db --players 20 --seed 1 --games %d && %[1]s db export >export.jsonl", tmge, games)))
	}
	for _, operation := range []string{"check", "export", "import export.jsonl --db new.db", "backup new.db"} {
		b.Run(strings.Fields(operation)[0], func(b *testing.B) {
			run := func(h *home) cost {
				os.Remove(filepath.Join(h.dir, "new.db"))
				return h.costOf(b, tmge, strings.Fields("db "+operation)...)
			}
			var small, large cost
			for b.Loop() {
				// A short run is noisy, so it is the median of three around the long one.
				smalls := []cost{run(homes[20_000]), run(homes[20_000])}
				large = run(homes[200_000])
				smalls = append(smalls, run(homes[20_000]))
				slices.SortFunc(smalls, func(a, b cost) int { return int(a.elapsed - b.elapsed) })
				small = smalls[1]
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(large.elapsed.Seconds(), "large-s")
			b.ReportMetric(large.megabytes, "large-MB")
			b.ReportMetric(float64(large.elapsed)/float64(small.elapsed), "time-ratio")
			b.ReportMetric(large.megabytes/small.megabytes, "memory-ratio")
		})
	}
}

// medianCosts runs some commands in turn, three times each.
func (h *home) medianCosts(b *testing.B, commands ...[]string) (medians []cost) {
	costs := make([][]cost, len(commands))
	for range 3 {
		for i, command := range commands {
			costs[i] = append(costs[i], h.costOf(b, command[0], command[1:]...))
		}
	}
	for _, three := range costs {
		slices.SortFunc(three, func(a, b cost) int { return int(a.elapsed - b.elapsed) })
		medians = append(medians, three[1])
	}
	return medians
}

// compare reports our command's time and memory against another's, on a ledger that simulator has made.
func compare(b *testing.B, simulator string, prepare func(*home), ours, theirs []string) {
	for _, games := range []string{"20000", "200000"} {
		b.Run(games, func(b *testing.B) {
			h := newHome(b)
			timeOf(b, h.command(simulator, "simulate", "--db", "tmge.db", "--players", "20", "--seed", "1", "--games", games))
			prepare(h)
			var costs []cost
			for b.Loop() {
				costs = h.medianCosts(b, ours, theirs)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(costs[0].elapsed.Seconds(), "s")
			b.ReportMetric(costs[0].megabytes, "MB")
			b.ReportMetric(float64(costs[0].elapsed)/float64(costs[1].elapsed), "time-ratio")
			b.ReportMetric(costs[0].megabytes/costs[1].megabytes, "memory-ratio")
		})
	}
}

// BenchmarkExportAgainstDump compares `db export` with the sqlite3 shell's .dump of the same ledger.
func BenchmarkExportAgainstDump(b *testing.B) {
	needs(b, "sqlite3")
	tmge := releaseBuild(b)
	compare(b, tmge, func(*home) {}, []string{tmge, "db", "export"}, []string{"sqlite3", "tmge.db", ".dump"})
}

// BenchmarkCheckAgainstEarlierRelease compares `db check` with that of the program at TMGE_EARLIER, on the same games.
func BenchmarkCheckAgainstEarlierRelease(b *testing.B) {
	earlier := os.Getenv("TMGE_EARLIER")
	if earlier == "" {
		b.Skip("set TMGE_EARLIER to the absolute path of an earlier release's program")
	}
	tmge := releaseBuild(b)
	upgrade := func(h *home) {
		h.ok(h.command(earlier, "db", "backup", "earlier.db").Run())
		h.ok(h.command(tmge, "players", "list").Run())
	}
	compare(b, earlier, upgrade, []string{tmge, "db", "check"}, []string{earlier, "db", "check", "--db", "earlier.db"})
}
