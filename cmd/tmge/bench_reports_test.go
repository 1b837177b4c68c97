//go:build unix

package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tmge/migrations"
)

const thousand, hundredThousand, million = 1000, 100_000, 1_000_000

// reportBench times whole processes of the built program on simulated ledgers.
type reportBench struct {
	*home
	program string
}

func newReportBench(b *testing.B) reportBench {
	needs(b, "sqlite3")
	return reportBench{newHome(b), releaseBuild(b)}
}

// simulated returns a ledger of 200 players and a year of games. It is kept in the user's
// cache folder for as long as the schema stays the same, since a million games take minutes.
func (r reportBench) simulated(b *testing.B, games int) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		b.Fatal(err)
	}
	schema := sha256.New()
	names, _ := fs.Glob(migrations.Files(), "*.sql")
	for _, name := range names {
		text, _ := fs.ReadFile(migrations.Files(), name)
		schema.Write(text)
	}
	path := filepath.Join(cache, "tmge-bench", fmt.Sprintf("%d-%x.db", games, schema.Sum(nil)[:4]))
	if _, err := os.Stat(path); err != nil {
		partial := path + ".part"
		for _, suffix := range []string{"", "-wal", "-shm"} {
			os.Remove(partial + suffix)
		}
		simulate := r.tmgeOn(partial, fmt.Sprintf("simulate --games %d --players 200 --days 365 --seed 1 --quest", games))
		simulate.args = append([]string{"env", "GOGC=800"}, simulate.args...) // trades memory for time
		r.run(b, simulate)
		if err := os.Rename(partial, path); err != nil {
			b.Fatal(err)
		}
	}
	return path
}

// process is a command line and its input.
type process struct {
	args  []string
	input string
}

// tmgeOn splits its words at spaces; an underscore stands for a space within one.
func (r reportBench) tmgeOn(ledger, words string) process {
	args := []string{r.program, "--db", ledger}
	for word := range strings.FieldsSeq(words) {
		args = append(args, strings.ReplaceAll(word, "_", " "))
	}
	return process{args: args}
}

func (r reportBench) run(b *testing.B, p process) time.Duration {
	cmd := r.command(p.args[0], p.args[1:]...)
	cmd.Stdin = strings.NewReader(p.input)
	return timeOf(b, cmd)
}

// race runs the processes in turn, so that a busy machine slows them alike, and returns their median
// milliseconds.
func (r reportBench) race(b *testing.B, processes ...process) (medians []float64) {
	const fewestRuns = 3
	times := make([][]time.Duration, len(processes))
	lap := func() {
		for i, p := range processes {
			times[i] = append(times[i], r.run(b, p))
		}
	}
	for b.Loop() {
		lap()
	}
	for len(times[0]) < fewestRuns {
		lap()
	}
	for _, series := range times {
		medians = append(medians, medianMillis(series))
	}
	b.ReportMetric(0, "ns/op")
	return medians
}

func (r reportBench) raceSizes(b *testing.B, on func(games int) process) {
	times := r.race(b, on(thousand), on(hundredThousand), on(million))
	b.ReportMetric(times[0], "ms@1k")
	b.ReportMetric(times[1], "ms@100k")
	b.ReportMetric(times[2], "ms@1M")
	b.ReportMetric(times[2]/times[0], "1M/1k")
}

// BenchmarkReportGrowth has the targets 1M/1k <= 2, and <= 10 for a player and the daily
// challenge. Otter is among the most active people, Magpie a frequent opponent and Keen Wren a rare one.
func BenchmarkReportGrowth(b *testing.B) {
	r := newReportBench(b)
	for _, report := range []string{
		"history", "history --player Otter", "achievements", "achievements Otter", "summary", "leaderboard", "levels",
		"versus Otter Magpie", "versus Otter Keen_Wren", "player Otter", "player Computer",
	} {
		b.Run(report, func(b *testing.B) {
			r.raceSizes(b, func(games int) process { return r.tmgeOn(r.simulated(b, games), "report "+report) })
		})
	}
	for _, report := range []struct {
		words string
		days  int
	}{{"daily --date", 1}, {"season --since", 30}} {
		b.Run(report.words, func(b *testing.B) {
			r.raceSizes(b, func(games int) process {
				ledger := r.simulated(b, games)
				return r.tmgeOn(ledger, "report "+report.words+" "+r.daysBeforeEnd(ledger, report.days))
			})
		})
	}
}

// daysBeforeEnd returns a date that is counted back from a cached ledger's last game, however old that is.
func (r reportBench) daysBeforeEnd(ledger string, days int) string {
	query := fmt.Sprintf(`SELECT date(max(finished_at) / 1000, 'unixepoch', '-%d days') FROM games`, days)
	return strings.TrimSpace(r.succeeded(r.finish(r.command("sqlite3", ledger, query), "")))
}

// BenchmarkLeaderboardBesideShell has the targets shell/tmge >= 50 for all time, and >= 1 for 30 days.
func BenchmarkLeaderboardBesideShell(b *testing.B) {
	r := newReportBench(b)
	ledger := r.simulated(b, million)
	month := r.daysBeforeEnd(ledger, 30)
	for _, period := range []struct{ name, flag, where string }{
		{"all time", "", ""},
		{"30 days", "--since " + month, "WHERE finished_at >= '" + month + "'"},
	} {
		b.Run(period.name, func(b *testing.B) {
			times := r.race(b, r.tmgeOn(ledger, "report leaderboard "+period.flag), process{args: []string{"sqlite3", ledger,
				`SELECT game, player, count(*), sum(outcome = 'win'), sum(outcome = 'loss'), sum(outcome = 'tie'), max(score)
				FROM results ` + period.where + ` GROUP BY game, player`}})
			b.ReportMetric(times[0], "ms-tmge")
			b.ReportMetric(times[1], "ms-shell")
			b.ReportMetric(times[1]/times[0], "shell/tmge")
		})
	}
}

// BenchmarkRecordingGrowth plays one rated round, and the first move of a daily challenge, with the target 1M/1k <= 1.5.
func BenchmarkRecordingGrowth(b *testing.B) {
	r := newReportBench(b)
	for _, game := range []struct{ words, input string }{{"prs", "n\nrock\nn\n"}, {"candy --daily", "hint\nquit\n"}} {
		b.Run(game.words, func(b *testing.B) {
			r.raceSizes(b, func(games int) process {
				p := r.tmgeOn(syncedCopy(b, r.simulated(b, games)), "play "+game.words+" --player Otter")
				p.input = game.input
				return p
			})
		})
	}
}

// BenchmarkRecordingBeforeFutureGames plays one rated round in a ledger whose second half is dated ten
// years ahead, and in one where it is not.
func BenchmarkRecordingBeforeFutureGames(b *testing.B) {
	r := newReportBench(b)
	sound, misdated := syncedCopy(b, r.simulated(b, hundredThousand)), syncedCopy(b, r.simulated(b, hundredThousand))
	r.run(b, process{args: []string{"sqlite3", misdated,
		`UPDATE games SET (played_at, finished_at) = (played_at + 315e9, finished_at + 315e9) WHERE id > 50000`}})
	r.run(b, r.tmgeOn(misdated, "db check --repair"))
	round := func(ledger string) process {
		return process{r.tmgeOn(ledger, "play prs --player Otter").args, "n\nrock\nn\n"}
	}
	times := r.race(b, round(sound), round(misdated))
	b.ReportMetric(times[1], "ms")
	b.ReportMetric(times[1]/times[0], "misdated/sound")
}

func syncedCopy(b *testing.B, path string) string {
	from, err := os.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer from.Close()
	to, err := os.Create(filepath.Join(b.TempDir(), "copy.db"))
	if err != nil {
		b.Fatal(err)
	}
	defer to.Close()
	if _, err = io.Copy(to, from); err == nil {
		err = to.Sync()
	}
	if err != nil {
		b.Fatal(err)
	}
	return to.Name()
}

// BenchmarkReportMemory runs the longest reports on a million games, with the target MB-peak <= 100.
func BenchmarkReportMemory(b *testing.B) {
	r := newReportBench(b)
	for _, report := range []string{
		"history --limit 0", "history --limit 0 --format csv", "history --limit 0 --format json", "stats --limit 0",
		"leaderboard --since 2000-01-01", "levels --since 2000-01-01", "daily --since 2000-01-01",
		"versus Otter Computer --limit 0", "player Computer", "html",
	} {
		b.Run(report, func(b *testing.B) {
			p := r.tmgeOn(r.simulated(b, million), "report "+report)
			var took cost
			for b.Loop() {
				took = r.costOf(b, p.args[0], p.args[1:]...)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took.elapsed.Seconds(), "s")
			b.ReportMetric(took.megabytes, "MB-peak")
		})
	}
}
