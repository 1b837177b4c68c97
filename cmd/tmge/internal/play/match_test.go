package play

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/games"
	"tmge/games/match3"
	"tmge/games/prs"
	"tmge/players"
	"tmge/repo"
)

type handClock struct{ now time.Time }

func (c *handClock) Now() time.Time                       { return c.now }
func (c *handClock) After(time.Duration) <-chan time.Time { return nil }
func (c *handClock) pass(d time.Duration)                 { c.now = c.now.Add(d) }

// household is a ledger and a clock that several hosts can share.
type household struct {
	*testing.T
	handClock
	dir string
}

func newHousehold(t *testing.T) *household {
	return &household{t, handClock{time.Date(2026, 3, 1, 23, 30, 0, 0, time.FixedZone("", -5*3600))}, t.TempDir()}
}

func (h *household) ok(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *household) host() *Host {
	ledger, err := repo.Open(h.Context(), filepath.Join(h.dir, "tmge.db"))
	h.ok(err)
	keeper := NewKeeper(ledger, &h.handClock, filepath.Join(h.dir, "spare"))
	h.Cleanup(func() { h.ok(errors.Join(keeper.Close(io.Discard), ledger.Close())) })
	return NewHost(keeper)
}

func (h *household) sit(name string, options Options) *Sitting {
	h.Helper()
	var err error
	options.Game, err = Find(name)
	h.ok(err)
	if options.People == nil {
		options.People = []string{"Ann"}
	}
	sitting, err := h.host().Sit(options)
	h.ok(err)
	return sitting
}

func (h *household) play(match *Match, text string) games.Event {
	h.Helper()
	event, err := match.Play(text)
	h.ok(err)
	return event
}

func (h *household) wantTimeLeft(match *Match, want time.Duration) {
	h.Helper()
	if got := match.TimeLeft(); got != want {
		h.Fatalf("%v left, want %v", got, want)
	}
}

func TestTheClockRunsOnlyWhileStarted(t *testing.T) {
	h := newHousehold(t)
	match := h.sit("bejeweled", Options{}).Next()
	h.pass(time.Hour)
	match.StartClock()
	h.pass(2 * time.Second)
	if _, err := match.Play("0 0 up"); err == nil {
		t.Fatal("a swap off the board was accepted")
	}
	h.pass(time.Second)
	match.StopClock()
	h.pass(time.Hour)
	h.wantTimeLeft(match, 7*time.Second)

	match.StartClock()
	h.pass(7 * time.Second)
	late := h.play(match, match.State().Legal()[0]).(match3.Event)
	if late.Kind != match3.KindTimeout || late.Ended.Score != 0 || late.Ended.MillisUsed != 10_000 {
		t.Errorf("a swap at the last instant: %+v", late)
	}
	h.pass(time.Hour)
	h.wantTimeLeft(match, 30*time.Second)
}

func TestARelaxedClockRunsAtAThirdAndIsUnrated(t *testing.T) {
	h := newHousehold(t)
	match := h.sit("bejeweled", Options{Relaxed: true}).Next()
	match.StartClock()
	h.pass(6 * time.Second)
	h.wantTimeLeft(match, 8*time.Second)
	if match.RealTime(match.TimeLeft()) != 24*time.Second || match.Record().Rated() {
		t.Error("the game is not relaxed")
	}
}

func TestResumeGoesOnAtTheSameBoardAndClock(t *testing.T) {
	h := newHousehold(t)
	match := h.sit("bejeweled", Options{Relaxed: true, Lineup: Lineup{People: []string{"Ann", "Ben"}}}).Next()
	h.play(match, match.State().Legal()[0])
	match.StartClock()
	h.pass(9 * time.Second)
	board, timeLeft := match.View().Board, match.TimeLeft()

	other := h.host()
	if _, err := other.Resume(t.Context(), 1); err == nil || !strings.Contains(err.Error(), "another tmge") {
		t.Fatalf("resuming a game in play: %v", err)
	}
	match.Leave()
	h.pass(time.Hour)
	resumed, err := other.Resume(t.Context(), 1)
	h.ok(err)
	h.wantTimeLeft(resumed, timeLeft)
	if resumed.View().Board != board || !reflect.DeepEqual(resumed.Record(), match.Record()) {
		t.Errorf("\n got %+v\nwant %+v", resumed.Record(), match.Record())
	}
}

func TestAGameStaysWholeEvenWithoutItsClaim(t *testing.T) {
	h := newHousehold(t)
	first := h.sit("candy", Options{}).Next()
	h.play(first, match3.MoveHint)
	h.ok(os.Remove(filepath.Join(h.dir, "tmge.db.game-1.lock")))
	host := h.host()
	second, err := host.Resume(t.Context(), 1)
	h.ok(err)
	h.play(first, first.State().Legal()[0])
	if _, err := second.Play(match3.MoveResign); !errors.Is(err, repo.ErrConflict) || !second.Lost() {
		t.Fatalf("got %v, want a conflict", err)
	}
	stored, err := Load(t.Context(), host.Ledger(), 1)
	h.ok(err)
	if !reflect.DeepEqual(stored, first.Record()) {
		t.Errorf("the ledger has %+v", stored)
	}
}

func TestOnlyADailyGameIsKeptBeforeItsFirstMove(t *testing.T) {
	h := newHousehold(t)
	h.sit("candy", Options{}).Next().Leave()
	daily := h.sit("candy", Options{Daily: true}).Next()
	daily.Leave()
	if kept := h.host().Unfinished(); len(kept) != 1 || kept[0].Setup.Seed != 20260301 {
		t.Fatalf("kept %+v, want the challenge of the local date", kept)
	}
	again := h.sit("candy", Options{Daily: true, Lineup: Lineup{People: []string{"Ben"}}}).Next()
	rehearsal := h.sit("candy", Options{Seed: new(int64(20260301))}).Next()
	if board := daily.View().Board; again.View().Board != board || rehearsal.View().Board == board {
		t.Error("the daily board must be everyone's, and no seed's")
	}
}

func TestTheComputerPlaysAResumedGameAlike(t *testing.T) {
	h := newHousehold(t)
	playOut := func(interrupt bool) games.Result {
		match := h.sit("candy", Options{Seed: new(int64(5)), Lineup: Lineup{People: []string{"Ann"}, Bot: players.Medium}}).Next()
		for !match.Over() {
			if !match.ComputerToMove() {
				h.play(match, match.State().Legal()[0])
				continue
			}
			_, err := match.PlayComputer()
			h.ok(err)
			if interrupt && !match.Over() {
				match, err = match.sitting.host.Resume(t.Context(), match.Record().ID)
				h.ok(err)
			}
		}
		return match.State().Result()
	}
	if straight, resumed := playOut(false), playOut(true); !reflect.DeepEqual(straight, resumed) {
		t.Errorf("\n%+v\n%+v", straight, resumed)
	}
}

func TestNoComputerSeesTheThrowBeingMade(t *testing.T) {
	for _, bot := range players.Bots() {
		var answers []prs.Throw
		for _, last := range []string{"paper", "rock", "scissors"} {
			h := newHousehold(t)
			sitting := h.sit("prs", Options{Seed: new(int64(9)), Lineup: Lineup{People: []string{"Ann"}, Bot: bot}})
			for _, throw := range strings.Fields("rock rock paper scissors rock paper") {
				h.play(sitting.Next(), throw)
			}
			answers = append(answers, h.play(sitting.Next(), last).(prs.Event).Computer)
		}
		if len(slices.Compact(slices.Clone(answers))) != 1 {
			t.Errorf("%s answers paper, rock and scissors with %v", bot.Name(), answers)
		}
	}
}

func TestTheHardComputerKnowsAPlayerFromTheLedger(t *testing.T) {
	h := newHousehold(t)
	earlier := h.sit("prs", Options{})
	for range 40 {
		h.play(earlier.Next(), "rock")
	}
	for seed := range int64(8) {
		sitting := h.sit("prs", Options{Seed: &seed, Lineup: Lineup{People: []string{"Ann"}, Bot: players.Hard}})
		if round := h.play(sitting.Next(), "rock").(prs.Event); round.Computer != prs.Paper {
			t.Errorf("seed %d: it opens with %s", seed, round.Computer)
		}
	}
}

func TestASittingStaysInOrderWhenTheClockIsSetBack(t *testing.T) {
	h := newHousehold(t)
	sitting := h.sit("prs", Options{})
	first := sitting.Next()
	h.play(first, "rock")
	h.pass(-time.Hour)
	second := sitting.Next()
	h.play(second, "rock")
	a, b := first.Record(), second.Record()
	if b.PlayedAt.Before(a.PlayedAt) || b.Number != 2 || b.Setup.Seed != games.SittingSeed(a.Setup.Seed, 2) || a.Setup.Seed>>53 != 0 {
		t.Errorf("\n%+v\n%+v", a, b)
	}
}
