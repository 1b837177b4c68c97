package repo

import (
	"slices"
	"strings"
	"time"

	"tmge/games"
	"tmge/players/events"
)

// staleEvents is what a transaction's changes leave to do for events.
type staleEvents struct {
	// fixtures has, by each event's key, the key of its one stale fixture, or "" for all.
	fixtures map[string]string
	// voidedAt is set once a person has voided games, as opposed to an import.
	voidedAt time.Time
}

func (s *staleness) markEvent(key string) {
	if s.events.fixtures == nil {
		s.events.fixtures = map[string]string{}
	}
	s.events.fixtures[key] = ""
}

func (s *staleness) markFixture(key string) {
	event, _, _ := strings.Cut(key, "/")
	other, marked := s.events.fixtures[event]
	s.markEvent(event)
	if !marked || other == key {
		s.events.fixtures[event] = key
	}
}

// markFixturesOf notes that the games g which scope selects are about to change or go.
func (w *Writer) markFixturesOf(scope string, args ...any) error {
	keys, err := list[string](w.Reader, `SELECT DISTINCT g.fixture FROM games g WHERE `+scope+` AND +g.fixture IS NOT NULL`, args...)
	for _, key := range keys {
		w.stale.markFixture(key)
	}
	return err
}

// refreshEvents brings fixtures and titles in step with the transaction's changes.
func (w *Writer) refreshEvents(stale staleEvents) error {
	for key, fixture := range stale.fixtures {
		found, err := w.soundEvents(`WHERE key = ?`, key)
		switch {
		case err != nil:
		case len(found) == 0:
			err = w.clearFixtures(key)
		case found[0].Kind == events.League && fixture != "":
			err = w.refreshLeagueFixture(found[0], fixture)
		case found[0].Kind == events.Knockout && !stale.voidedAt.IsZero():
			err = w.refreshAfterVoid(found[0], stale.voidedAt)
		default:
			err = w.rebuildFixtures(found[0])
		}
		if err == nil {
			err = w.exec(`UPDATE events SET edition = random() WHERE key = ?`, key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// refreshLeagueFixture recounts just one fixture, so that a save in a large league stays quick.
func (r *Reader) refreshLeagueFixture(event events.Event, key string) error {
	pair, valid := event.PairIn(key)
	if !valid {
		return nil
	}
	var othersLeft bool
	_, err := r.find(&othersLeft, `SELECT EXISTS (SELECT 1 FROM derived_fixtures WHERE event = ? AND `+playable+` AND (first, second) <> (?, ?))`,
		event.Key, pair[0], pair[1])
	if err != nil {
		return err
	}
	if !othersLeft {
		return r.rebuildFixtures(event) // the title may be at stake
	}
	played, err := r.gamesFor(event, key, key)
	if err != nil {
		return err
	}
	for _, f := range event.FixturesFrom(played) {
		if f.Pair() == pair {
			return r.insertFixture(event, f)
		}
	}
	return nil
}

// refreshAfterVoid records an award for each fixture that stands because its winner has gone
// on, so that it still stands if that next game is voided or discarded later.
func (w *Writer) refreshAfterVoid(event events.Event, at time.Time) error {
	event, err := w.awardAsTheyStand(event, at, func(f events.Fixture) bool { return f.Status == events.Awarded && f.At.IsZero() })
	if err != nil {
		return err
	}
	return w.rebuildFixtures(event)
}

// awardAsTheyStand stores an award to the winner of each chosen fixture. It is dated after the
// fixture's games, so that they count again should they come back.
func (w *Writer) awardAsTheyStand(event events.Event, at time.Time, chosen func(events.Fixture) bool) (events.Event, error) {
	played, err := w.allGamesFor(event)
	if err != nil {
		return event, err
	}
	at = rulingTime(event, played, at)
	ruled := event
	ruled.Awards = nil
	for _, f := range event.FixturesFrom(played) {
		if f.Status != events.Bye && f.Winner != 0 && chosen(f) {
			ruled.Awards = append(ruled.Awards, events.Award{Pair: f.Pair(), Winner: f.Winner, SetAt: at})
		}
	}
	if _, err := w.SaveEvent(ruled); err != nil {
		return event, err
	}
	return event.Join(ruled)
}

// RulingTime returns the time to give a ruling that is made now. It comes after all that the
// event holds, even if another machine's clock ran ahead.
func (r *Reader) RulingTime(event events.Event, now time.Time) (time.Time, error) {
	played, err := r.allGamesFor(event)
	return rulingTime(event, played, now), err
}

func rulingTime(event events.Event, played []events.Game, now time.Time) time.Time {
	latest := max(millis(event.CreatedAt), millis(event.ClosedAt))
	for _, game := range played {
		latest = max(latest, millis(game.FinishedAt))
	}
	for _, award := range event.Awards {
		latest = max(latest, millis(award.SetAt))
	}
	for _, entrant := range event.Entrants {
		latest = max(latest, millis(entrant.WithdrawnSetAt))
	}
	return instant(max(millis(now), latest+1))
}

func (r *Reader) rebuildEvents() error {
	all, err := r.Events()
	for _, event := range all {
		if err := r.rebuildFixtures(event); err != nil {
			return err
		}
	}
	return err
}

func (r *Reader) clearFixtures(event string) error {
	if err := r.exec(`DELETE FROM derived_fixtures WHERE event = ?`, event); err != nil {
		return err
	}
	return r.exec(`DELETE FROM derived_titles WHERE event = ?`, event)
}

func (r *Reader) rebuildFixtures(event events.Event) error {
	played, err := r.allGamesFor(event)
	if err != nil {
		return err
	}
	if err := r.clearFixtures(event.Key); err != nil {
		return err
	}
	fixtures := event.FixturesFrom(played)
	for _, f := range fixtures {
		if err := r.insertFixture(event, f); err != nil {
			return err
		}
	}
	for _, seed := range event.Winners(fixtures) {
		err := r.exec(`INSERT INTO derived_titles (event, seed, at) VALUES (?, ?, ?)`, event.Key, seed, millis(event.EndedAt(fixtures)))
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) insertFixture(event events.Event, f events.Fixture) error {
	return r.exec(`INSERT OR REPLACE INTO derived_fixtures
		(event, round, number, key, first, second, status, winner, first_score, second_score, ties, game_id, at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		event.Key, f.Round, f.Number, event.FixtureKey(f.Pair()),
		f.Seeds[0], f.Seeds[1], string(f.Status), f.Winner, f.Score[0], f.Score[1], f.Ties, f.Game, millis(f.At))
}

func (r *Reader) allGamesFor(event events.Event) ([]events.Game, error) {
	return r.gamesFor(event, event.Key+"/", event.Key+"/~")
}

// gamesFor returns the games whose fixture keys lie in a range, in the order that
// [events.Event.FixturesFrom] needs. It leaves out any that is not a fair game of the event's kind
// between the fixture's two players, which only an edited file could bring.
func (r *Reader) gamesFor(event events.Event, firstKey, lastKey string) (played []events.Game, err error) {
	var game events.Game
	var key string
	var finishedAt int64
	var seated [2]int64
	var outcome games.Outcome
	into := []any{&game.ID, &key, &finishedAt, &game.Void, &seated[0], &seated[1], &game.Scores[0], &game.Scores[1], &outcome}
	err = r.scan(into, func() error {
		pair, valid := event.PairIn(key)
		if !valid {
			return nil
		}
		bySeat := pair
		if seated[0] != event.Entrant(pair[0]).Player {
			slices.Reverse(bySeat[:])
			slices.Reverse(game.Scores[:])
		}
		game.Pair, game.FinishedAt, game.Winner = pair, instant(finishedAt), 0
		switch outcome {
		case games.Win:
			game.Winner = bySeat[0]
		case games.Loss:
			game.Winner = bySeat[1]
		}
		if seated == [2]int64{event.Entrant(bySeat[0]).Player, event.Entrant(bySeat[1]).Player} {
			played = append(played, game)
		}
		return nil
	}, `SELECT g.id, g.fixture, coalesce(g.finished_at, 0), g.void, a.player_id, b.player_id, a.score, b.score, coalesce(a.outcome, '')
		FROM games g
			CROSS JOIN seats a ON a.game_id = g.id AND a.seat = 1 CROSS JOIN seats b ON b.game_id = g.id AND b.seat = 2
		WHERE g.fixture BETWEEN ? AND ? AND g.game = ? AND g.rated
		ORDER BY g.finished_at NULLS LAST, g.started_at, g.sitting_key, g.number`, firstKey, lastKey, event.Game)
	return played, err
}
