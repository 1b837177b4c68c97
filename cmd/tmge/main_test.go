package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/play"
	"tmge/games/melee"
)

var (
	update = flag.Bool("update", false, "rewrite the expected output of scripts and goldens")
	seed   = flag.Int("seed", 0, "deal other games")
)

// TestMain puts the test binary on PATH as tmge: the real program, but for its clock and its seeds.
func TestMain(m *testing.M) {
	testscript.Main(signalsReachChildren{m}, map[string]func(){"tmge": func() {
		if text := os.Getenv("TMGE_TEST_SEED"); text != "" {
			kinds.RandomSeed = seedsFrom(text)
		}
		if os.Getenv("TMGE_TEST_SOLVED") != "" {
			solveEveryPairing()
		}
		os.Exit(run(testClock()))
	}})
}

// solveEveryPairing fills the cache of Melee's solutions, as a server does in its first hours.
func solveEveryPairing() {
	for _, first := range tactics.AllArms() {
		for _, second := range tactics.AllArms() {
			tactics.Prepare(melee.View{Armed: true, Knights: [2]melee.Knight{first.Knight(), second.Knight()}})
		}
	}
}

// seedsFrom returns a source of seeds that follow from a text, so that no test passes or fails by a lucky board.
func seedsFrom(text string) func() int64 {
	var drawn atomic.Int64
	return func() int64 {
		hash := sha256.Sum256(fmt.Append(nil, text, drawn.Add(1)))
		return int64(binary.BigEndian.Uint64(hash[:]) >> 11)
	}
}

// signalsReachChildren runs the tests so that the programs which they start can be interrupted.
// Under nohup or in the background of a script, those would inherit a signal as ignored.
type signalsReachChildren struct{ *testing.M }

func (m signalsReachChildren) Run() int {
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if signal.Ignored(ending) {
			signal.Notify(make(chan os.Signal, 1), ending) // a caught signal is not inherited
		}
	}
	return m.M.Run()
}

// testClock is the real clock, unless TMGE_TEST_NOW holds a time in RFC 3339. That clock
// stands still but for TMGE_TEST_STEP at each reading, and its timers run at TMGE_TEST_SPEED
// times the real speed and move it on when they fire. TMGE_TEST_CLOCK names a [manualClock].
func testClock() play.Clock {
	if path := os.Getenv("TMGE_TEST_CLOCK"); path != "" {
		return manualClock(path)
	}
	start, err := time.Parse(time.RFC3339, os.Getenv("TMGE_TEST_NOW"))
	if err != nil {
		return play.SystemClock{}
	}
	clock := &steppedClock{now: start.Local(), speed: 1}
	clock.step, _ = time.ParseDuration(os.Getenv("TMGE_TEST_STEP"))
	fmt.Sscan(os.Getenv("TMGE_TEST_SPEED"), &clock.speed)
	return clock
}

// manualClock is a file that holds the time, which moves only when a test says so. No timer fires.
type manualClock string

func (c manualClock) Now() time.Time {
	text, _ := os.ReadFile(string(c))
	now, err := time.Parse(time.RFC3339Nano, string(text))
	if err != nil {
		panic(err)
	}
	return now.Local()
}

func (manualClock) After(time.Duration) <-chan time.Time { return nil }

// setClock puts a home on a manual clock, at a time after noon on 1 March 2026.
func (h *home) setClock(afterNoon time.Duration) {
	path, now := filepath.Join(h.dir, "clock"), time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC).Add(afterNoon)
	h.ok(os.WriteFile(path+".new", []byte(now.Format(time.RFC3339Nano)), 0o644))
	h.ok(os.Rename(path+".new", path))
	h.env = append(h.env, "TMGE_TEST_CLOCK="+path)
}

type steppedClock struct {
	mu          sync.Mutex
	now         time.Time
	step, speed time.Duration
}

func (c *steppedClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(c.step)
	return c.now
}

func (c *steppedClock) After(d time.Duration) <-chan time.Time {
	due, fired := c.Now().Add(d), make(chan time.Time, 1)
	time.AfterFunc(d/c.speed, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if due.After(c.now) {
			c.now = due
		}
		fired <- due
	})
	return fired
}

// isolated returns the settings that keep tmge inside dir, away from the user's own ledger.
func isolated(dir string) []string {
	return []string{
		"HOME=" + dir, "XDG_DATA_HOME=" + filepath.Join(dir, "data"), "XDG_STATE_HOME=" + filepath.Join(dir, "state"),
		"TMGE_DB=" + filepath.Join(dir, "tmge.db"), "TZ=UTC", "LANG=C.UTF-8", "LOGNAME=tester",
	}
}

// TestScripts runs testdata/script. Each has its own ledger, and a clock that stands at noon on 1 March 2026.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, isolated(env.WorkDir)...), "TMGE_TEST_NOW=2026-03-01T12:00:00Z")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"type": typeLines, "exits": exits},
	})
}

// typeLines is the script command `type LINE...`, which writes the file "typed" for `stdin typed`.
func typeLines(ts *testscript.TestScript, _ bool, lines []string) {
	ts.Check(os.WriteFile(ts.MkAbs("typed"), []byte(strings.Join(lines, "\n")+"\n"), 0o644))
}

// exits is the script command `exits STATUS PROGRAM ARG...`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		failed, ok := err.(*exec.ExitError)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = failed.ExitCode()
	}
	if fmt.Sprint(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// home is a scratch folder with its own ledger, in which Go tests run the real program.
type home struct {
	t   testing.TB
	dir string
	// env may be added to; a later setting wins.
	env []string
	// serverProgram is the program that serve starts.
	serverProgram string
	// started counts the programs, each of which gets its own seeds.
	started *atomic.Int64
}

func newHome(t testing.TB) *home {
	dir := t.TempDir()
	return &home{t, dir, append(isolated(dir), "PATH="+os.Getenv("PATH")), "tmge", new(atomic.Int64)}
}

func (h *home) ledger() string { return filepath.Join(h.dir, "tmge.db") }

func (h *home) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = h.dir
	cmd.Env = append(slices.Clone(h.env), fmt.Sprintf("TMGE_TEST_SEED=%d %s %s %d ", *seed, h.t.Name(), filepath.Base(h.dir), h.started.Add(1)))
	return cmd
}

// outcome is how a run ended.
type outcome struct {
	stdout, stderr string
	status         int
}

func (h *home) finish(cmd *exec.Cmd, input string) outcome {
	h.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		h.t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// try runs tmge to its end, whatever its status.
func (h *home) try(input string, args ...string) outcome {
	h.t.Helper()
	return h.finish(h.command("tmge", args...), input)
}

// tmge runs tmge, which must succeed, and returns its standard output.
func (h *home) tmge(input string, args ...string) string {
	h.t.Helper()
	return h.succeeded(h.try(input, args...))
}

// sql runs statements on the ledger in the sqlite3 shell, and returns its trimmed output.
func (h *home) sql(statements string) string {
	h.t.Helper()
	needs(h.t, "sqlite3")
	return strings.TrimSpace(h.succeeded(h.finish(h.command("sqlite3", "-bail", "-cmd", ".timeout 10000", h.ledger()), statements)))
}

func (h *home) succeeded(result outcome) string {
	h.t.Helper()
	if result.status != 0 {
		h.t.Fatalf("exit status %d\n%s%s", result.status, result.stdout, result.stderr)
	}
	return result.stdout
}

// needs skips a test on a machine without a program, except in CI, which installs them all.
func needs(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", program)
	}
}

func (h *home) wantRefusal(result outcome, status int, reasons ...string) {
	h.t.Helper()
	if result.status != status || result.stdout != "" {
		h.t.Fatalf("want status %d and no output, got %+v", status, result)
	}
	wantText(h.t, result.stderr, reasons...)
}
