package events

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/games"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

func TestRandomEventsEndAndAgreeWithARecountOfTheirGames(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, random := newRig(t), rand.New(rand.NewPCG(seed, 13))
			plan := Plan{Kind: events.League, Game: kind("prs"), Wins: random.IntN(3)}
			if plan.Wins == 0 {
				plan.Game = kind("candycrush")
			}
			size := 2 + random.IntN(5)
			if seed%2 == 0 {
				plan.Kind, size = events.Knockout, 2+random.IntN(12)
			}
			for i := range size {
				plan.Players = append(plan.Players, fmt.Sprint("Player ", i+1))
			}
			r.start(plan)

			var midway []byte
			for step := 0; !r.event().Over; step++ {
				if step > 500 {
					t.Fatal("it does not end: ", r.summary())
				}
				r.randomStep(random, step)
				r.wantRecount()
				if step == 4 {
					midway = r.export()
				}
			}
			r.wantSound()
			if end := r.export(); midway != nil {
				r.wantImportsToCommute(midway, end)
			}
		})
	}
}

func (r *rig) randomStep(random *rand.Rand, step int) {
	e := r.event()
	open := eventview.Playable(e)
	if len(open) == 0 {
		r.Fatal("it is stuck: ", r.summary())
	}
	f, side := open[random.IntN(len(open))], random.IntN(2)
	one, other := e.Entrant(f.Seeds[side]).Name, e.Entrant(f.Seeds[1-side]).Name
	anyone, stored := e.Entrants[random.IntN(len(e.Entrants))], r.games()
	change := func(write func(*repo.Writer) error) {
		if anyone.Player != 0 && anyone.Name != one {
			r.update(write)
		}
	}
	switch dice := random.IntN(40); {
	case dice < 3:
		r.did(r.Award(r.Context(), cup, one, other))
	case dice == 3:
		r.did(r.Withdraw(r.Context(), cup, one))
	case dice < 9 && len(stored) > 0:
		if game := stored[random.IntN(len(stored))]; game.Players[0] != game.Players[1] {
			r.void(game.ID, !game.Void)
		}
	case dice == 9:
		change(func(w *repo.Writer) error {
			_, err := w.RenamePlayer(anyone.Name, fmt.Sprint("Renamed ", step), r.now())
			return err
		})
	case dice == 10:
		change(func(w *repo.Writer) error {
			_, err := w.MergePlayers(anyone.Name, one, r.now())
			return err
		})
	case dice == 11:
		change(func(w *repo.Writer) error { return w.RemovePlayer(anyone.Name, true) })
	default:
		r.save(r.round(one, other, dice < 19))
	}
}

func (r *rig) games() (stored []repo.Record) {
	r.ok(r.ledger.View(r.Context(), func(reader *repo.Reader) error {
		return reader.EachGame(func(record repo.Record, flaw error) error {
			stored = append(stored, record)
			return flaw
		})
	}))
	return stored
}

// recount returns what the stored games make of a fixture, with no regard to rulings. The
// winner of a league's tie is 0.
func recount(e reports.Event, f events.Fixture, stored []repo.Record) (winner int, decided bool) {
	wins := map[string]int{}
	for _, game := range stored {
		if game.Void || game.Fixture != e.FixtureKey(f.Pair()) {
			continue
		}
		if game.Result.Seats[0].Outcome == games.Tie {
			if e.Kind == events.League && e.Wins == 0 {
				return 0, true
			}
			continue
		}
		name := game.Players[0]
		wins[name]++
		if wins[name] >= e.Wins {
			return f.Seeds[slices.IndexFunc(f.Seeds[:], func(seed int) bool { return e.Entrant(seed).Name == name })], true
		}
	}
	return 0, false
}

func (r *rig) wantRecount() {
	e, stored := r.event(), r.games()
	tallies := make([]events.Standing, len(e.Entrants)+1)
	for _, f := range e.Fixtures {
		winner, decided := recount(e, f, stored)
		awarded := slices.ContainsFunc(e.Awards, func(a events.Award) bool { return a.Pair == f.Pair() && a.Winner == f.Winner })
		wentOn := e.Kind == events.Knockout && slices.ContainsFunc(e.Fixtures, func(later events.Fixture) bool {
			return later.Round > f.Round && later.Has(f.Winner) && later.Status != events.Ready
		})
		switch {
		case f.Status == events.Played && (!decided || winner != f.Winner), f.Status.Playable() && decided:
			r.Fatalf("the games give seed %d (%v) for %+v", winner, decided, f)
		case f.Status == events.Awarded && !awarded && !e.Withdrawn(f.Opponent(f.Winner)) && !wentOn:
			r.Fatalf("nothing explains %+v", f)
		case f.Status == events.Awarded && decided && e.Kind == events.League:
			r.Fatalf("the game won by seed %d is lost in %+v", winner, f)
		case f.Status == events.Awarded:
			winner = f.Winner
		case f.Status != events.Played:
			continue
		}
		for _, seed := range f.Seeds {
			tally := &tallies[seed]
			tally.Played++
			switch winner {
			case seed:
				tally.Wins, tally.Points = tally.Wins+1, tally.Points+3
			case 0:
				tally.Ties, tally.Points = tally.Ties+1, tally.Points+1
			default:
				tally.Losses++
			}
		}
	}
	for i, s := range e.Standings {
		want := tallies[s.Seed]
		want.Rank, want.Seed, want.SharesPoints, want.Among, want.OutInRound = s.Rank, s.Seed, s.SharesPoints, s.Among, s.OutInRound
		outOfOrder := e.Kind == events.League && i > 0 && e.Standings[i-1].Points < s.Points
		if s != want || outOfOrder || e.Kind == events.Knockout && s.Losses > 1 {
			r.Fatalf("line %d of the table is %+v, but the games give %+v", i+1, s, want)
		}
	}
}

func (r *rig) wantImportsToCommute(earlier, later []byte) {
	alone := newRig(r.T).take(later)
	if got, want := alone.summary(), r.summary(); got != want {
		r.Fatalf("a new ledger has\n%s\nnot\n%s", got, want)
	}
	forwards, backwards := newRig(r.T).take(earlier, later), alone.take(earlier)
	if forwards.summary() != backwards.summary() {
		r.Fatalf("the order of imports matters:\n%s\n%s", forwards.summary(), backwards.summary())
	}
	backwards.wantSound()
}
