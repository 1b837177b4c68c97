package play

import (
	"errors"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/games/prs"
)

// pair is Ann and Kit, each at a connection of their own, in a game that they have agreed on.
type pair struct {
	hall     *Hall
	stop     func()
	ann, kit *Seat
	dropKit  func()
}

func (h *household) pair(game string) (p pair) {
	p.hall, p.stop = h.start()
	h.ok(p.hall.DealAgreed(h.options(p.hall, game, Options{Against: true, Seed: new(int64(2))}, "Ann", "Kit")))
	ann, _ := h.connect(p.hall, "Ann")
	kit, drop := h.connect(p.hall, "Kit")
	p.ann, p.kit, p.dropKit = h.sitAt(ann, game, against, "Ann", "Kit"), h.sitAt(kit, game, against, "Kit", "Ann"), drop
	return p
}

func TestAMemberPlaysOnlyAsThemselves(t *testing.T) {
	h := newHousehold(t)
	hall := h.hall()
	keyboard := hall.Keyboard(t.Context())
	h.play(h.sitAt(keyboard, "candy", Options{}, "Kit"), "hint")
	h.play(h.sitAt(keyboard, "candy", Options{}, "Ann", "Kit"), "hint")
	keyboard.Leave()
	ann, _ := h.connect(hall, "Ann")
	refusals := map[string]error{}
	_, refusals["as another"] = ann.Sit(h.options(hall, "candy", Options{}, "Kit"))
	_, refusals["for both"] = ann.Sit(h.options(hall, "candy", Options{}, "Ann", "Kit"))
	_, refusals["with a seed"] = ann.Sit(h.options(hall, "candy", Options{Seed: new(int64(1))}))
	_, refusals["unasked"] = ann.Sit(h.options(hall, "candy", against, "Ann", "Kit"))
	_, refusals["another's game"] = ann.Resume(1, 0)
	_, refusals["a game of turns"] = ann.Resume(2, 0)
	_, refusals["a new player"] = ann.LookupOrAdd("Zed")
	_, refusals["the roster"] = ann.Roster()
	for what, err := range refusals {
		if err == nil {
			t.Errorf("a member may play %s", what)
		}
	}
	if open := ann.Unfinished(); len(open) != 0 || !errors.Is(refusals["unasked"], ErrNoChallenge) {
		t.Errorf("Ann is offered %+v", open)
	}
}

func TestMembersThrowInEitherOrderAndUnseen(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("prs")
	if p.kit.Play("lizard") == nil {
		t.Error("a sealed move is not checked")
	}
	h.play(p.kit, "paper")
	if _, stepped := p.ann.Next(); stepped || p.kit.Play("rock") == nil || p.ann.Snapshot().Awaited != 1 {
		t.Fatal("Kit's early throw is shown, or can be taken back")
	}
	h.play(p.ann, "rock")
	for range 2 {
		h.play(p.ann, "scissors")
		if last := h.play(p.kit, "rock"); last.Event.(prs.Event).Verdict != prs.ComputerWins {
			t.Fatalf("%+v", last)
		}
	}
	if game := p.ann.Snapshot(); !game.Over || game.Side(2).Wins != 3 || game.Record.ID != 3 {
		t.Errorf("%+v", game)
	}
}

func TestWhoKeepsTheOtherWaitingAMinuteHasLeft(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("prs")
	h.play(p.kit, "rock")
	h.play(p.ann, "paper")
	h.pass(time.Hour) // neither has thrown, so nobody is kept waiting
	h.play(p.ann, "paper")
	h.pass(MaxWait - time.Second)
	if game := p.ann.Snapshot(); game.Ended != nil || game.WaitLeft != time.Second {
		t.Fatalf("%+v", game)
	}
	h.pass(time.Second)
	if game := h.await(p.ann, func(game Snapshot) bool { return game.Ended != nil }); !strings.HasPrefix(game.Ended.Error(), "Kit has not answered") {
		t.Error(game.Ended)
	}
	h.ok(p.hall.DealAgreed(h.options(p.hall, "prs", against, "Kit", "Ann")))
	if game := h.sitAt(p.kit.session, "prs", against, "Kit", "Ann").Snapshot(); game.Seat != 2 || game.Side(1).Wins != 1 || game.Record.Number != 2 {
		t.Errorf("the match goes on as %+v", game)
	}
}

func TestAMemberIsBackInTheSameGameAndTheOldConnectionGivesWay(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("duel")
	h.play(p.ann, "name A", "weapon 1")
	h.play(p.kit, "name B")
	p.dropKit()
	second, _ := h.connect(p.hall, "Kit")
	dead := second.Return()
	third, _ := h.connect(p.hall, "Kit")
	back := third.Return()
	if dead == nil || back == nil || !errors.Is(dead.Play("weapon 2"), errTakenOver) {
		t.Fatal("the seat did not move")
	}
	second.Close()
	h.play(back, "weapon 2")
	h.play(p.ann, "armor 1")
	if game := h.play(back, "armor 2").After; !game.Over || !game.InLedger {
		t.Errorf("the duel is not fought once both are armed: %+v", game)
	}
}

func TestNoMemberIsAskedToBeginADuel(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("duel")
	h.play(p.ann, "name A", "weapon 1")
	h.play(p.kit, "name B", "weapon 2")
	h.play(p.ann, "armor 1")
	h.play(p.kit, "armor 2")
	// Ann's screen may draw between the last armor and the fight.
	if armed, _ := p.ann.Next(); armed.Seat != 2 || armed.After.Over || armed.After.Own().MayMove {
		t.Errorf("%+v", armed)
	}
}

func TestAClubRacesClockStopsOnlyForCascadesAndAStoppedServer(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("bejeweled")
	for _, seat := range []*Seat{p.ann, p.kit} {
		h.playLevels(seat, 2)
		seat.StartClock()
	}
	allowed := p.ann.Snapshot().Own().TimeLeft
	settling := h.play(p.ann, bestSwap(p.ann)).After.Own().MaxAnimation
	p.ann.PauseClock()
	p.dropKit()
	h.pass(settling + 5*time.Second)
	h.wantTimeLeft(p.ann, allowed-5*time.Second)

	p.stop()
	h.pass(time.Hour)
	hall := h.hall()
	for name, want := range map[string]time.Duration{"Ann": allowed - 5*time.Second, "Kit": allowed - 5*time.Second - settling} {
		session, _ := h.connect(hall, name)
		seat, err := session.Resume(1, 0)
		h.ok(err)
		h.wantTimeLeft(seat, want)
	}
}

func TestALevelOfAClubRaceTimesOutWithItsPlayerGone(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("bejeweled")
	p.kit.StartClock()
	p.kit.Leave()
	h.pass(10 * time.Second)
	h.await(p.ann, func(game Snapshot) bool { return game.Rival().Level == 2 })
	if moves := h.stored(p.hall, 1).Moves; len(moves) != 1 || moves[0] != (games.Move{Seat: 2, Text: kinds.Timeout, Millis: 10_000}) {
		t.Errorf("the ledger has %v", moves)
	}
}
