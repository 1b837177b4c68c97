package repo

import (
	"fmt"
	"strings"
	"time"

	"tmge/players"
	"tmge/players/events"
)

type fixtureRow struct {
	Round, Number, First, Second, Winner, Ties int
	Status                                     events.Status
	FirstScore                                 int   `db:"first_score"`
	SecondScore                                int   `db:"second_score"`
	GameID                                     int64 `db:"game_id"`
	At, Due, LastCall                          int64
	Reason                                     events.Reason
	AwaitsFirst, AwaitsSecond                  bool
}

// playable holds for the rows of the index derived_fixtures_playable.
const playable = `(status = 'ready' OR status = 'playing')`

// Fixtures returns an event's fixtures by round, as of the last commit.
func (r *Reader) Fixtures(event events.Event) ([]events.Fixture, error) {
	return r.fixturesWhere(event, `true`)
}

// PlayableFixtures returns those of an event's fixtures that one seed can play now, by round.
func (r *Reader) PlayableFixtures(event events.Event, seed int) ([]events.Fixture, error) {
	return r.fixturesWhere(event, playable+` AND ? IN (first, second)`, seed)
}

func (r *Reader) fixturesWhere(event events.Event, condition string, args ...any) ([]events.Fixture, error) {
	rows, err := list[fixtureRow](r, `SELECT round, number, first, second, status, winner, first_score, second_score, ties, game_id, at,
			reason, due_at AS due, last_call_at AS lastcall, awaits_first AS awaitsfirst, awaits_second AS awaitssecond
		FROM derived_fixtures WHERE event = ? AND `+condition+` ORDER BY round, number`, append([]any{event.Key}, args...)...)
	fixtures := make([]events.Fixture, len(rows))
	for i, row := range rows {
		f := events.Fixture{
			Round: row.Round, Number: row.Number, Seeds: [2]int{row.First, row.Second}, Status: row.Status, Winner: row.Winner,
			Score: [2]int{row.FirstScore, row.SecondScore}, Ties: row.Ties, Game: row.GameID, At: fromMillis(row.At),
			Reason: row.Reason, DueAt: fromMillis(row.Due), LastCallAt: fromMillis(row.LastCall), Awaits: [2]bool{row.AwaitsFirst, row.AwaitsSecond},
		}
		if !fits(f, event) {
			return nil, advise(fmt.Errorf("the fixtures of %s were changed outside tmge", event.Name), "; %s rebuilds them", "db check --repair")
		}
		fixtures[i] = f
	}
	return fixtures, err
}

// fits reports whether a stored fixture names only seeds and rounds that its event has.
func fits(f events.Fixture, event events.Event) bool {
	pair, lowest := f.Pair(), 0
	if event.Kind == events.League {
		lowest = 1
	}
	knownSeeds := pair[0] >= lowest && pair[1] <= len(event.Entrants) && (f.Winner == 0 || f.Has(f.Winner))
	return knownSeeds && f.Round >= 1 && f.Round <= event.Rounds()
}

// EventsUnderWay returns the events that have a fixture to play now, the oldest first. With a
// player's ID other than 0, it returns only those in which that player has one.
func (r *Reader) EventsUnderWay(player int64) ([]events.Event, error) {
	if player == 0 {
		return r.undamagedEvents(`WHERE EXISTS (SELECT 1 FROM derived_fixtures WHERE event = events.key AND ` + playable + `) ORDER BY created_at, key`)
	}
	return r.undamagedEvents(`WHERE key IN (SELECT e.event FROM event_entrants e WHERE e.player_id = ? AND EXISTS (
		SELECT 1 FROM derived_fixtures WHERE event = e.event AND `+playable+` AND e.seed IN (first, second))) ORDER BY created_at, key`, player)
}

// EventsToEnter returns the events that anyone may enter, the oldest first: those open for
// sign-up, and the sprints for everyone that have not ended.
func (r *Reader) EventsToEnter() ([]events.Event, error) {
	return r.undamagedEvents(`WHERE closed_at = 0 AND iif(json_valid(calendar), calendar ->> 'sign_up' AND (sprint OR calendar ->> 'undrawn'), 0)
		ORDER BY created_at, key`)
}

// CountPlayable returns how many of an event's fixtures can be played now.
func (r *Reader) CountPlayable(event events.Event) (count int, err error) {
	_, err = r.find(&count, `SELECT count(*) FROM derived_fixtures WHERE event = ? AND `+playable, event.Key)
	return count, err
}

// EventEditions returns a number for each event, by its key, that changes when its fixtures may have.
func (r *Reader) EventEditions() (map[string]int64, error) {
	editions := map[string]int64{}
	var key string
	var edition int64
	return editions, r.scan([]any{&key, &edition}, func() error {
		editions[key] = edition
		return nil
	}, `SELECT key, edition FROM events`)
}

// EventTimes returns, by key, when each event that this ledger made has its next start, deadline or
// end. One that has none to come is left out.
func (r *Reader) EventTimes() (map[string]time.Time, error) {
	times := map[string]time.Time{}
	// Every command asks, and most ledgers have no dated event, so they are spared compiling the query below.
	if dated, err := r.find(new(int), `SELECT 1 FROM events WHERE calendar IS NOT NULL LIMIT 1`); !dated {
		return times, err
	}
	var key, date string
	var due int64
	return times, r.scan([]any{&key, &date, &due}, func() error {
		if at, err := time.Parse(time.RFC3339, date); err == nil {
			times[key] = at
		} else if due != 0 {
			times[key] = fromMillis(due)
		}
		return nil
	}, `SELECT key, coalesce(iif(calendar ->> 'undrawn', calendar ->> 'starts_at', iif(sprint, calendar ->> 'ends_at', '')), ''),
			coalesce((SELECT min(due_at) FROM derived_fixtures INDEXED BY derived_fixtures_due WHERE event = events.key AND due_at > 0 AND `+playable+`), 0)
		FROM events WHERE json_valid(calendar) AND NOT imported AND closed_at = 0`)
}

// EventByKey returns the event with this key, or the one that a game's fixture key names.
func (r *Reader) EventByKey(key string) (event events.Event, found bool, err error) {
	key, _, _ = strings.Cut(key, "/")
	sound, err := r.undamagedEvents(`WHERE key = ?`, key)
	if len(sound) == 0 {
		return event, false, err
	}
	return sound[0], true, err
}

// RatingAt returns a player's rating in a game as it stood at a time, for seeding.
func (r *Reader) RatingAt(player int64, game string, at time.Time) (float64, error) {
	rating := players.NewRating().Value
	_, err := r.find(&rating, `SELECT rating FROM derived_rating_history INDEXED BY derived_rating_history_by_finish
		WHERE player_id = ? AND game = ? AND finished_at <= ? ORDER BY finished_at DESC, number DESC LIMIT 1`, player, game, millis(at))
	return rating, err
}

// FixtureGames returns the IDs of the finished games with a fixture's key, in the order played.
func (r *Reader) FixtureGames(key string) ([]int64, error) {
	return list[int64](r, `SELECT id FROM games WHERE fixture = ? AND +finished_at IS NOT NULL AND NOT void ORDER BY +finished_at, id`, key)
}

// Title is an event that a player won.
type Title struct {
	Event string
	Kind  events.Kind
	Game  string
	At    time.Time
	// Shared says that others won it too.
	Shared bool
}

// Titles returns what a player has won within the scope's game and dates, the latest first.
func (r *Reader) Titles(player int64, scope Scope) (titles []Title, err error) {
	var title Title
	var at int64
	scope.Players = []int64{player}
	err = r.scan([]any{&title.Event, &title.Kind, &title.Game, &at, &title.Shared}, func() error {
		title.At = fromMillis(at)
		titles = append(titles, title)
		return nil
	}, `SELECT v.name, iif(v.sprint, 'sprint', v.kind), v.game, t.at, (SELECT count(*) FROM derived_titles WHERE event = v.key) > count(*)
		FROM event_entrants e CROSS JOIN derived_titles t ON t.event = e.event AND t.seed = e.seed CROSS JOIN events v ON v.key = e.event
		WHERE `+scope.hasPlayer("e.player_id")+` AND `+scope.hasGame("v.game")+` AND `+during("t.at")+`
		GROUP BY v.key ORDER BY t.at DESC, v.key`, scope.args()...)
	return titles, err
}
