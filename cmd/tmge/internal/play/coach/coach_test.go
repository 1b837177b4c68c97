package coach

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/play"
	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/players"
	"tmge/repo"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func day(n int) time.Time { return time.Date(2026, 3, n, 12, 0, 0, 0, time.UTC) }

// calendar is a clock that a test sets.
type calendar struct{ now time.Time }

func (c *calendar) Now() time.Time                       { return c.now }
func (c *calendar) After(time.Duration) <-chan time.Time { return nil }

func newCoach(t testing.TB) (*Coach, *repo.Ledger) {
	dir := t.TempDir()
	ledger, err := repo.Open(t.Context(), filepath.Join(dir, "tmge.db"))
	ok(t, err)
	var c *Coach
	hall := play.Open(play.Config{Ledger: ledger, Clock: &calendar{day(1)}, SpareFolder: dir, Finished: func(r repo.Record) { c.Finished(r) }})
	c = New(hall)
	t.Cleanup(func() {
		c.Close()
		hall.Close(io.Discard)
		ledger.Close()
	})
	return c, ledger
}

// careless is a game of Candy Crush in which the players make so many random swaps, and then one resigns.
func careless(t testing.TB, seed int64, swaps int, names ...string) repo.Record {
	game := candycrush.Game()
	setup := games.Setup{Rules: 1, Seed: seed, Seats: len(names)}
	contest, err := game.Start(setup)
	ok(t, err)
	state, random := contest.State().(*match3.State), setup.Stream(1000)
	for made := 0; state.Turn() != 0; made++ {
		move := bots.Swap(players.Easy, state.View(), &random)
		if made == swaps {
			move.Text = match3.MoveResign
		}
		_, err := contest.Apply(move)
		ok(t, err)
	}
	record := repo.Record{
		Sitting: fmt.Sprint("sitting", seed), Number: 1, Game: game.ID, Setup: setup, Players: names,
		Moves: contest.Moves(), Result: state.Result(), StartedAt: day(1), PlayedAt: day(1),
	}
	for range record.Result.Levels {
		record.LevelsEndedAt = append(record.LevelsEndedAt, day(1))
	}
	return record
}

func store(t testing.TB, ledger *repo.Ledger, record repo.Record) repo.Record {
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) (err error) {
		record.ID, err = w.Save(record)
		return err
	}))
	return record
}

func atKeyboard(t testing.TB, c *Coach) Tutor { return c.For(c.hall.Keyboard(t.Context())) }

func waiting(t testing.TB, c *Coach) int {
	ids, err := c.unreviewed(t.Context(), 0)
	ok(t, err)
	return len(ids)
}

func wantSound(t testing.TB, ledger *repo.Ledger) {
	t.Helper()
	ok(t, ledger.View(t.Context(), func(r *repo.Reader) error {
		faults, err := r.CheckDerived()
		if len(faults) > 0 {
			t.Error(faults)
		}
		return err
	}))
}

// searched returns a game's review, and whether it had to be made.
func searched(t testing.TB, c *Coach, record repo.Record) (report bots.Report, made bool) {
	t.Helper()
	report, err := c.review(t.Context(), record, func(int, int) { made = true })
	ok(t, err)
	return report, made
}

func TestAReviewIsMadeOnceAndGoesWithItsMoves(t *testing.T) {
	c, ledger := newCoach(t)
	record := store(t, ledger, careless(t, 1, 6, "Ann", "Ben"))
	first, made := searched(t, c, record)
	again, madeAgain := searched(t, c, record)
	if !made || madeAgain || !reflect.DeepEqual(first, again) || len(first.Swaps) != 6 {
		t.Errorf("made: %v, then %v; the stored review is\n%+v, want\n%+v", made, madeAgain, again, first)
	}
	wantSound(t, ledger)

	longer := careless(t, 1, 7, "Ann", "Ben")
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		_, err := w.Merge(longer)
		return err
	}))
	if waiting(t, c) != 1 {
		t.Error("the review outlived its game's moves")
	}
	if err := c.store(record, first.Swaps); !errors.Is(err, repo.ErrConflict) {
		t.Errorf("keeping the review of moves that were replaced gives %v", err)
	}
	wantSound(t, ledger)
}

func TestAnotherSearchesReviewIsMadeAgain(t *testing.T) {
	c, ledger := newCoach(t)
	record := store(t, ledger, careless(t, 1, 2, "Ann"))
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) error {
		return w.SaveReview(record, "an earlier search", []repo.SwapReview{{Seat: 1, Level: 1, Number: 1, Loss: 99}})
	}))
	if backlog, err := atKeyboard(t, c).CatchUp(t.Context(), nil); err != nil || backlog.Reviewed != 1 {
		t.Errorf("got %+v, %v", backlog, err)
	}
	if report, made := searched(t, c, record); made || len(report.Swaps) != 2 {
		t.Errorf("made again: %v, with %d swaps", made, len(report.Swaps))
	}
	wantSound(t, ledger)
}

func TestCatchingUpGoesOnAfterAnInterruptionAndPastADamagedGame(t *testing.T) {
	c, ledger := newCoach(t)
	damaged := careless(t, 9, 2, "Ann")
	damaged.Moves[0].Text = "9 9 up"
	store(t, ledger, careless(t, 1, 2, "Ann"))
	store(t, ledger, damaged)
	store(t, ledger, careless(t, 2, 2, "Ann"))
	store(t, ledger, careless(t, 3, 2, "Ann"))

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	backlog, err := atKeyboard(t, c).CatchUp(ctx, func(done, total int) {
		if 4*done > total {
			interrupt()
		}
	})
	if !errors.Is(err, context.Canceled) || backlog.Reviewed != 1 || waiting(t, c) != 3 {
		t.Errorf("interrupted in the second game, got %+v, %v", backlog, err)
	}
	backlog, err = atKeyboard(t, c).CatchUp(t.Context(), nil)
	if err != nil || backlog.Reviewed != 2 || len(backlog.Skipped) != 1 || !strings.Contains(backlog.Skipped[0].Error(), "game 2 ") {
		t.Errorf("got %+v, %v", backlog, err)
	}
}

func TestTooManyReviewsAreRefusedButStoredOnesOpen(t *testing.T) {
	c, ledger := newCoach(t)
	kept, fresh := store(t, ledger, careless(t, 1, 1, "Ann")), store(t, ledger, careless(t, 2, 1, "Ann"))
	searched(t, c, kept)
	var leave func()
	for range maxWaiting {
		var err error
		leave, err = c.reserveSearch()
		ok(t, err)
	}
	searched(t, c, kept)
	if _, err := c.review(t.Context(), fresh, nil); err == nil || !strings.Contains(err.Error(), "try again") {
		t.Errorf("one review too many gives %v", err)
	}
	leave()
	searched(t, c, fresh)
}

func TestTheBackgroundHoldsUpNeitherAGameNorAnExit(t *testing.T) {
	c, ledger := newCoach(t)
	record := store(t, ledger, careless(t, 1, -1, "Ann", "Ben"))
	// With the writer held, the background cannot get past the first game, however fast it is.
	held, release := make(chan struct{}), make(chan struct{})
	go c.hall.Change(func(*repo.Writer) error {
		close(held)
		<-release
		return nil
	})
	<-held
	for range 2 * maxQueued {
		c.Finished(record)
	}
	c.stop()
	close(release)
	c.Close()
	if len(c.queue) == 0 {
		t.Error("the exit waited for the games in the queue")
	}
	wantSound(t, ledger)
}

// BenchmarkStoredReview has the target made/opened >= 20. Both load the game from the ledger.
func BenchmarkStoredReview(b *testing.B) {
	c, ledger := newCoach(b)
	timed := func(id int64) time.Duration {
		start := time.Now()
		record, err := c.load(b.Context(), id)
		ok(b, err)
		searched(b, c, record)
		return time.Since(start)
	}
	var made, opened time.Duration
	var count int64
	for b.Loop() {
		count++
		id := store(b, ledger, careless(b, count, -1, "Ann", "Ben")).ID
		made += timed(id)
		opened += timed(id)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*made.Seconds()/float64(count), "made-ms")
	b.ReportMetric(1000*opened.Seconds()/float64(count), "opened-ms")
	b.ReportMetric(float64(made)/float64(opened), "made/opened")
}

func TestTheBackgroundOutlivesAPanic(t *testing.T) {
	c, ledger := newCoach(t)
	record := store(t, ledger, careless(t, 1, 1, "Ann"))
	c.reviewer = nil // so every search panics
	c.Finished(record)
	c.Finished(record)
	for len(c.queue) > 0 { // the worker takes the second only if it survives the first
		runtime.Gosched()
	}
	if waiting(t, c) != 1 {
		t.Error("the game counts as reviewed")
	}
}
