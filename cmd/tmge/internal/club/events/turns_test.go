package events

import (
	"errors"
	"strings"
	"testing"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/players/events"
)

// member returns the desk of a connection.
func (r *rig) member(name string) *Service {
	person, _, err := r.session.Lookup(name)
	r.ok(err)
	return NewService(r.hall, r.hall.Connect(r.Context(), person))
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

func (r *rig) wantNotes(d *Service, want ...string) {
	r.Helper()
	var got []string
	for _, note := range d.session.Notes() {
		got = append(got, note.Text)
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		r.Errorf("the notes are %q, want %q", got, want)
	}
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
	friendly.Fixture, friendly.People = play.Fixture{}, []play.Person{friendly.People[1], friendly.People[0]}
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

func TestMembersAreToldWhenAFixtureIsReadyAndWhoWon(t *testing.T) {
	r := newRig(t)
	herald := NewHerald(r.hall)
	r.ok(herald.look(t.Context()))
	r.start(Plan{Kind: events.Knockout, Game: kind("prs"), Wins: 1, Players: []string{"Ann", "Bob", "Cy"}})
	ann, bob := r.member("Ann"), r.member("Bob")
	r.ok(herald.look(t.Context()))
	r.wantNotes(ann)
	r.wantNotes(bob, "Cup, semi-final: your fixture against Cy is ready.")

	r.did(r.Award(t.Context(), cup, "Bob", "Cy"))
	r.ok(herald.look(t.Context()))
	r.ok(herald.look(t.Context()))
	r.wantNotes(ann, "Cup, final: your fixture against Bob is ready.")
	r.wantNotes(bob, "Cup: Bob beat Cy by award.", "Cup, final: your fixture against Ann is ready.")

	r.beat("Bob", "Ann")
	r.ok(herald.look(t.Context()))
	r.wantNotes(bob, "Bob wins Cup!")
}

func TestMembersAreToldOfAReplayAWithdrawalAndAnEventThatIsCalledOff(t *testing.T) {
	r := newRig(t).start(Plan{Kind: events.Knockout, Game: kind("candycrush"), Players: []string{"Ann", "Bob", "Cy", "Dee"}})
	herald, ann, bob := NewHerald(r.hall), r.member("Ann"), r.member("Bob")
	r.ok(herald.look(t.Context()))
	r.save(r.round("Ann", "Dee", true))
	r.did(r.Withdraw(t.Context(), cup, "Cy"))
	r.ok(herald.look(t.Context()))
	r.wantNotes(ann, "Cup, semi-final: you tied with Dee, and play again.")
	r.wantNotes(bob, "Cup: Bob beat Cy, who withdrew.")
	r.did(r.Remove(t.Context(), cup))
	r.ok(herald.look(t.Context()))
	r.wantNotes(ann, "Cup has been called off.")
}
