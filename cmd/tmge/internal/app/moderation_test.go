package app

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app/simulate/ledgertest"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players/events"
	"tmge/repo"
)

// moderated is a club of the moderators Mo and Max, and the members Ann, Bob and Cy. Each key is called as its owner.
type moderated struct {
	*Process
	t             *testing.T
	organiser, mo *Client
}

func newModerated(t *testing.T, records ...repo.Record) moderated {
	m := moderated{Process: processAt(t, ledgertest.Noon(), records...), t: t}
	m.organiser = m.Keyboard(t.Context())
	for _, name := range []string{"Mo", "Max", "Ann", "Bob", "Cy"} {
		_, _, err := m.Registry().Add(t.Context(), name, []PublicKey{{Fingerprint: name}})
		m.ok(nil, err)
	}
	m.ok(m.organiser.SetModerator(t.Context(), "Mo", true))
	m.ok(m.organiser.SetModerator(t.Context(), "Max", true))
	m.mo = m.signIn("Mo")
	return m
}

func (m moderated) signIn(key string) *Client {
	entry, err := m.Registry().SignIn(m.t.Context(), "", key)
	m.ok(nil, err)
	return m.SignIn(m.t.Context(), entry.ClubKey)
}

func (m moderated) ok(_ any, err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m moderated) refused(reason string) func(any, error) {
	return func(_ any, err error) {
		m.t.Helper()
		if _, mayBeShown := errors.AsType[Refusal](err); !mayBeShown || !strings.Contains(err.Error(), reason) {
			m.t.Errorf("got %v, want a refusal with %q", err, reason)
		}
	}
}

func (m moderated) change(write func(*repo.Writer) (any, error)) {
	m.t.Helper()
	m.ok(nil, m.Ledger().Update(m.t.Context(), func(w *repo.Writer) error {
		_, err := write(w)
		return err
	}))
}

func (m moderated) event(by *Client, plan EventPlan) (events.Event, error) {
	plan.Game, _ = kinds.Find("candy")
	event, _, err := by.Events.New(m.t.Context(), plan)
	return event, err
}

func (m moderated) league(name string, entrants ...string) events.Event {
	event, err := m.event(m.mo, EventPlan{Name: name, Kind: events.League, Players: entrants})
	m.ok(nil, err)
	return event
}

func TestARoleCountsFromTheMomentItIsGivenOrTaken(t *testing.T) {
	m, ctx := newModerated(t, ledgertest.Stored(1, 9, "Bob")), t.Context()
	m.league("L", "Bob", "Cy")
	ann, no := m.signIn("Ann"), m.refused("only the club's organiser")
	allRefused := func() {
		no(ann.SetNotice(ctx, "Hello"))
		no(ann.Void(ctx, []IDRange{{First: 1, Last: 1}}, true))
		no(ann.Invite(ctx, "Dee"))
		no(ann.RemoveMember(ctx, "Bob", ""))
		no(ann.KnightNames(ctx))
		no(ann.HideKnightName(ctx, 1, "", true))
		no(ann.Events.Close(ctx, "L"))
		no(ann.Events.Remove(ctx, "L"))
		no(m.event(ann, EventPlan{Name: "S", Kind: events.Sprint}))
	}
	allRefused()
	m.ok(m.organiser.SetModerator(ctx, "Ann", true))
	m.ok(ann.SetNotice(ctx, "Hello"))
	no(ann.SetClubName(ctx, "Ann's"))
	no(ann.SetModerator(ctx, "Bob", true))
	m.ok(m.organiser.SetModerator(ctx, "Ann", false))
	allRefused()

	m.ok(m.organiser.RemoveMember(ctx, "Mo", ""))
	_, _, err := m.Registry().Add(ctx, "Mo", []PublicKey{{Fingerprint: "new"}})
	if m.ok(nil, err); m.mo.Role(ctx) != RoleMember || m.signIn("new").Role(ctx) != RoleMember {
		t.Error("the role outlasts a removal")
	}
}

func TestAModeratorVoidsNothingThatTouchesThem(t *testing.T) {
	daily := ledgertest.Stored(4, 9, "Ann")
	daily.Setup.Daily = true
	m := newModerated(t, ledgertest.Stored(1, 9, "Ann", "Bob"), ledgertest.Stored(2, 9, "Ann", "Mo"), ledgertest.Stored(3, 9, "Max"), daily)
	sprint, err := m.event(m.mo, EventPlan{Name: "S", Kind: events.Sprint})
	m.ok(nil, err)
	attempt, fixture := ledgertest.Stored(5, 9, "Ann"), ledgertest.Stored(6, 9, "Ann", "Bob")
	attempt.Fixture, fixture.Fixture = sprint.FixtureKey(events.Pair{}), m.league("L", "Ann", "Bob", "Mo").FixtureKey(events.Pair{1, 2})
	m.change(func(w *repo.Writer) (any, error) { return w.Save(attempt) })
	m.change(func(w *repo.Writer) (any, error) { return w.Save(fixture) })
	void := func(by *Client, typed string, void bool) (int, error) {
		ranges, _ := ParseIDs(typed)
		return by.Void(t.Context(), ranges, void)
	}
	for _, undo := range []bool{false, true} {
		for typed, reason := range map[string]string{
			"1-2": "your own", "1 3": "another moderator's", "4": "daily", "5": "sprint", "6": "which you entered", "1-9223372036854775807": "at most 200",
		} {
			m.refused(reason)(void(m.mo, typed, !undo))
		}
		if changed, err := void(m.mo, "1", !undo); changed != 1 {
			t.Errorf("a refusal has changed game 1, or it cannot be changed: %v", err)
		}
		m.ok(void(m.organiser, "2-6", true))
	}
}

func TestAModeratorRulesOnlyWhereTheyHaveNothingToGain(t *testing.T) {
	m, ctx := newModerated(t), t.Context()
	service, entered, peer := m.mo.Events, m.refused("you entered Mine"), m.refused("Max is a moderator too")
	if service.MayRuleIn(m.league("Mine", "Mo", "Ann", "Bob")) || !service.MayRuleIn(m.league("Theirs", "Max", "Ann", "Bob")) {
		t.Error("rulings are offered in the wrong event")
	}
	entered(service.Award(ctx, "Mine", "Ann", "Bob"))
	entered(service.Disqualify(ctx, "Mine", "Ann"))
	entered(service.Add(ctx, "Mine", "Cy"))
	entered(service.Close(ctx, "Mine"))
	entered(service.Remove(ctx, "Mine"))
	m.refused("both in Mine")(m.mo.RemoveMember(ctx, "Ann", ""))
	m.refused("both in Mine")(m.mo.RemoveMember(ctx, "Ann", "Ann"))
	m.ok(m.organiser.Events.Withdraw(ctx, "Mine", "Mo"))
	entered(service.UndoWithdrawal(ctx, "Mine", "Mo"))

	peer(service.Award(ctx, "Theirs", "Ann", "Max"))
	peer(service.Withdraw(ctx, "Theirs", "Max"))
	peer(m.mo.RemoveMember(ctx, "Max", ""))
	m.refused("add themselves")(service.Add(ctx, "Theirs", "Mo"))
	m.refused("no player")(service.Add(ctx, "Theirs", "Nobody"))
	m.ok(service.Award(ctx, "Theirs", "Ann", "Bob"))

	m.ok(m.organiser.Events.Close(ctx, "Mine"))
	m.ok(m.mo.RemoveMember(ctx, "Bob", ""))
}

func TestWhoeverHasRuledInAnEventCannotJoinIt(t *testing.T) {
	m, ctx := newModerated(t), t.Context()
	m.ok(m.event(m.organiser, EventPlan{Name: "L", Kind: events.League, Everyone: true, Ends: "1w"}))
	for _, name := range []string{"Dee", "Eve"} {
		_, _, err := m.Registry().Add(ctx, name, []PublicKey{{Fingerprint: name}})
		m.ok(nil, err)
		m.ok(m.organiser.SetModerator(ctx, name, true))
	}
	judge, helper := m.signIn("Dee").Events, m.signIn("Eve").Events
	m.ok(judge.Disqualify(ctx, "L", "Ann"))
	m.ok(helper.Extend(ctx, "L", time.Hour))
	m.refused("you have ruled in L")(judge.Join(ctx, "L", ""))
	m.ok(helper.Join(ctx, "L", ""))
}

func TestAModeratorsCodeOpensOnlyAnEmptyAccount(t *testing.T) {
	m, ctx := newModerated(t, ledgertest.Stored(1, 9, "Old")), t.Context()
	m.change(func(w *repo.Writer) (any, error) { return w.RenamePlayer("Bob", "Robert", ledgertest.Noon()) })
	for _, name := range []string{"ann", "Bob", "Old", "Аnn"} { // the last begins with a Cyrillic letter
		m.refused("ask the organiser")(m.mo.Invite(ctx, name))
	}
	for name, since := range map[string]func(){
		"Joined": func() { m.Registry().Add(ctx, "Joined", []PublicKey{{Fingerprint: "joined"}}) },
		"Merged": func() {
			m.change(func(w *repo.Writer) (any, error) { return w.MergePlayers("Old", "Merged", ledgertest.Noon()) })
		},
		"Promoted": func() {
			m.organiser.Invite(ctx, "Promoted")
			m.ok(m.organiser.SetModerator(ctx, "Promoted", true))
		},
		"Orphan": func() {
			m.ok(m.organiser.SetModerator(ctx, "Mo", false))
			m.ok(m.organiser.SetModerator(ctx, "Mo", true))
		},
	} {
		invitation, err := m.mo.Invite(ctx, name)
		m.ok(nil, err)
		m.ok(m.Registry().Invited(ctx, invitation.Code))
		since()
		m.refused("has expired")(m.Registry().AddDevice(ctx, invitation.Code, "", name))
	}
}

func TestTheRoleGoesWhereTheKeysGo(t *testing.T) {
	m, ctx := newModerated(t, ledgertest.Stored(1, 9, "Keyless")), t.Context()
	m.change(func(w *repo.Writer) (any, error) { return w.MergePlayers("Mo", "Keyless", ledgertest.Noon()) })
	m.refused("your own")(m.mo.Void(ctx, []IDRange{{First: 1, Last: 1}}, true))

	ann, max := m.signIn("Ann"), m.signIn("Max")
	m.change(func(w *repo.Writer) (any, error) { return w.MergePlayers("Ann", "Keyless", ledgertest.Noon()) })
	m.change(func(w *repo.Writer) (any, error) { return w.MergePlayers("Max", "Bob", ledgertest.Noon()) })
	if ann.Role(ctx).Moderates() || max.Role(ctx).Moderates() || m.signIn("Bob").Role(ctx).Moderates() {
		t.Error("a merge has made a moderator of someone else's key")
	}
}

func TestARestoreKeepsRolesTheNoticeAndTheLog(t *testing.T) {
	m, ctx := newModerated(t), t.Context()
	m.ok(m.mo.SetNotice(ctx, "Old"))
	backup := filepath.Join(t.TempDir(), "backup.db")
	m.ok(nil, m.Ledger().Backup(ctx, backup, nil))
	m.ok(m.mo.SetNotice(ctx, ""))
	invitation, err := m.mo.Invite(ctx, "Dee")
	m.ok(nil, err)
	m.ok(m.organiser.SetModerator(ctx, "Max", false))
	m.ok(m.organiser.SetModerator(ctx, "Ann", true))
	path := filepath.Join(t.TempDir(), "present.db") // a copy, which no process has open
	m.ok(nil, m.Ledger().Backup(ctx, path, nil))
	m.ok(repo.Restore(ctx, path, backup, func(*repo.Ledger) error { return nil }))

	ledger, err := repo.Open(ctx, path)
	m.ok(nil, err)
	defer ledger.Close()
	m.Process = Open(Config{Ledger: ledger, Clock: stillClock{ledgertest.Noon()}})
	defer m.Close()
	m.ok(m.Registry().Invited(ctx, invitation.Code))
	acts, _ := m.signIn("Cy").ModeratorActs(ctx)
	info, _ := m.ClubInfo(ctx)
	if len(acts) != 3 || info.Notice != "" || m.signIn("Max").Role(ctx).Moderates() || !m.signIn("Ann").Role(ctx).Moderates() {
		t.Errorf("got %+v and %+v, or the backup's roles", acts, info)
	}
}

func TestANoticeIsOneLineOfText(t *testing.T) {
	m, ctx := newModerated(t), t.Context()
	m.refused("control characters")(m.mo.SetNotice(ctx, "\x1b[2J"))
	m.refused("at most 200")(m.mo.SetNotice(ctx, strings.Repeat("é", 201)))
	m.ok(m.mo.SetNotice(ctx, "\ufeff Finals\r\n on \u202eFriday "))
	if info, _ := m.ClubInfo(ctx); info.Notice != "Finals on Friday" {
		t.Errorf("got %+q", info.Notice)
	}
}
