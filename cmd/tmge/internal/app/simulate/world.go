package simulate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/play/campaign"
	"tmge/games"
	"tmge/games/prs"
	"tmge/players"
	"tmge/repo"
)

// person is a made-up player with tastes that the reports can discover.
type person struct {
	name string
	// skill, from 0 to 1, is how often they take the best swap or the right armor.
	skill float64
	// favourite is the throw that they fall back on.
	favourite prs.Throw
}

// world decides who plays what, and when.
type world struct {
	plan     Plan
	random   *rand.Rand
	people   []person
	calendar calendar
	games    []*kinds.Kind
	// campaigns has how far each person has come in each campaign.
	campaigns map[campaignKey]campaign.Progress
	sittings  int
	played    int
}

type campaignKey struct{ game, player string }

// LaterGames returns those that came after the first release. They are simulated only when asked for.
func LaterGames() []*kinds.Kind {
	return slices.DeleteFunc(kinds.All(), func(kind *kinds.Kind) bool { return kinds.FirstRelease(kind.ID, 1) == 1 })
}

func newWorld(plan Plan) *world {
	// Plans that differ must not share sitting keys, or their ledgers could not be merged.
	shape := uint64(plan.Games)<<32 ^ uint64(plan.Players)<<16 ^ uint64(plan.Days)
	w := &world{plan: plan, random: rand.New(rand.NewPCG(uint64(plan.Seed), shape)), games: kinds.All(), campaigns: map[campaignKey]campaign.Progress{}}
	later := LaterGames()
	w.games = slices.DeleteFunc(w.games, func(kind *kinds.Kind) bool {
		return slices.Contains(later, kind) && !slices.Contains(plan.Also, kind.ID)
	})
	for i := range plan.Players {
		w.people = append(w.people, person{madeUpName(i), 0.15 + 0.8*w.random.Float64(), prs.Throw(w.random.IntN(3))})
	}
	w.calendar = newCalendar(plan.Until, plan.Days, w.splitRandom())
	return w
}

// splitRandom returns a separate random source for a part whose draws depend on the date, so that
// the date changes nothing else.
func (w *world) splitRandom() *rand.Rand {
	return rand.New(rand.NewPCG(w.random.Uint64(), w.random.Uint64()))
}

// madeUpName gives plain nicknames first, then pairs of words, then numbered pairs.
func madeUpName(n int) string {
	nouns := strings.Fields("Otter Magpie Badger Lynx Heron Gecko Marten Puffin Walrus Ibex Koala Raven Tapir Newt Bison Wren")
	adjectives := strings.Fields("Amber Brisk Cosy Dapper Eager Fuzzy Gentle Hasty Jolly Keen Lucky Mellow Nimble Plucky Quiet Rusty")
	name, round := nouns[n%len(nouns)], n/len(nouns)
	if round > 0 {
		name = adjectives[(round-1)%len(adjectives)] + " " + name
	}
	if round > len(adjectives) {
		name += fmt.Sprint(" ", (round-1)/len(adjectives)+1)
	}
	return name
}

// playBatch plays whole sittings until it has at least size games, or the plan is fulfilled.
func (w *world) playBatch(size int) (batch []repo.Record, err error) {
	for len(batch) < size && w.played < w.plan.Games && err == nil {
		var sitting []repo.Record
		sitting, err = w.playSitting()
		batch = append(batch, sitting...)
	}
	return batch, err
}

func (w *world) playSitting() ([]repo.Record, error) {
	// The first sittings are one game of each kind, so that even a tiny ledger has them all.
	game, length := w.games[w.sittings%len(w.games)], 1
	if w.sittings >= len(w.games) {
		game = w.games[w.random.IntN(len(w.games))]
		if habit := habitsOf(game); habit.longest > habit.shortest {
			length = habit.shortest + w.random.IntN(habit.longest-habit.shortest+1)
		}
	}
	length = min(length, w.plan.Games-w.played)
	start := w.calendar.at(float64(w.played) / float64(w.plan.Games))
	room := w.calendar.at(float64(w.played+length) / float64(w.plan.Games)).Sub(start)
	w.sittings, w.played = w.sittings+1, w.played+length

	table := w.seat(game)
	key, seed := play.SittingKey(start, w.random.Uint64()), w.random.Int64N(1<<53)
	daily := len(table.names()) == 1 && game.Newest().Daily && w.random.IntN(3) > 0
	pace := min(6*time.Second, room/time.Duration(length+1))
	records := make([]repo.Record, length)
	for i := range records {
		end := start.Add(time.Duration(i+1) * pace).Truncate(time.Millisecond)
		setup := games.Setup{
			Rules: game.Rules, Seed: games.SittingSeed(seed, i+1), Seats: len(table.names()), Computer: table.bot != "", Daily: daily,
		}
		if daily {
			setup.Seed = play.DailySeed(end)
		}
		own := campaignKey{game.ID, table.names()[0]}
		if game.Levels != nil {
			if w.campaigns[own] == nil {
				w.campaigns[own] = campaign.ProgressOf(game.Levels(), nil)
			}
			setup.Level = w.campaigns[own].Next()
		}
		contest, err := table.play(game, setup)
		if err != nil {
			return nil, err
		}
		records[i] = dated(repo.Record{
			Sitting: key, Number: i + 1, Game: game.ID, Setup: setup, Players: table.names(),
			Moves: contest.Moves(), Result: contest.State().Result(),
		}, end)
		if game.Levels != nil {
			w.campaigns[own] = w.campaigns[own].With(records[i])
		}
	}
	return records, nil
}

// dated sets a record's times, counting back from its end by the time that its levels took.
func dated(record repo.Record, end time.Time) repo.Record {
	record.StartedAt, record.PlayedAt = end, end
	record.LevelsEndedAt = make([]time.Time, len(record.Result.Levels))
	for i, level := range slices.Backward(record.Result.Levels) {
		record.LevelsEndedAt[i] = record.StartedAt
		record.StartedAt = record.StartedAt.Add(-time.Duration(level.MillisUsed) * time.Millisecond)
	}
	return record
}

// seat picks the players of a sitting. Earlier people play more, and most often with those
// next to them in the list, which makes for rivalries.
func (w *world) seat(game *kinds.Kind) *table {
	count := len(w.people)
	first := w.random.IntN(count)
	if w.random.IntN(2) == 0 {
		first = min(first, w.random.IntN(count))
	}
	t := &table{random: w.splitRandom(), people: []person{w.people[first]}}
	switch can, company := game.Newest(), w.random.IntN(10); {
	case !can.Turns && len(can.Bots) == 0:
	case !can.Turns:
		t.bot = can.Bots[company/4%len(can.Bots)]
	case company < 6 || len(can.Bots) == 0:
		reach := count - 1
		if company < 4 {
			reach = min(reach, 3)
		}
		t.people = append(t.people, w.people[(first+1+w.random.IntN(reach))%count])
	case !game.Solo || company == 6 || len(can.Bots) == 1:
		t.bot = players.Easy
	case company == 7:
		t.bot = players.Medium // the hard one's search would take a thousand times as long
	}
	return t
}
