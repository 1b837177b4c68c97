// Package soak has the simulated club: a seeded test that drives many clients against a real ledger,
// mixes their play with every correction and mishap, and compares the outcome with what they were shown.
//
// A new feature joins it by a line in [actions], and by a check if it promises something.
package soak

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/repo"
)

var (
	steps          = flag.Int("steps", 1000, "how many steps each seed takes")
	seeds          = flag.Int("seeds", 2, "how many seeds are run")
	favourite      = flag.String("game", "", "the game that members mostly start, as a daily challenge if it has one")
	stepsInFailure = flag.Int("last", 150, "how many steps a failure prints")
	firstSeed      = flag.Uint64("seed", 1, "the first of them")
)

const (
	members     = 4
	screensEach = 3
)

func TestTheSimulatedClub(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+uint64(*seeds); seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { // one at a time, since goroutines and descriptors are counted
			before := resourcesInUse()
			w := newWorld(t, seed)
			for range *steps {
				w.step()
			}
			w.finish()
			w.checkNothingIsLeft(before)
			t.Log(w.done)
		})
	}
}

// action is one sort of step. It says false if it could not be taken just now.
type action struct {
	name   string
	weight int
	take   func(*world) bool
}

func actions() []action {
	return slices.Concat(playerActions(), organiserActions(), notificationActions(), []action{
		{"look", 60, (*world).look},
		{"time passes", 25, (*world).passTime},
		{"clock jumps", 2, (*world).jumpClock},
		{"lock", 2, (*world).lock},
		{"unlock", 12, (*world).unlock},
		{"restart", 2, (*world).restart},
	})
}

// world is a server, its members' screens, and an organiser with a shell beside the ledger.
type world struct {
	*testing.T
	random  *rand.Rand
	clock   *clock
	folder  string
	actions []action
	log     []string
	done    map[string]int

	server    *app.Process
	organiser *app.Client
	// shell is the organiser's process.
	shell    *app.Process
	screens  []*screen
	receiver *receiver
	// release ends the lock that another program holds, if there is one.
	release func()
	// named counts the names that were given out, and exported is an earlier export.
	named    int
	exported []byte
	witness
}

func newWorld(t *testing.T, seed uint64) *world {
	unpredictable, drawn := kinds.RandomSeed, new(atomic.Uint64)
	kinds.RandomSeed = func() int64 { return rand.New(rand.NewPCG(seed, drawn.Add(1))).Int64N(1 << 53) } // the boards follow the seed too
	t.Cleanup(func() { kinds.RandomSeed = unpredictable })
	w := &world{
		T: t, random: rand.New(rand.NewPCG(seed, 0)), folder: t.TempDir(), actions: actions(), done: map[string]int{}, witness: newWitness(),
		clock: &clock{now: time.Date(2026, 3, 27, 12, 0, 0, 0, time.UTC)},
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("run it again with -seed %d -seeds 1 -steps %d; its last steps were:\n%s",
				seed, *steps, strings.Join(w.log[max(0, len(w.log)-*stepsInFailure):], "\n"))
		}
	})
	w.receiver = newReceiver()
	t.Cleanup(w.stopAll)
	w.shell = w.openProcess()
	w.organiser = w.shell.Keyboard(t.Context())
	for range members {
		w.admitMember()
	}
	w.startServer()
	return w
}

func (w *world) step() {
	for {
		total := 0
		for _, a := range w.actions {
			total += a.weight
		}
		i, drawn := 0, w.random.IntN(total)
		for ; drawn >= w.actions[i].weight; i++ {
			drawn -= w.actions[i].weight
		}
		w.log = append(w.log, fmt.Sprintf("%d %s %s:", len(w.log), w.clock.Now().Format("Jan 2 15:04:05"), w.actions[i].name))
		w.clock.pass(time.Duration(1+w.random.IntN(300)) * time.Millisecond)
		if w.actions[i].take(w) {
			w.done[w.actions[i].name]++
			break
		}
		w.log = w.log[:len(w.log)-1]
	}
	for _, s := range slices.Clone(w.screens) {
		w.draw(s)
	}
	w.checkRulingsStand()
}

// notef adds to the line of the present step.
func (w *world) notef(format string, args ...any) {
	if len(w.log) > 0 {
		w.log[len(w.log)-1] += " " + fmt.Sprintf(format, args...)
	}
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// tried notes the outcome of something that may be refused, and says whether it was done. A refusal caused by a panic fails the test.
func (w *world) tried(err error) bool {
	w.Helper()
	if err != nil {
		w.notef("refused (%v)", err)
		if strings.Contains(err.Error(), "fault in tmge") {
			w.Fatal(err)
		}
	}
	return err == nil
}

func (w *world) oneIn(n int) bool { return w.random.IntN(n) == 0 }

func pick[Element any](w *world, all []Element) (element Element, ok bool) {
	if len(all) == 0 {
		return element, false
	}
	return all[w.random.IntN(len(all))], true
}

func oneOf[Element any](w *world, all ...Element) Element { return all[w.random.IntN(len(all))] }

// view reads the ledger as another program would.
func (w *world) view(read func(*repo.Reader) error) {
	w.Helper()
	w.ok(w.shell.Ledger().View(w.Context(), read))
}

func (w *world) openProcess() *app.Process {
	ledger, err := repo.Open(w.Context(), filepath.Join(w.folder, "tmge.db"))
	w.ok(err)
	return app.Open(app.Config{Ledger: ledger, Clock: w.clock, SpareFolder: w.folder, Manual: true})
}

// faultLog fails the test for any panic that the server has caught.
type faultLog struct{ *testing.T }

func (l faultLog) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "msg=fault") {
		l.Error(string(line))
	}
	return len(line), nil
}

func (w *world) startServer() {
	w.server = w.openProcess()
	ctx, cancel := context.WithTimeout(w.Context(), time.Hour)
	defer cancel()
	if w.locked() {
		cancel() // otherwise OpenClub would wait for the lock to run a due deadline
	}
	w.checkPostsOf(func() { w.server.OpenClub(ctx, slog.New(slog.NewTextHandler(faultLog{w.T}, nil))) })
}

func (w *world) stop(process **app.Process) {
	if p := *process; p != nil {
		*process = nil
		w.ok(errors.Join(p.Close(io.Discard), p.Ledger().Close()))
	}
}

func (w *world) dropAll() {
	for len(w.screens) > 0 {
		w.hangUp(w.screens[0], true)
	}
}

func (w *world) stopAll() {
	if w.locked() {
		w.release()
	}
	w.dropAll()
	w.stop(&w.server)
	w.stop(&w.shell)
	w.receiver.Close()
}

func (w *world) restart() bool {
	w.dropAll()
	w.stop(&w.server)
	if w.locked() || w.wasLocked {
		clear(w.odds) // declined odds are the one thing that no rescue file holds
		w.oddsUnknown = true
	}
	w.startServer()
	return true
}

func (w *world) locked() bool { return w.release != nil }

func (w *world) lock() bool {
	if w.locked() {
		return false
	}
	held, released, ended := make(chan struct{}), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		w.shell.Ledger().Update(context.Background(), func(*repo.Writer) error {
			close(held)
			<-released
			return nil
		})
	}()
	<-held
	w.wasLocked = true
	w.release = sync.OnceFunc(func() {
		close(released)
		<-ended
	})
	return true
}

func (w *world) unlock() bool {
	if !w.locked() {
		return false
	}
	w.release()
	w.release = nil
	w.eventually("the waiting saves reach the ledger", func() bool {
		w.server.Hall.Change(func(*repo.Writer) error { return nil }) // an empty change, which retries the waiting saves
		return w.server.Hall.SaveFailure() == "" && !w.server.RescuePending()
	})
	return true
}

// eventually waits for what a process does on goroutines of its own. The limit only ends a test that hangs.
func (w *world) eventually(what string, holds func() bool) {
	w.Helper()
	for limit := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			if w.server != nil {
				w.Log(w.server.Hall.SaveFailure(), w.server.Notes())
			}
			w.Fatalf("it never happens that %s", what)
		}
	}
}

func (w *world) look() bool {
	if w.locked() {
		return false
	}
	w.checkPostsOf(func() { w.server.Poll(w.Context()) })
	w.checkNews()
	return true
}

func (w *world) passTime() bool {
	w.clock.pass(oneOf(w, time.Second, 3*time.Second, 5*time.Second, 20*time.Second, 2*time.Minute))
	return true
}

func (w *world) jumpClock() bool {
	span := oneOf(w, -10*time.Minute, -3*time.Hour, time.Hour, 26*time.Hour, 8*24*time.Hour)
	w.notef("by %v", span)
	w.clock.pass(span)
	return true
}

// finish lets everyone leave, and compares the ledger with all that they were shown.
func (w *world) finish() {
	w.log = append(w.log, "the end:")
	w.unlock()
	w.dropAll()
	w.eventually("every table is given up", func() bool {
		w.clock.pass(11 * time.Minute)
		return w.server.Hall.Idle()
	})
	w.stop(&w.server)
	w.checkShownIsStored()
	w.checkLedgerIsSound()
	w.stopAll()
}

type resources struct{ goroutines, descriptors int }

func resourcesInUse() resources {
	open, _ := os.ReadDir("/proc/self/fd") // elsewhere than on Linux, none are counted
	return resources{runtime.NumGoroutine(), len(open)}
}

func (w *world) checkNothingIsLeft(before resources) {
	w.eventually(fmt.Sprintf("goroutines and descriptors are back at %+v", before), func() bool {
		now := resourcesInUse()
		const pollerDescriptors = 2 // which the runtime opens once
		return now.goroutines <= before.goroutines && now.descriptors <= before.descriptors+pollerDescriptors
	})
	for _, pattern := range []string{"*.game-*", "*.rescue-*"} {
		if left, _ := filepath.Glob(filepath.Join(w.folder, pattern)); len(left) > 0 {
			w.Errorf("these files are left: %q", left)
		}
	}
}

// clock moves only when a step says so, and then fires the timers that are due.
type clock struct {
	mu     sync.Mutex
	now    time.Time
	timers []timer
}

type timer struct {
	left  time.Duration
	fired chan time.Time
}

func (c *clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *clock) After(d time.Duration) <-chan time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timers = append(c.timers, timer{d, make(chan time.Time, 1)})
	return c.timers[len(c.timers)-1].fired
}

// pass moves the clock. As with real timers, setting it back delays none.
func (c *clock) pass(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
	running := c.timers[:0]
	for _, t := range c.timers {
		if t.left -= max(d, 0); t.left > 0 {
			running = append(running, t)
		} else {
			t.fired <- c.now
		}
	}
	c.timers = running
}
