package play

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

// handClock moves only when a test says so, and then fires the timers that are due.
type handClock struct {
	mu     sync.Mutex
	now    time.Time
	timers map[chan time.Time]time.Time
}

func (c *handClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *handClock) After(d time.Duration) <-chan time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	fired := make(chan time.Time, 1)
	c.timers[fired] = c.now.Add(d)
	return fired
}

func (c *handClock) pass(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
	for fired, due := range c.timers {
		if !due.After(c.now) {
			fired <- due
			delete(c.timers, fired)
		}
	}
}

// household is a ledger and a clock that several halls can share, as processes would.
type household struct {
	testing.TB
	*handClock
	dir string
}

func newHousehold(t testing.TB) *household {
	clock := &handClock{now: time.Date(2026, 3, 1, 23, 30, 0, 0, time.FixedZone("", -5*3600)), timers: map[chan time.Time]time.Time{}}
	return &household{t, clock, t.TempDir()}
}

func (h *household) ok(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// start returns a hall, and what ends it as its process would.
func (h *household) start() (hall *Hall, stop func()) {
	ledger, err := repo.Open(h.Context(), filepath.Join(h.dir, "tmge.db"))
	h.ok(err)
	hall = Open(Config{Ledger: ledger, Clock: h.handClock, SpareFolder: filepath.Join(h.dir, "spare")})
	stop = sync.OnceFunc(func() { h.ok(errors.Join(hall.Close(io.Discard), ledger.Close())) })
	h.Cleanup(stop)
	return hall, stop
}

func (h *household) hall() *Hall {
	hall, _ := h.start()
	return hall
}

func (h *household) keyboard() *Session { return h.hall().Keyboard(h.Context()) }

func (h *household) person(hall *Hall, name string) Person {
	h.Helper()
	keyboard := hall.Keyboard(h.Context())
	defer keyboard.Close()
	person, err := keyboard.LookupOrAdd(name)
	h.ok(err)
	return person
}

// connect returns a member's session, and what drops its link.
func (h *household) connect(hall *Hall, name string) (session *Session, drop func()) {
	ctx, cancel := context.WithCancel(h.Context())
	session = hall.SignIn(ctx, repo.ClubKey{Player: h.person(hall, name)})
	return session, func() {
		cancel()
		session.Close()
	}
}

// options completes options with a game and its people, who are Ann alone unless named.
func (h *household) options(hall *Hall, game string, options Options, names ...string) Options {
	h.Helper()
	var err error
	options.Kind, err = kinds.Find(game)
	h.ok(err)
	if len(names) == 0 {
		names = []string{"Ann"}
	}
	for _, name := range names {
		options.People = append(options.People, h.person(hall, name))
	}
	return options
}

func (h *household) sitAt(session *Session, game string, options Options, names ...string) *Seat {
	h.Helper()
	seat, err := session.Sit(h.options(session.hall, game, options, names...))
	h.ok(err)
	return seat
}

// sit sits down in a process of its own.
func (h *household) sit(game string, options Options, names ...string) *Seat {
	h.Helper()
	return h.sitAt(h.keyboard(), game, options, names...)
}

// play makes moves, and returns the last step that followed from them.
func (h *household) play(seat *Seat, texts ...string) (last Step) {
	h.Helper()
	for _, text := range texts {
		h.ok(seat.Play(text))
		for step, ok := seat.Next(); ok; step, ok = seat.Next() {
			last = step
		}
	}
	return last
}

func (h *household) again(seat *Seat) *Seat {
	h.Helper()
	seat, err := seat.Again()
	h.ok(err)
	return seat
}

func boardOf(seat *Seat) match3.View { return seat.Snapshot().Own().View.(kinds.Board).View }

func bestSwap(seat *Seat) string {
	return boardOf(seat).Rank(new(games.Stream), match3.Budget{})[0].Swap.String()
}

// playLevels swaps until the seat has ended so many levels.
func (h *household) playLevels(seat *Seat, levels int) {
	h.Helper()
	for game := seat.Snapshot(); levelsEnded(game.Record.Result, game.Seat) < levels; game = seat.Snapshot() {
		h.play(seat, bestSwap(seat))
	}
}

func (h *household) stored(hall *Hall, id int64) (record repo.Record) {
	h.Helper()
	h.ok(hall.view(func(f facts) (err error) {
		record, err = f.Game(id)
		return err
	}))
	return record
}

func (h *household) change(hall *Hall, change func(*repo.Writer) error) {
	h.Helper()
	h.ok(hall.Ledger().Update(h.Context(), change))
}

// await waits for what a table does on a goroutine of its own. The limit only ends a test that hangs.
func (h *household) await(seat *Seat, done func(Snapshot) bool) Snapshot {
	h.Helper()
	for limit := time.After(time.Minute); ; {
		seat.table.hall.Recheck()
		if game := seat.Snapshot(); done(game) {
			return game
		}
		select {
		case <-seat.session.Changed():
		case <-limit:
			h.Fatalf("still waiting, at %+v", seat.Snapshot())
		}
	}
}

func (h *household) wantTimeLeft(seat *Seat, want time.Duration) {
	h.Helper()
	if got := seat.Snapshot().Own().TimeLeft; got != want {
		h.Fatalf("%v left, want %v", got, want)
	}
}

func texts(notes []Note) (all []string) {
	for _, note := range notes {
		all = append(all, note.Text)
	}
	return slices.Clip(all)
}
