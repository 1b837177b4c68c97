package events

import (
	"bytes"
	"strings"
	"testing"

	"tmge/players/events"
	"tmge/repo"
)

func TestANoShowStallsNoRound(t *testing.T) {
	r := startRig(t, events.Knockout, "Ann Bob Cy Dee Eve")
	r.did(r.Withdraw(t.Context(), cup, "Ann")) // while she waits for an opponent
	if said := r.did(r.Award(t.Context(), cup, "Eve", "Dee")); !strings.HasPrefix(said, "Awarded to Eve against Dee") {
		t.Error(said)
	}
	r.beat("Cy", "Bob")
	r.want("Ann has a bye; Eve beat Dee by award; Bob has a bye; Cy has a bye; Eve beat Ann, who withdrew; Cy beat Bob 1-0; Eve v Cy: 3 of 4 fixtures decided")
}

func TestTwoWithdrawnPlayersGiveABye(t *testing.T) {
	r := startRig(t, events.Knockout, "Ann Bob Cy Dee")
	r.beat("Ann", "Dee")
	r.update(func(w *repo.Writer) error { return w.RemovePlayer("Bob", false) })
	r.want("Ann beat Dee 1-0; Cy beat Bob, who withdrew; Ann v Cy: 2 of 3 fixtures decided")
	r.did(r.Withdraw(t.Context(), cup, "Cy"))
	r.want("Ann beat Dee 1-0; Bob v Cy: both withdrew; Ann has a bye: won by Ann")
}

func TestClosingALeagueLosesNoResult(t *testing.T) {
	r := startRig(t, events.League, "Ann Bob Cy")
	savedLate := r.round("Bob", "Ann", false)
	r.did(r.Close(t.Context(), cup))
	r.want(": over, with no winner; closed with 0 of 3 fixtures decided")
	r.save(savedLate)
	id := r.beat("Cy", "Ann") // still running at the close
	r.want("Bob beat Ann 1-0: won by Bob; closed with 1 of 3 fixtures decided")
	r.ok(r.ledger.View(t.Context(), func(reader *repo.Reader) error {
		if game, err := reader.Game(id); err != nil || game.Void || !game.Rated() {
			t.Errorf("the late game is %+v, %v", game, err)
		}
		return nil
	}))
}

func TestAVoidReopensAFixtureUnlessItsWinnerHasGoneOn(t *testing.T) {
	r := startRig(t, events.Knockout, "Ann Bob Cy")
	r.void(r.beat("Bob", "Cy"), true)
	r.want("Ann has a bye; Bob v Cy; Ann waits for an opponent: 0 of 2 fixtures decided")
	semi, final := r.beat("Cy", "Bob"), r.beat("Cy", "Ann")
	r.void(semi, true)
	r.want("Ann has a bye; Cy beat Bob by award; Cy beat Ann 1-0: won by Cy")
	r.void(final, true)
	r.want("Ann has a bye; Cy beat Bob by award; Ann v Cy: 1 of 2 fixtures decided")
	r.void(semi, false)
	r.want("Ann has a bye; Cy beat Bob 1-0; Ann v Cy: 1 of 2 fixtures decided")
}

func TestRemovingAPlayerLeavesTheBracketThatWasBuiltOnThem(t *testing.T) {
	r := startRig(t, events.Knockout, "Ann Bob Cy Dee")
	r.beat("Dee", "Ann")
	r.beat("Bob", "Cy")
	r.beat("Bob", "Dee")
	r.update(func(w *repo.Writer) error { return w.RemovePlayer("Dee", true) })
	r.want("Dee beat Ann by award; Bob beat Cy 1-0; Bob beat Dee by award: won by Bob")
}

func TestAMergeWithdrawsTheLowerSeedAndARenameShows(t *testing.T) {
	r := startRig(t, events.League, "Ann Bob Cy")
	running := r.round("Cy", "Bob", false)
	r.beat("Cy", "Ann")
	r.update(func(w *repo.Writer) error {
		_, err := w.MergePlayers("Ann", "Cy", r.now())
		r.ok(err)
		_, err = w.RenamePlayer("Bob", "Rob", r.now())
		return err
	})
	running.PlayedAt = r.now()
	r.save(running)
	r.want("Rob beat Cy, who withdrew; Cy beat Cy, who withdrew; Cy v Rob: 2 of 3 fixtures decided")
}

func TestABadRequestSaysWhyAndChangesNothing(t *testing.T) {
	r := startRig(t, events.Knockout, "Ann Bob Cy Dee Eve")
	r.update(func(w *repo.Writer) error {
		_, err := w.RenamePlayer("Bob", "Robert", r.now())
		return err
	})
	r.did(r.Award(t.Context(), cup, "Dee", "Eve"))
	r.beat("Ann", "Dee")
	ctx, before := t.Context(), r.export()
	start := func(name string, people ...string) error {
		_, _, err := r.New(ctx, Plan{Name: name, Kind: events.League, Game: kind("prs"), Players: people})
		return err
	}
	refusal := func(_ string, err error) error { return err }
	for want, err := range map[string]error{
		"already an event called Cup":      start(" CUP ", "Ann", "Newcomer"),
		"Robert is named twice":            start("Shield", "Robert", "Newcomer", "bob"),
		"NEWCOMER is named twice":          start("Shield", "Newcomer", "NEWCOMER"),
		"2 to 128 players, not 1":          start("Shield", "Newcomer"),
		"events are for people":            start("Shield", "Ann", "Computer"),
		"did you mean Robert?":             start("Shield", "Ann", "Robrt"),
		"without control characters":       start("a\x1b[2J", "Ann", "Cy"),
		"needs a name":                     start(" ", "Ann", "Cy"),
		"did you mean Cup?":                refusal(r.Close(ctx, "Cap")),
		"ends with its final":              refusal(r.Close(ctx, cup)),
		"Ann waits for Robert or Cy":       refusal(r.Award(ctx, cup, "Ann", "Cy")),
		"Cy is named twice":                refusal(r.Award(ctx, cup, "Cy", "cy")),
		"`tmge void 1` reopens it":         refusal(r.Award(ctx, cup, "Dee", "Ann")),
		"Dee has gone on to meet Ann":      refusal(r.UndoAward(ctx, cup, "Dee", "Eve")),
		"no award to Cy against Robert":    refusal(r.UndoAward(ctx, cup, "Cy", "Bob")),
		"nothing to forfeit: Eve is out":   refusal(r.Withdraw(ctx, cup, "Eve")),
		"Computer is not in Cup":           refusal(r.Withdraw(ctx, cup, "Computer")),
		"Cy has not withdrawn":             refusal(r.UndoWithdrawal(ctx, cup, "Cy")),
		`there is no event "Championship"`: refusal(r.Remove(ctx, "Championship")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if !bytes.Equal(r.export(), before) {
		t.Error("the ledger changed")
	}
}

func TestSeedsGoByRatingAndThenByName(t *testing.T) {
	r := startRig(t, events.League, "Zoe bob Ann Cy")
	r.beat("Zoe", "Ann")
	event, added, err := r.New(t.Context(), Plan{Name: "Shield", Kind: events.Knockout, Game: kind("prs"), Everyone: true})
	r.ok(err)
	var names []string
	for _, entrant := range event.Entrants {
		names = append(names, entrant.Name)
	}
	if got := strings.Join(names, " "); got != "Zoe bob Cy Ann" || added != nil {
		t.Errorf("the seeds are %s, and %q were added", got, added)
	}
}

func TestTwoLedgersThatWentTheirOwnWaysAgreeAfterSwappingExports(t *testing.T) {
	here := startRig(t, events.League, "Ann Bob Cy Dee")
	there := newRig(t).take(here.export())
	here.beat("Ann", "Bob")
	here.did(here.Award(t.Context(), cup, "Cy", "Ann"))
	there.minutes.Add(100)
	there.beat("Bob", "Ann")
	there.did(there.Withdraw(t.Context(), cup, "Dee"))
	stranger := newRig(t)
	stranger.minutes.Add(200)
	_, _, err := stranger.New(t.Context(), Plan{Name: "cup", Kind: events.Knockout, Game: kind("prs"), Players: []string{"Ann", "Zoe"}})
	here.ok(err)
	ours, theirs := here.export(), there.export()
	for _, r := range []*rig{here.take(theirs, stranger.export()), there.take(stranger.export(), ours), stranger.take(theirs, ours)} {
		r.want("Ann beat Dee, who withdrew; Bob v Cy; Cy beat Ann by award; Bob beat Dee, who withdrew; Ann beat Bob 1-0; Cy beat Dee, who withdrew: 5 of 6 fixtures decided")
		if said := r.did(r.Remove(t.Context(), "cup (2)")); said != "Removed cup (2). Its games are kept." {
			t.Error(said)
		}
	}
}

func TestAnExportIsVersion2OnlyWhileItHasAnEvent(t *testing.T) {
	r := startRig(t, events.League, "Ann Bob")
	with := r.export()
	r.did(r.Remove(t.Context(), cup))
	if without := r.export(); !bytes.Contains(with, []byte(`"version":2`)) || !bytes.Contains(without, []byte(`"version":1`)) {
		t.Errorf("with:\n%swithout:\n%s", with, without)
	}
}
