package simulate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	clubevents "tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/play"
	"tmge/games"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// The most entrants of each made-up event.
const (
	knockoutPlayers = 12
	leaguePlayers   = 8
)

// addEvents plays a knock-out of matches to its end, and two thirds of a league of races, on the last day.
func (w *world) addEvents(ctx context.Context, ledger *repo.Ledger) error {
	can := func(trait func(kinds.Traits) bool) *kinds.Kind {
		return w.games[slices.IndexFunc(w.games, func(game *kinds.Kind) bool { return trait(game.Newest()) })]
	}
	knockout := events.Event{GivenName: "Cup", Kind: events.Knockout, Wins: play.DefaultWins, CreatedAt: w.plan.Until.Add(-20 * time.Hour)}
	league := events.Event{GivenName: "League", Kind: events.League, CreatedAt: w.plan.Until.Add(-15 * time.Hour)}
	if err := w.playEvent(ctx, ledger, knockout, can(func(can kinds.Traits) bool { return can.Match }), knockoutPlayers); err != nil {
		return err
	}
	return w.playEvent(ctx, ledger, league, can(func(can kinds.Traits) bool { return can.Race && !can.Timed }), leaguePlayers)
}

func (w *world) playEvent(ctx context.Context, ledger *repo.Ledger, event events.Event, game *kinds.Kind, most int) error {
	event.Key, event.Game = fmt.Sprintf("%016x", w.random.Uint64()), game.ID
	err := ledger.Update(ctx, func(writer *repo.Writer) error {
		for _, person := range w.people[:min(most, len(w.people))] {
			player, err := writer.Player(person.name)
			if err != nil {
				return err
			}
			event.Entrants = append(event.Entrants, events.Entrant{Player: player.ID, Name: player.Name})
		}
		if err := clubevents.Seed(writer.Reader, game.ID, event.Entrants, w.plan.Until); err != nil {
			return err
		}
		_, err := writer.SaveEvent(event)
		return err
	})
	// Each transaction plays one fixture, since the next ones follow from its commit.
	for at, done := event.CreatedAt, false; err == nil && !done; {
		at = at.Add(20 * time.Minute)
		err = ledger.Update(ctx, func(writer *repo.Writer) error {
			fixtures, err := writer.Fixtures(event)
			next := slices.IndexFunc(fixtures, func(f events.Fixture) bool { return f.Status.Playable() })
			done = next < 0 || event.Kind == events.League && next >= 2*len(fixtures)/3
			if err != nil || done {
				return err
			}
			return w.playFixture(writer, event, fixtures[next].Pair(), game, at)
		})
	}
	return err
}

// playFixture plays one race, or the rounds of one match.
func (w *world) playFixture(writer *repo.Writer, event events.Event, pair events.Pair, game *kinds.Kind, at time.Time) error {
	t := &table{random: w.splitRandom(), thrower: bots.NewThrower(players.Easy, w.random.Int64(), nil)}
	for _, seed := range pair {
		t.people = append(t.people, w.people[slices.IndexFunc(w.people, func(p person) bool { return p.name == event.Entrant(seed).Name })])
	}
	key, seed, wins := play.SittingKey(at, w.random.Uint64()), w.random.Int64N(1<<53), map[games.Outcome]int{}
	for number := 1; number == 1 || max(wins[games.Win], wins[games.Loss]) < event.Wins; number++ {
		setup := games.Setup{Rules: game.Rules, Seed: games.SittingSeed(seed, number), Seats: 2, Race: game.Newest().Race}
		contest, err := t.play(game, setup)
		if err != nil {
			return err
		}
		record := dated(repo.Record{
			Sitting: key, Number: number, Game: game.ID, Setup: setup, Wins: event.Wins, Fixture: event.FixtureKey(pair),
			Players: t.names(), Moves: contest.Moves(), Result: contest.State().Result(),
		}, at.Add(time.Duration(number)*5*time.Second).Truncate(time.Millisecond))
		if setup.Race {
			record.RunsPlayedAt = [2]time.Time{record.PlayedAt, record.PlayedAt}
		}
		if _, err := writer.Save(record); err != nil {
			return err
		}
		wins[record.Result.Seats[0].Outcome]++
	}
	return nil
}
