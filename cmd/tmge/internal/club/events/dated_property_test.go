package events

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
)

// TestRandomDatedEventsEndAlikeWithAndWithoutAServer gives two ledgers the same games and requests.
// One keeps the time whenever it is needed, and the other only before each of them.
func TestRandomDatedEventsEndAlikeWithAndWithoutAServer(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			plan := Plan{Kind: []events.Kind{events.League, events.Knockout}[seed%2], Game: kind("prs"), Wins: 2, Round: "1h"}
			if seed%3 == 0 {
				plan.Ends = "150m"
			}
			names := "Ann Bob Cy Dee Eve"
			served, unserved := datedRig(t, plan, names), newRig(t).at(0)
			plan.Players = strings.Fields(names)
			unserved.start(plan)
			random, now := rand.New(rand.NewPCG(seed, 21)), time.Duration(0)
			for step := 0; !served.event().Over; step++ {
				if step > 200 {
					t.Fatal("it does not end: ", served.summary())
				}
				next := served.keepAt(now)
				for now += time.Duration(1+random.IntN(25)) * time.Minute; next != 0 && next <= now; {
					next = served.keepAt(next)
				}
				dice := random.Uint64()
				for _, r := range []*rig{served, unserved} {
					r.keepAt(now)
					r.randomRequest(rand.New(rand.NewPCG(dice, 0)), step)
				}
				if ours, theirs := served.event(), unserved.event(); !slices.Equal(ours.Fixtures, theirs.Fixtures) {
					t.Fatalf("at step %d:\n%v\n%v", step, ours.Fixtures, theirs.Fixtures)
				}
				if step%8 == 3 {
					served.wantViewsToAgree()
				}
			}
			served.wantViewsToAgree()
			newRig(t).take(served.export()).want(served.summary())
		})
	}
}

// randomRequest plays a round, or makes a request that may be refused.
func (r *rig) randomRequest(random *rand.Rand, step int) {
	e, ctx := r.event(), r.Context()
	f := e.Fixtures[random.IntN(len(e.Fixtures))]
	dice := random.IntN(20)
	if open := eventview.Playable(e); dice > 7 && len(open) > 0 {
		f = open[random.IntN(min(len(open), 2))]
	}
	side := random.IntN(2)
	one, other := e.Entrant(f.Seeds[side]).Name, e.Entrant(f.Seeds[1-side]).Name
	switch {
	case dice == 0:
		r.Add(ctx, cup, fmt.Sprintf("%c%d", 'K'+step%16, step))
	case dice == 1:
		r.Extend(ctx, cup, 20*time.Minute)
	case dice == 2:
		r.Award(ctx, cup, one, other)
	case dice == 3:
		r.Disqualify(ctx, cup, one)
	case dice < 6:
		r.UndoAward(ctx, cup, one, other)
	case dice < 8 && f.Game != 0:
		r.void(f.Game, true)
	case f.Status.Playable():
		r.beat(one, other)
	}
}

func (r *rig) query(rows any, statement string) {
	r.Helper()
	db, err := sqlx.Open("sqlite", r.ledger.Path())
	r.ok(err)
	defer db.Close()
	r.ok(db.Select(rows, statement))
}

func (r *rig) wantViewsToAgree() {
	r.Helper()
	e := r.event()
	var got, want []string
	r.query(&got, `SELECT concat_ws(' ', kind, rank, player, played, wins, ties, losses, points, coalesce(score, 0)) FROM standings
		UNION ALL SELECT concat_ws(' ', round, status, coalesce(due_at, '-'), json_array_length(waiting_for)) FROM fixtures`)
	for _, s := range e.Standings {
		want = append(want, strings.TrimSpace(fmt.Sprintln(e.Kind, s.Rank, e.Entrant(s.Seed).Name, s.Played, s.Wins, s.Ties, s.Losses, s.Points, s.Score)))
	}
	for _, f := range e.Fixtures {
		due := "-"
		if !f.DueAt.IsZero() {
			due = f.DueAt.Format("2006-01-02 15:04:05.000")
		}
		want = append(want, strings.TrimSpace(fmt.Sprintln(f.Round, f.Status, due, len(eventview.AwaitedSeeds(f)))))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		r.Fatalf("the views have\n%q, not\n%q", got, want)
	}
}

func TestTheViewOfMatchesHasBothSidesAndNoOutcomeUntilTheEnd(t *testing.T) {
	r := datedRig(t, Plan{Kind: events.League, Game: kind("prs"), Wins: 2}, `Ann B"o\b`)
	want := func(want string) {
		t.Helper()
		var got []string
		r.query(&got, `SELECT concat_ws(' ', player, opponent, wins, opponent_wins, outcome, finished_at) FROM matches
			UNION ALL SELECT value FROM fixtures, json_each(waiting_for)`)
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	round := r.round("Ann", `B"o\b`, false)
	r.save(round)
	want(`Ann B"o\b 1 0; B"o\b Ann 0 1; Ann; B"o\b`)
	round.Number++
	r.save(round)
	want(`Ann B"o\b 2 0 win 2026-03-27 11:00:00.000; B"o\b Ann 0 2 loss 2026-03-27 11:00:00.000`)
}
