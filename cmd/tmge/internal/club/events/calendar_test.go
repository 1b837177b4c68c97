package events

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/games"
	"tmge/players/events"
	"tmge/repo"
)

func TestAKnockOutRunsItselfFromSignUpToTitle(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Knockout, Game: kind("prs"), Wins: 1, Starts: "12:30", Round: "10m"}, "")
	r.join("Eve Dee Cy Gus Bob Ann")
	r.did(r.Leave(t.Context(), cup, "Gus"))
	r.want(": open, 5 signed up")
	if next := r.keepAt(29 * time.Minute); next != 30*time.Minute {
		t.Fatalf("it is next needed at %v", next)
	}
	r.keepAt(30 * time.Minute)
	r.wantDue("Dee-Eve 40m, Bob-Cy 40m")
	r.at(33*time.Minute).beat("Cy", "Bob")
	r.at(34 * time.Minute).join("Fay") // only Ann's next fixture has not begun
	r.wantDue("Ann-Fay 44m, Dee-Eve 40m")
	if _, err := r.Join(t.Context(), cup, "Gus"); err == nil || !strings.Contains(err.Error(), "has begun the next round") {
		t.Errorf("a second latecomer got %v", err)
	}
	r.at(41 * time.Minute).did(r.Extend(t.Context(), cup, 5*time.Minute))
	r.at(48*time.Minute).beat("Fay", "Ann")
	r.wantDue("Fay-Cy 58m")
	r.at(50*time.Minute).beat("Fay", "Cy")
	r.want("Fay beat Ann 1-0; Dee and Eve did not play in time; Bob has a bye; Cy has a bye; Fay has a bye; Cy beat Bob 1-0; Fay beat Cy 1-0: won by Fay")
	if next := r.keepAt(time.Hour); next != 0 {
		t.Errorf("it is still needed at %v", next)
	}
}

func TestALeaguesRoundsFallDueInTurnAndLatecomersAtItsEnd(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Wins: 1, Starts: "1h", Round: "1h"}, "")
	r.join("Ann Bob Cy")
	r.at(90 * time.Minute).join("Al")
	r.wantDue("Bob-Cy 2h0m, Ann-Cy 3h0m, Ann-Bob 4h0m, Ann-Al 4h0m, Bob-Al 4h0m, Cy-Al 4h0m")
	r.beat("Ann", "Bob") // early
	r.at(150 * time.Minute).did(r.Extend(t.Context(), cup, 30*time.Minute))
	r.wantDue("Ann-Cy 3h30m, Ann-Al 4h30m, Bob-Al 4h30m, Cy-Al 4h30m")
	if _, err := r.at(210*time.Minute).Join(t.Context(), cup, "Dee"); err == nil || !strings.Contains(err.Error(), "last round") {
		t.Errorf("joining in the last round gave %v", err)
	}
	r.did(r.UndoAward(t.Context(), cup, "Cy", "Bob"))
	r.did(r.Award(t.Context(), cup, "Cy", "Ann"))
	r.wantDue("Bob-Cy 4h30m, Ann-Al 4h30m, Bob-Al 4h30m, Cy-Al 4h30m")
	r.at(4*time.Hour).beat("Bob", "Cy")
	r.did(r.Leave(t.Context(), cup, "Al"))
	r.want("Bob beat Cy 1-0; Cy beat Ann by award; Ann beat Bob 1-0; Ann beat Al, who withdrew; Bob beat Al, who withdrew; Cy beat Al, who withdrew: shared by Ann, Bob and Cy")
}

func TestADeadlineGivesARaceToWhoeverDidTheirPart(t *testing.T) {
	for want, moves := range map[string][2]string{
		"Ann and Bob did not play in time: over, with no winner":        {"", ""},
		"Bob beat Ann at the deadline, having finished: won by Bob":     {"swap swap", "stop"},
		"Bob beat Ann at the deadline, being ahead: won by Bob":         {"swap", "swap swap"},
		"Ann beat Bob at the deadline, by resignation: won by Ann":      {"hint", "resign"},
		"Ann and Bob were level at the deadline: shared by Ann and Bob": {"swap", "swap"},
	} {
		t.Run(want, func(t *testing.T) {
			r := datedRig(t, Plan{Kind: events.League, Game: kind("candycrush"), Ends: "1h"}, "Ann Bob")
			race := r.race("Ann", "Bob")
			for i, run := range moves {
				if run != "" {
					race = r.played(race, i+1, strings.Fields(run)...)
				}
			}
			r.keepAt(time.Hour)
			r.want(want)
			r.ok(r.ledger.View(t.Context(), func(reader *repo.Reader) error {
				totals, err := reader.Totals(repo.Scope{})
				if len(totals) > 0 {
					t.Errorf("the award counts as a game: %+v", totals)
				}
				return err
			}))
		})
	}
}

func TestAGameInPlayAtItsDeadlineGetsExtraTime(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Knockout, Game: kind("candycrush"), Round: "10m"}, "Ann Bob Cy Dee")
	r.at(9 * time.Minute)
	slow := r.played(r.played(r.race("Ann", "Dee"), 1, "swap"), 2, "swap")
	quick := r.played(r.played(r.race("Bob", "Cy"), 1, "swap"), 2, "swap")
	if next := r.keepAt(10 * time.Minute); next != 15*time.Minute {
		t.Fatalf("it is next needed at %v, not after half a span", next)
	}
	r.at(12*time.Minute).played(r.played(quick, 1, "resign"), 2, "stop")
	r.keepAt(14 * time.Minute)
	r.want("Ann v Dee, under way; Cy beat Bob 54-54; Cy waits for an opponent: 1 of 3 fixtures decided")
	r.keepAt(15 * time.Minute)
	r.at(16*time.Minute).played(r.played(slow, 1, "resign"), 2, "stop")
	r.want("Ann beat Dee at the deadline, level, as the higher seed; Cy beat Bob 54-54; Ann v Cy: 2 of 3 fixtures decided")
	r.wantDue("Ann-Cy 25m")
}

func TestTurnsOverDaysGoToWhoeverKeptTheOtherWaitingLess(t *testing.T) {
	e := events.Event{Kind: events.League, Entrants: []events.Entrant{{Name: "Ann"}, {Name: "Bob"}}}
	f := events.Fixture{Seeds: [2]int{1, 2}, DueAt: noon().Add(10 * time.Hour), LastCallAt: noon().Add(8 * time.Hour)}
	chose := func(seat int, hours int64) games.Move { return games.Move{Seat: seat, Millis: hours * 3_600_000} }
	for _, test := range []struct {
		moves    []games.Move
		lastHour time.Duration
		winner   int
	}{
		{[]games.Move{chose(2, 9)}, 9, 2},
		{[]games.Move{chose(1, 1), chose(2, 4)}, 4, 1},
		{[]games.Move{chose(1, 1), chose(2, 4), chose(2, 2)}, 6, 2}, // Ann has let Bob wait 4 hours, and he her 3
		{[]games.Move{chose(1, 1), chose(2, 4), chose(2, 4)}, 8, 1},
	} {
		game := repo.Record{Players: []string{"Ann", "Bob"}, Moves: test.moves, PlayedAt: noon().Add(test.lastHour * time.Hour)}
		if award := deadlineAward(e, f, game); award.Winner != test.winner || award.Reason != events.ReasonQuicker {
			t.Errorf("%v gives %+v", test.moves, award)
		}
	}
}

func TestAStoppedServerComesToTheSameOutcome(t *testing.T) {
	plan := Plan{Kind: events.Knockout, Game: kind("candycrush"), Starts: "1h", Round: "1h", Ends: "16:30"}
	running, stopped := datedRig(t, plan, "Ann Bob Cy Dee Eve Fay Gus Hal Ida"), newRig(t).at(0)
	plan.Players = strings.Fields("Ann Bob Cy Dee Eve Fay Gus Hal Ida")
	stopped.start(plan)
	for _, r := range []*rig{running, stopped} {
		r.keepAt(time.Hour)
		r.at(70*time.Minute).played(r.race("Ida", "Hal"), 1, "swap")
	}
	for next := running.keepAt(71 * time.Minute); next != 0; {
		next = running.keepAt(next)
	}
	stopped.keepAt(30 * 24 * time.Hour)
	stopped.want(running.summary())
	if !slices.Equal(running.event().Fixtures, stopped.event().Fixtures) || !running.event().Over {
		t.Errorf("the times differ:\n%v\n%v", running.event().Fixtures, stopped.event().Fixtures)
	}
}

func TestALateDrawSeedsByTheRatingsAtTheStart(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.Knockout, Game: kind("prs"), Wins: 1, Starts: "1h"}, "Ann Bob Cy")
	for hours, winner := range map[time.Duration]string{0: "Bob", 2: "Cy"} {
		game := r.at(hours*time.Hour).round(winner, "Ann", false)
		game.Fixture = ""
		r.save(game)
	}
	r.keepAt(3 * time.Hour)
	r.want("Bob has a bye; Cy v Ann; Bob waits for an opponent: 0 of 2 fixtures decided")
}

func TestASeriesKeepsItsLocalTimeAndEndsAfterThreeCallOffs(t *testing.T) {
	const day = 24 * time.Hour
	r := datedRig(t, Plan{Kind: events.Knockout, Game: kind("prs"), Starts: "tomorrow 2:30", Every: "day"}, "")
	r.join("Ann Bob")
	r.keepAt(day)
	if said := r.did(r.Join(t.Context(), cup, "Ann")); !strings.Contains(said, "Ann is in Cup 2026-03-29") {
		t.Error(said)
	}
	r.keepAt(2 * day)
	r.keepAt(40 * day)
	r.keepAt(41 * day)
	want := []string{
		"Cup, Sat 28 Mar 2026 02:30 CET: 0 of 1 fixture decided",
		"Cup 2026-03-29, Sun 29 Mar 2026 03:30 CEST: called off, with fewer than two players", // there is no 02:30
		"Cup 2026-03-30, Mon 30 Mar 2026 02:30 CEST: called off, with fewer than two players",
		"Cup 2026-05-07, Thu 7 May 2026 02:30 CEST: called off, with fewer than two players; its series has ended",
	}
	if got := r.all(); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	r.wantSound()
}

func TestAMonthlySeriesComesBackToItsDay(t *testing.T) {
	zone := noon().Location()
	series := events.Series{Every: "month", FirstStart: time.Date(2026, 1, 31, 9, 0, 0, 0, zone), FirstEnd: time.Date(2026, 2, 1, 17, 0, 0, 0, zone)}
	for n, want := range map[int]string{
		1: "Sat 28 Feb 2026 09:00 CET to Sun 1 Mar 2026 17:00 CET", 2: "Tue 31 Mar 2026 09:00 CEST to Wed 1 Apr 2026 17:00 CEST",
		25: "Tue 29 Feb 2028 09:00 CET to Wed 1 Mar 2028 17:00 CET",
	} {
		if start, end := occurrence(series, n, zone); dates.Full(start.In(zone))+" to "+dates.Full(end.In(zone)) != want {
			t.Errorf("number %d is %v to %v, want %s", n, start.In(zone), end.In(zone), want)
		}
	}
}

func TestTheOrganiserEndsASeries(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Starts: "1h", Every: "week"}, "Ann Bob")
	if said := r.at(2 * time.Hour).did(r.EndSeries(t.Context(), cup)); said != "Cup 2026-04-03 is the last of its series." {
		t.Error(said)
	}
	if r.keepAt(1000 * time.Hour); len(r.all()) != 2 || r.all()[1] != "Cup 2026-04-03, Fri 3 Apr 2026 13:00 CEST: 0 of 1 fixture decided" {
		t.Error(r.all())
	}
}

func TestOnlyTheLedgerThatMadeAnEventKeepsItsTime(t *testing.T) {
	home := datedRig(t, Plan{Kind: events.Knockout, Game: kind("prs"), Wins: 1, Starts: "1h", Round: "1h", Every: "week"}, "")
	home.join("Ann Bob Cy Eve")
	early := home.export()
	home.did(home.Leave(t.Context(), cup, "Eve"))
	home.join("Dee")
	away := newRig(t).at(0).take(early)
	away.keepAt(90 * time.Minute)
	away.want(": open, 4 signed up")
	if _, err := away.Join(t.Context(), cup, "Zoe"); err == nil || !strings.Contains(err.Error(), "another ledger") {
		t.Errorf("joining there gave %v", err)
	}
	home.keepAt(time.Hour)
	away.take(home.export(), early).beat("Dee", "Ann") // in time
	away.at(130*time.Minute).beat("Cy", "Bob")         // too late
	away.keepAt(5 * time.Hour)
	home.keepAt(140 * time.Minute)
	home.want("Ann and Dee did not play in time; Bob and Cy did not play in time; Nobody is left to play: over, with no winner")
	ours, theirs := home.export(), away.export()
	for _, r := range []*rig{home.take(theirs), away.take(ours), newRig(t).take(theirs, ours, early)} {
		r.want("Dee beat Ann 1-0; Bob and Cy did not play in time; Dee has a bye: won by Dee")
		if len(r.all()) != 2 {
			t.Error(r.all())
		}
	}
	if file := home.export(); !bytes.Contains(file, []byte(`"version":3`)) || !bytes.Equal(home.take(file).export(), file) {
		t.Errorf("its own export changes the ledger, or is not version 3:\n%s", file)
	}
}

func TestABadDateOrEntrySaysWhyAndChangesNothing(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Starts: "1h"}, "")
	r.join("Ann Robert")
	ctx := t.Context()
	_, _, err := r.New(ctx, Plan{Name: "Shield", Kind: events.Knockout, Game: kind("prs"), Players: []string{"Ann", "Robert"}})
	r.ok(err)
	before := r.export()
	start := func(plan Plan) error {
		if plan.Game == nil {
			plan.Game = kind("candycrush")
		}
		plan.Name += "Plate"
		_, _, err := r.New(ctx, plan)
		return err
	}
	refusal := func(_ string, err error) error { return err }
	for want, err := range map[string]error{
		"is in the past":         start(Plan{Kind: events.League, Starts: "2026-03-27 11:59"}),
		"clocks go forward":      start(Plan{Kind: events.League, Starts: "sunday 2:15"}),
		"not after its start":    start(Plan{Kind: events.League, Starts: "14:00", Ends: "13:00"}),
		"a sprint has no rounds": start(Plan{Kind: events.Sprint, Round: "1h"}),
		"match-3 game":           start(Plan{Kind: events.Sprint, Game: kind("prs")}),
		"repeats needs a start":  start(Plan{Kind: events.League, Every: "week"}),
		"repeats needs an end":   start(Plan{Kind: events.Sprint, Starts: "1h", Every: "week"}),
		`not "year"`:             start(Plan{Kind: events.League, Starts: "1h", Every: "year"}),
		"no room for the date":   start(Plan{Name: strings.Repeat("x", 40), Kind: events.League, Starts: "1h", Every: "day"}),
		"players, not 1":         start(Plan{Kind: events.League, Starts: "1h", Players: []string{"Ann"}}),
		"Ann is in Cup already":  refusal(r.Join(ctx, cup, "ann")),
		"did you mean Robert?":   refusal(r.Join(ctx, cup, "Robrt")),
		"Shield has no sign-up":  refusal(r.Join(ctx, "Shield", "Cy")),
		"takes someone out":      refusal(r.Leave(ctx, "Shield", "Ann")),
		"no bye left":            refusal(r.Add(ctx, "Shield", "Cy")),
		"no deadline to come":    refusal(r.Extend(ctx, "Shield", time.Hour)),
		"has not been drawn":     refusal(r.Award(ctx, cup, "Ann", "Robert")),
		"takes someone off its":  refusal(r.Disqualify(ctx, cup, "Ann")),
		"Cup does not repeat":    refusal(r.EndSeries(ctx, cup)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if !bytes.Equal(r.export(), before) {
		t.Error("the ledger changed")
	}
}

// BenchmarkKeepTime is what a server pays, at each change to its ledger, for 50 events with dates to come.
func BenchmarkKeepTime(b *testing.B) {
	ledger, err := repo.Open(b.Context(), b.TempDir()+"/tmge.db")
	if err != nil {
		b.Fatal(err)
	}
	defer ledger.Close()
	err = ledger.Update(b.Context(), func(w *repo.Writer) error {
		for i := range 50 {
			e := newEvent(events.League, "prs", 3, noon())
			e.GivenName, e.StartsAt, e.RoundLength, e.Undrawn = fmt.Sprint("League ", i), noon().Add(time.Hour), time.Hour, i%2 == 0
			for n := range 12 {
				player, _ := w.Player(fmt.Sprint("Player ", n))
				e.Entrants = append(e.Entrants, events.Entrant{Player: player.ID, Name: fmt.Sprint("Player ", n)})
			}
			if _, err := save(w, e); err != nil {
				return err
			}
		}
		return nil
	})
	for err == nil && b.Loop() {
		_, err = RunDue(b.Context(), ledger, noon())
	}
	if err != nil {
		b.Fatal(err)
	}
}
