package play

import (
	"reflect"
	"sync"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

var against = Options{Against: true}

func TestTwoProcessesRaceAtOnce(t *testing.T) {
	h := newHousehold(t)
	sessions := [2]*Session{h.keyboard(), h.keyboard()}
	options := [2]Options{h.options(sessions[0].hall, "candy", against, "Ann", "Kit"), h.options(sessions[1].hall, "candy", against, "Kit", "Ann")}
	var seats [2]*Seat
	var both sync.WaitGroup
	for i, session := range sessions {
		both.Go(func() {
			var err error
			for seats[i], err = session.Sit(options[i]); err == nil && seats[i].Snapshot().Own().MayMove; {
				err = seats[i].Play(bestSwap(seats[i]))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	both.Wait()
	for _, session := range sessions {
		h.catchUp(session.hall) // on a busy machine, one's commit outlasts the other's wait for the lock
	}
	stored := h.stored(sessions[0].hall, 1)
	_, contest, err := kinds.Rerun(stored)
	h.ok(err)
	if !reflect.DeepEqual(contest.State().Result(), stored.Result) || stored.Result.Seats[0].Outcome != games.Tie {
		t.Fatalf("the same swaps on the same boards gave %+v", stored.Result)
	}
	for _, seat := range seats {
		if game := h.await(seat, func(game Snapshot) bool { return game.Over }); !reflect.DeepEqual(game.Record, stored) {
			t.Errorf("\n got %+v\nwant %+v", game.Record, stored)
		}
	}
}

func TestARacerSeesTheRivalsProgressButNoBoard(t *testing.T) {
	h := newHousehold(t)
	ann, kit := h.sit("candy", against, "Ann", "Kit"), h.sit("candy", against, "Kit", "Ann")
	h.playLevels(kit, 2)
	game := h.await(ann, func(game Snapshot) bool { return game.Rival().Level == 3 })
	if _, stepped := ann.Next(); stepped || game.Rival().View != nil || game.Record.Moves != nil {
		t.Errorf("Ann is shown %+v", game)
	}
	if _, err := h.keyboard().Resume(1, 2); err == nil {
		t.Error("a third process took Kit's run")
	}
}

func TestLevelsKeepTheirTimesWhenRunsEndOutOfTurn(t *testing.T) {
	h := newHousehold(t)
	ann, kit, start := h.sit("candy", against, "Ann", "Kit"), h.sit("candy", against, "Kit", "Ann"), h.Now()
	for _, next := range []struct {
		seat   *Seat
		levels int
	}{{kit, 1}, {kit, 2}, {ann, 1}, {kit, 3}, {ann, 2}} {
		h.pass(time.Hour)
		h.playLevels(next.seat, next.levels)
	}
	var hours []int
	for _, at := range h.stored(ann.table.hall, 1).LevelsEndedAt {
		hours = append(hours, int(at.Sub(start).Hours()))
	}
	if want := []int{3, 1, 5, 2, 4}; !reflect.DeepEqual(hours, want) {
		t.Errorf("by level and seat, they ended after %v hours, want %v", hours, want)
	}
}

func TestResigningAfterTheRivalTakesTheWin(t *testing.T) {
	h := newHousehold(t)
	ann, kit := h.sit("candy", against, "Ann", "Kit"), h.sit("candy", against, "Kit", "Ann")
	h.playLevels(kit, 1)
	h.play(kit, kinds.Resign)
	if game := h.play(ann, kinds.Resign).After; !game.Over || game.Record.Result.Seats[0].Outcome != games.Win {
		t.Errorf("%+v", game.Record.Result)
	}
}

func (h *household) endIdle(hall *Hall, id int64, idle time.Duration) {
	h.Helper()
	_, err := hall.EndIdle(id, idle)
	h.ok(err)
}

func TestIdleRunsEndAndAnUnbegunRaceIsDropped(t *testing.T) {
	const week = 7 * 24 * time.Hour
	h := newHousehold(t)
	session := h.keyboard()
	hall := session.hall
	h.sitAt(session, "bejeweled", against, "Ann", "Kit")
	ann := h.sitAt(session, "candy", against, "Ann", "Kit")
	h.pass(24 * time.Hour)
	h.playLevels(ann, 1)
	ann.Leave()
	runs := func() [2]games.Run {
		h.endIdle(hall, 2, week)
		seats := h.stored(hall, 2).Result.Seats
		return [2]games.Run{seats[0].Run, seats[1].Run}
	}

	h.pass(week - 25*time.Hour)
	h.endIdle(hall, 1, week)
	if got := runs(); got != [2]games.Run{games.RunOpen, games.RunOpen} || h.stored(hall, 1).Void {
		t.Fatalf("before the week is over: %v", got)
	}
	h.pass(time.Hour)
	h.endIdle(hall, 1, week)
	if got := runs(); got != [2]games.Run{games.RunOpen, games.RunEnded} || !h.stored(hall, 1).Void {
		t.Fatalf("a week after the deal: %v", got)
	}
	h.pass(24 * time.Hour)
	if got := runs(); got != [2]games.Run{games.RunEnded, games.RunEnded} || h.stored(hall, 2).Result.Seats[0].Outcome != games.Win {
		t.Fatalf("a week after Ann's last move: %v", got)
	}
	if tables := hall.liveTables(); len(tables) != 0 {
		t.Errorf("%d tables are left", len(tables))
	}
}
