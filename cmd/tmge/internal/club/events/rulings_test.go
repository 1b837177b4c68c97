package events

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/repo"
)

func TestATitleGoesOnlyToWhoeverEarnedIt(t *testing.T) {
	t.Parallel()
	state := func(r *rig, want string) {
		t.Helper()
		if got := eventview.State(r.event()); got != want {
			t.Errorf("it is %s, not %s", got, want)
		}
		r.wantSound()
	}
	league := startRig(t, events.League, "Ann Bob Cy Dee")
	league.beat("Ann", "Bob")
	league.beat("Ann", "Cy")
	league.did(league.Withdraw(t.Context(), cup, "Ann"))
	league.beat("Bob", "Cy")
	league.beat("Bob", "Dee")
	league.beat("Cy", "Dee")
	state(league, "won by Bob")
	league.update(func(w *repo.Writer) error { // which withdraws the lower seed, after the end
		_, err := w.MergePlayers("Bob", "Ann", league.now())
		return err
	})
	if champions := league.event().Champions; len(champions) != 1 || champions[0] == 1 {
		t.Errorf("after a merge the winners are %v", champions)
	}

	knockout := startRig(t, events.Knockout, "Ann Bob Cy")
	knockout.beat("Bob", "Cy")
	knockout.beat("Bob", "Ann")
	if said := knockout.did(knockout.Disqualify(t.Context(), cup, "Bob")); said != "Disqualified Bob from Cup. Cup is now won by Ann." {
		t.Error(said)
	}
	state(newRig(t).take(knockout.export()), "won by Ann")
	knockout.did(knockout.Disqualify(t.Context(), cup, "Ann"))
	state(knockout, "over, with no winner")
	knockout.did(knockout.UndoWithdrawal(t.Context(), cup, "Bob"))
	state(knockout, "won by Bob")
}

func TestNoRulingIsOverturnedAfterAClockRanAhead(t *testing.T) {
	for name, test := range map[string]struct {
		rule func(*rig)
		want string
	}{
		"an award":     {func(r *rig) { r.did(r.Award(r.Context(), cup, "Ann", "Bob")) }, "Cy beat Bob 1-0; Ann v Cy; Ann beat Bob by award: 2 of 3 fixtures decided"},
		"a withdrawal": {func(r *rig) { r.did(r.Withdraw(r.Context(), cup, "Bob")) }, "Cy beat Bob 1-0; Ann v Cy; Ann beat Bob, who withdrew: 2 of 3 fixtures decided"},
		"a close":      {func(r *rig) { r.did(r.Close(r.Context(), cup)) }, "Cy beat Bob 1-0: won by Cy; closed with 1 of 3 fixtures decided"},
		"an award that was itself undone by that clock": {func(r *rig) {
			r.at(9000 * time.Hour).did(r.Award(r.Context(), cup, "Bob", "Ann"))
			r.did(r.UndoAward(r.Context(), cup, "Bob", "Ann"))
			r.at(time.Hour).did(r.Award(r.Context(), cup, "Ann", "Bob"))
		}, "Cy beat Bob 1-0; Ann v Cy; Ann beat Bob by award: 2 of 3 fixtures decided"},
	} {
		t.Run(name, func(t *testing.T) {
			r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Wins: 1}, "Ann Bob Cy")
			elsewhere := newRig(t).at(8760 * time.Hour).take(r.export())
			elsewhere.beat("Cy", "Bob")
			r.at(time.Hour).take(elsewhere.export())
			running := r.round("Bob", "Ann", false)
			test.rule(r)
			running.PlayedAt = r.at(2 * time.Hour).now()
			r.save(running)
			r.want(test.want)
			newRig(t).take(r.export()).want(test.want)
		})
	}
}

func TestNoRaceOverturnsAnAwardAfterTheClockIsSetBack(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Knockout, Game: kind("candy")}, "Ann Bob")
	r.at(5*time.Hour).moves(r.sit(r.Service, "Ann", ""), kinds.Resign)
	running := r.sit(r.Service, "Bob", "")
	r.at(6 * time.Hour).did(r.Award(t.Context(), cup, "Ann", "Bob"))
	r.at(time.Hour).moves(running, kinds.Stop)
	r.want("Ann beat Bob by award: won by Ann")
}

func TestNoRulingIsOverturnedAfterTheClockIsSetBackTwice(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Wins: 1}, "Ann Bob Cy")
	running := r.round("Bob", "Ann", false)
	r.at(9 * time.Hour).did(r.Award(t.Context(), cup, "Ann", "Bob"))
	r.at(6*time.Hour).beat("Cy", "Bob")
	running.PlayedAt = r.at(3 * time.Hour).now()
	r.save(running)
	r.want("Cy beat Bob 1-0; Ann v Cy; Ann beat Bob by award: 2 of 3 fixtures decided")
}

func TestALeaguesGamesStayBeforeItsRulingsWhenTheClockIsSetBack(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Wins: 1}, "Ann Bob Cy")
	r.at(5*time.Hour).beat("Bob", "Ann")
	r.at(6 * time.Hour).did(r.Withdraw(t.Context(), cup, "Bob"))
	r.at(time.Hour).beat("Cy", "Ann")
	if got := r.summary(); !strings.Contains(got, "Bob beat Ann 1-0") {
		t.Errorf("the league has %s", got)
	}
}

func TestASprintsScoresStayWithTheirPlayersWhenTheClockIsSetBack(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Sprint, Game: kind("candycrush"), Ends: "1h"}, "Ann Bob")
	r.update(func(w *repo.Writer) error { // as the ratings might have seeded them
		event, err := w.Event(cup)
		if err == nil {
			slices.Reverse(event.Entrants)
			if _, err = w.RemoveEvent(cup); err == nil {
				_, err = w.SaveEvent(event)
			}
		}
		return err
	})
	swaps, points := r.swaps(2)
	r.at(30*time.Minute).moves(r.sit(r.Service, "Bob", ""), swaps[0], swaps[1], kinds.Resign)
	r.at(10 * time.Minute).moves(r.sit(r.Service, "Ann", ""))
	r.wantTable("1 Bob %d finished, 2 Ann 0 playing", points)
}

func TestAMergeAfterAClockRanAheadStillForfeits(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Wins: 1}, "Ann Bob Cy Dee")
	r.at(8760*time.Hour).beat("Dee", "Cy")
	running := r.at(time.Hour).round("Dee", "Bob", false)
	r.update(func(w *repo.Writer) error {
		_, err := w.RenamePlayer("Ann", "Anna", noon().Add(8760*time.Hour))
		r.ok(err)
		_, err = w.MergePlayers("Anna", "Dee", r.now())
		return err
	})
	running.PlayedAt = r.at(2 * time.Hour).now()
	r.save(running)
	r.want("Dee beat Dee, who withdrew; Bob v Cy; Dee v Cy; Bob beat Dee, who withdrew; Dee v Bob; Dee beat Cy 1-0: 3 of 6 fixtures decided")
}

func TestAVoidAfterAClockRanAheadDelaysNoDeadline(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Knockout, Game: kind("prs"), Wins: 1, Round: "1h"}, "Ann Bob Cy")
	id := r.at(8760*time.Hour).beat("Cy", "Bob")
	r.void(id, true)
	r.at(30*time.Minute).void(id, false)
	if due := r.event().Fixtures[2].DueAt.Sub(noon()).Round(time.Minute); due != 90*time.Minute {
		t.Errorf("the final is due after %v", due)
	}
}
