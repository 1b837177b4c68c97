package events

import (
	"errors"
	"strings"
	"testing"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/players/events"
	"tmge/repo"
)

// member returns the desk of a connection.
func (r *rig) member(name string) *Service {
	person, _, err := r.session.Lookup(name)
	r.ok(err)
	return NewService(r.hall, r.hall.SignIn(r.Context(), repo.ClubKey{Player: person}))
}

func (r *rig) sit(d *Service, player, opponent string) *play.Seat {
	r.Helper()
	turns, err := d.Turns(r.Context(), cup, player, opponent)
	r.ok(err)
	seat, err := d.Sit(r.Context(), turns[0])
	r.ok(err)
	return seat
}

func (r *rig) moves(seat *play.Seat, moves ...string) {
	r.Helper()
	for _, move := range moves {
		r.ok(seat.Play(move))
	}
	seat.Leave()
}

func TestAMatchGoesOnAtItsScoreFromEitherSideAndAfterAVoid(t *testing.T) {
	r := newRig(t).start(Plan{Kind: events.Knockout, Game: kind("prs"), Wins: 2, Players: []string{"Ann", "Bob"}})
	r.moves(r.sit(r.Service, "Bob", ""), "rock", "scissors")
	r.want("Ann v Bob, at 0-1: 0 of 1 fixture decided")
	r.moves(r.sit(r.Service, "Ann", ""), "rock", "scissors") // Bob still has seat 1
	r.want("Bob beat Ann 2-0: won by Bob")
	r.void(1, true)
	r.moves(r.sit(r.Service, "Ann", "Bob"), "rock", "paper", "rock", "paper")
	r.want("Ann beat Bob 2-1: won by Ann")
}

func TestOnlyAGameBegunForAFixtureCountsAndOneLeftOverBecomesOrdinary(t *testing.T) {
	r := newRig(t).start(Plan{Kind: events.League, Game: kind("candycrush"), Players: []string{"Ann", "Bob"}})
	forFixture := r.sit(r.Service, "Ann", "")
	id, friendly := forFixture.Snapshot().Record.ID, forFixture.Options()
	r.moves(forFixture, kinds.Resign)
	if _, err := r.Turns(t.Context(), cup, "Ann", ""); err == nil || !strings.Contains(err.Error(), "waits for Bob's") {
		t.Errorf("after her run: %v", err)
	}
	friendly.Fixture, friendly.People = "", []play.Person{friendly.People[1], friendly.People[0]}
	sitsAt := func() int64 {
		seat, err := r.session.Sit(friendly)
		r.ok(err)
		return seat.Snapshot().Record.ID
	}
	if sitsAt() == id {
		t.Error("a friendly took over the fixture's race")
	}
	r.did(r.Close(t.Context(), cup))
	if sitsAt() != id {
		t.Error("the race is lost with its league")
	}
}

func TestAMemberPlaysOnlyTheirOwnFixturesAndRulesOnNone(t *testing.T) {
	r := startRig(t, events.League, "Ann Bob Cy")
	ann, ctx, before := r.member("Ann"), t.Context(), r.summary()
	_, _, refusal := ann.New(ctx, Plan{Name: "Shield", Kind: events.League, Game: kind("prs"), Everyone: true})
	refused := func(_ string, err error) error { return err }
	for i, err := range []error{
		refusal, refused(ann.Award(ctx, cup, "Ann", "Bob")), refused(ann.UndoAward(ctx, cup, "Ann", "Bob")), refused(ann.Withdraw(ctx, cup, "Bob")),
		refused(ann.UndoWithdrawal(ctx, cup, "Bob")), refused(ann.Close(ctx, cup)), refused(ann.Remove(ctx, cup)),
	} {
		if !errors.Is(err, errMember) {
			t.Errorf("ruling %d: %v", i, err)
		}
	}
	others, err := ann.Turns(ctx, cup, "Bob", "Cy")
	r.ok(err)
	if _, err := ann.Sit(ctx, others[0]); err == nil {
		t.Error("Ann sat down as Bob")
	}
	r.want(before)
}
