package play

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/players"
)

var raceMedium = Options{Lineup: Lineup{Bot: players.Medium}, RaceComputer: true}

func TestARacingComputerMakesASwapForEachOfThePersons(t *testing.T) {
	h := newHousehold(t)
	seat := h.sit("candy", raceMedium, "Ann")
	for swaps := 1; swaps <= 3; swaps++ {
		h.ok(seat.Play(bestSwap(seat)))
		step, _ := seat.Next()
		_, more := seat.Next()
		if game := seat.Snapshot(); step.Seat != 1 || more || game.Rival().Moves != swaps || game.Rival().View != nil || game.ComputerToMove() {
			t.Fatalf("after %d swaps Ann is shown %+v", swaps, game)
		}
	}
	seat.Leave()
	session := h.keyboard()
	turns, _ := session.hall.Turns(seat.Options().People...)
	if open := session.Unfinished(); len(open) != 1 || open[0].Run != 1 || len(turns) != 0 {
		t.Fatalf("there are to resume: %+v", open)
	}
	seat, err := session.Resume(1, 0)
	h.ok(err)
	h.ok(seat.Play(kinds.Resign))
	stored := h.stored(session.hall, 1)
	_, contest, err := kinds.Rerun(stored)
	h.ok(err)
	if result := stored.Result; !reflect.DeepEqual(contest.State().Result(), result) || result.Seats[1].Outcome != games.Win || levelsEnded(result, 2) != 5 {
		t.Errorf("the computer has not played its run out: %+v", result)
	}
	if next, err := seat.Again(); err != nil || !next.Snapshot().Record.Setup.Race {
		t.Errorf("playing again is no race (%v)", err)
	}
}

func TestARacingComputerKeepsThePersonsTimeAndPlaysItsOwnGame(t *testing.T) {
	var runs [][]games.Move
	for _, thinks := range []time.Duration{time.Second, 20 * time.Second} {
		h, options := newHousehold(t), raceMedium
		options.Seed = new(int64(3))
		seat := h.sit("blitz", options, "Ann")
		seat.StartClock()
		h.pass(thinks)
		for range 20 { // as a screen does while its clock runs
			seat.Next()
		}
		game := seat.Snapshot()
		if apart := (game.Own().TimeLeft - game.Rival().TimeLeft).Abs(); apart > computerSwapTime {
			t.Errorf("after %v the two clocks are %v apart", thinks, apart)
		}
		h.ok(seat.Play(bestSwap(seat)))
		h.ok(seat.Play(kinds.Resign))
		runs = append(runs, runOf(seat.Snapshot().Record, 2))
	}
	if len(runs[0]) < 15 || !slices.Equal(runs[0], runs[1]) {
		t.Errorf("with one seed the computer plays\n%v and\n%v", runs[0], runs[1])
	}
}

func TestOnlyInAClubDoesABlitzNeverPause(t *testing.T) {
	for _, c := range []struct {
		game    string
		members bool
		want    ClockPolicy
	}{{"blitz", true, NeverPauses}, {"blitz", false, Pausable}, {"bejeweled", true, Pausable}} {
		kind, _ := kinds.Find(c.game)
		if got := (Options{Kind: kind}).clockPolicy(c.members); got != c.want {
			t.Errorf("%+v has the policy %v", c, got)
		}
	}
}
