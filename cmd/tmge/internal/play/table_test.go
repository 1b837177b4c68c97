package play

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/games/match3"
	"tmge/games/prs"
	"tmge/players"
	"tmge/repo"
)

func TestTheClockRunsOnlyWhileThePlayerFacesTheBoard(t *testing.T) {
	h := newHousehold(t)
	seat := h.sit("bejeweled", Options{})
	h.pass(time.Hour)
	seat.StartClock()
	h.pass(2 * time.Second)
	if seat.Play("0 0 up") == nil {
		t.Fatal("a swap off the board was accepted")
	}
	h.pass(time.Second)
	seat.PauseClock()
	h.pass(time.Hour)
	h.wantTimeLeft(seat, 7*time.Second)

	seat.StartClock()
	swap := bestSwap(seat)
	h.pass(7 * time.Second)
	late := h.play(seat, swap).Event.(match3.Event)
	if late.Kind != match3.KindTimeout || late.Ended.Score != 0 || late.Ended.MillisUsed != 10_000 {
		t.Errorf("a swap at the last instant: %+v", late)
	}
	h.pass(time.Hour)
	h.wantTimeLeft(seat, 30*time.Second)
}

func TestTheTableTimesALevelOutByItselfAndDropsTheLateMove(t *testing.T) {
	h := newHousehold(t)
	seat := h.sit("bejeweled", Options{}, "Ann", "Ben")
	seat.StartClock()
	h.pass(10 * time.Second)
	h.await(seat, func(game Snapshot) bool { return game.Seat == 2 })
	seat.StartClock()
	h.ok(seat.Play(kinds.Resign))
	if game := seat.Snapshot(); game.Over || game.Own().Running {
		t.Errorf("what Ann did too late went to Ben: %+v", game)
	}
}

func TestARelaxedClockRunsAtAThirdAndIsUnrated(t *testing.T) {
	h := newHousehold(t)
	seat := h.sit("bejeweled", Options{Relaxed: true})
	seat.StartClock()
	h.pass(27 * time.Second)
	h.wantTimeLeft(seat, time.Second)
	if _, timedOut := seat.Next(); timedOut || seat.Snapshot().Record.Rated() {
		t.Error("the game is not relaxed")
	}
}

func TestResumeGoesOnAtTheSameBoardAndClock(t *testing.T) {
	h := newHousehold(t)
	seat := h.sit("bejeweled", Options{Relaxed: true}, "Ann", "Ben")
	h.play(seat, bestSwap(seat))
	seat.StartClock()
	h.pass(9 * time.Second)
	board, timeLeft := boardOf(seat).Board, seat.Snapshot().Own().TimeLeft

	other := h.keyboard()
	if _, err := other.Resume(1, 0); err == nil || !strings.Contains(err.Error(), "another tmge") {
		t.Fatalf("resuming a game in play: %v", err)
	}
	seat.Leave()
	h.pass(time.Hour)
	resumed, err := other.Resume(1, 0)
	h.ok(err)
	h.wantTimeLeft(resumed, timeLeft)
	if got, want := resumed.Snapshot().Record, seat.Snapshot().Record; boardOf(resumed).Board != board || !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestAGameStaysWholeEvenWithoutItsClaim(t *testing.T) {
	h := newHousehold(t)
	first := h.sit("candy", Options{})
	h.play(first, match3.MoveHint)
	h.ok(os.Remove(filepath.Join(h.dir, "tmge.db.game-1.lock")))
	second, err := h.keyboard().Resume(1, 0)
	h.ok(err)
	swap := bestSwap(first)
	h.play(first, swap)
	if err := second.Play(kinds.Resign); !errors.Is(err, repo.ErrConflict) || second.Snapshot().Ended == nil {
		t.Fatalf("got %v, want a conflict", err)
	}
	if stored := h.stored(first.table.hall, 1); len(stored.Moves) != 2 || stored.Moves[1].Text != swap {
		t.Errorf("the ledger has %+v", stored)
	}
}

func TestOnlyADailyGameIsKeptBeforeItsFirstMove(t *testing.T) {
	h := newHousehold(t)
	h.sit("candy", Options{}).Leave()
	daily := h.sit("candy", Options{Daily: true})
	daily.Leave()
	if kept := h.keyboard().Unfinished(); len(kept) != 1 || kept[0].Record.Setup.Seed != 20260301 {
		t.Fatalf("kept %+v, want the challenge of the local date", kept)
	}
	again, rehearsal := h.sit("candy", Options{Daily: true}, "Ben"), h.sit("candy", Options{Seed: new(int64(20260301))})
	if board := boardOf(daily).Board; boardOf(again).Board != board || boardOf(rehearsal).Board == board {
		t.Error("the daily board must be everyone's, and no seed's")
	}
}

func TestTheComputerPlaysAResumedGameAlike(t *testing.T) {
	h := newHousehold(t)
	playOut := func(interrupt bool) games.Result {
		seat := h.sit("candy", Options{Seed: new(int64(5)), Lineup: Lineup{Bot: players.Medium}})
		for game := seat.Snapshot(); !game.Over; game = seat.Snapshot() {
			var err error
			if !game.ComputerToMove() {
				err = seat.Play(bestSwap(seat))
			} else if interrupt {
				seat, err = seat.session.Resume(game.Record.ID, 0)
			}
			h.ok(err)
			seat.Next()
		}
		return seat.Snapshot().Record.Result
	}
	if straight, resumed := playOut(false), playOut(true); !reflect.DeepEqual(straight, resumed) {
		t.Errorf("\n%+v\n%+v", straight, resumed)
	}
}

// throw plays a round against the computer, deals the next, and returns the computer's throw.
func (h *household) throw(seat *Seat, throw string) prs.Throw {
	h.Helper()
	round := h.play(seat, throw).Event.(prs.Event)
	h.again(seat)
	return round.Computer
}

func TestNoComputerSeesTheThrowBeingMade(t *testing.T) {
	for _, bot := range players.Bots() {
		var answers []prs.Throw
		for _, last := range []string{"paper", "rock", "scissors"} {
			h := newHousehold(t)
			seat := h.sit("prs", Options{Seed: new(int64(9)), Lineup: Lineup{Bot: bot}})
			for _, throw := range strings.Fields("rock rock paper scissors rock paper") {
				h.throw(seat, throw)
			}
			answers = append(answers, h.throw(seat, last))
		}
		if len(slices.Compact(slices.Clone(answers))) != 1 {
			t.Errorf("%s answers paper, rock and scissors with %v", bot.Name(), answers)
		}
	}
}

func TestTheHardComputerKnowsAPlayerFromTheLedger(t *testing.T) {
	h := newHousehold(t)
	earlier := h.sit("prs", Options{Seed: new(int64(1))})
	for range 40 {
		h.throw(earlier, "rock")
	}
	for seed := range int64(8) {
		seat := h.sitAt(earlier.session, "prs", Options{Seed: &seed, Lineup: Lineup{Bot: players.Hard}})
		if throw := h.throw(seat, "rock"); throw != prs.Paper {
			t.Errorf("seed %d: it opens with %s", seed, throw)
		}
	}
}

func TestASittingStaysInOrderWhenTheClockIsSetBack(t *testing.T) {
	h := newHousehold(t)
	seat := h.sit("prs", Options{Seed: new(int64(3))})
	h.throw(seat, "rock")
	h.pass(-time.Hour)
	h.throw(seat, "rock")
	a, b := h.stored(seat.table.hall, 1), h.stored(seat.table.hall, 2)
	if b.PlayedAt.Before(a.PlayedAt) || b.Number != 2 || b.Setup.Seed != games.SittingSeed(3, 2) {
		t.Errorf("\n%+v\n%+v", a, b)
	}
}

func TestAResultGoesToWhoeverSatDown(t *testing.T) {
	addNamesake := func(w *repo.Writer) error {
		_, err := w.AddPlayer("Ann")
		return err
	}
	for want, meanwhile := range map[string]func(*repo.Writer) error{
		"Anna": func(w *repo.Writer) error {
			_, err := w.RenamePlayer("Ann", "Anna", time.Now())
			return errors.Join(err, addNamesake(w))
		},
		"Ben": func(w *repo.Writer) error {
			_, err := w.MergePlayers("Ann", "Ben", time.Now())
			return errors.Join(err, addNamesake(w))
		},
		"Ann (2)": func(w *repo.Writer) error { return errors.Join(w.RemovePlayer("Ann", false), addNamesake(w)) },
	} {
		h := newHousehold(t)
		hall := h.hall()
		h.person(hall, "Ben")
		seat := h.sitAt(hall.Keyboard(t.Context()), "prs", Options{})
		h.change(hall, meanwhile)
		h.throw(seat, "rock")
		h.throw(seat, "rock")
		for id := int64(1); id <= 2; id++ {
			if got := h.stored(hall, id).Players[0]; got != want || seat.Snapshot().Own().Name != want {
				t.Errorf("round %d went to %s, want %s", id, got, want)
			}
		}
	}
}

func TestASnapshotHasNoSecret(t *testing.T) {
	h := newHousehold(t)
	match := h.sit("prs", Options{Against: true}, "Ann", "Kit")
	first := h.play(match, "scissors")
	if first.Event.(prs.Event) != (prs.Event{}) || first.After.Record.Moves != nil || first.After.Record.Result.Seats[0].Throw != "" {
		t.Errorf("the first throw shows in %+v", first)
	}
	candy := h.sit("candy", Options{})
	if record := h.play(candy, bestSwap(candy)).After.Record; record.Setup.Seed != 0 {
		t.Errorf("the seed shows in %+v", record)
	}
}
