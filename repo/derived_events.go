package repo

import (
	"strings"
	"time"

	"tmge/players/events"
)

// pendingEvents lists the events whose fixtures must be recomputed before a transaction commits.
type pendingEvents struct {
	// fixtures has, by each event's key, the key of its one stale fixture, or "" for all.
	fixtures map[string]string
	// voidedAt is set once a person has voided games, as opposed to an import.
	voidedAt time.Time
	// importing says that the changes come from another ledger.
	importing bool
}

func (s *pendingRefresh) markEvent(key string) {
	if s.events.fixtures == nil {
		s.events.fixtures = map[string]string{}
	}
	s.events.fixtures[key] = ""
}

func (s *pendingRefresh) markFixture(key string) {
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
func (w *Writer) refreshEvents(stale pendingEvents) error {
	for key, fixture := range stale.fixtures {
		event, found, err := w.EventByKey(key)
		redated := false
		if found && !stale.importing {
			redated, err = w.correctFutureTimes(&event, fixture)
		}
		switch {
		case err != nil:
		case !found:
			err = w.clearFixtures(key)
		case event.Kind == events.League && fixture != "" && !redated:
			err = w.refreshLeagueFixture(event, fixture)
		case event.Kind == events.Knockout && !stale.voidedAt.IsZero():
			err = w.refreshAfterVoid(event, stale.voidedAt)
		default:
			err = w.rebuildFixtures(event)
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

// refreshAfterVoid handles a knock-out fixture whose game was voided after its winner had begun the next round. It
// stores an award to that winner, so that the bracket holds even if the next game is voided too.
func (w *Writer) refreshAfterVoid(event events.Event, at time.Time) error {
	event, err := w.awardCurrentWinners(event, at, func(f events.Fixture) bool { return f.Status == events.Awarded && f.At.IsZero() })
	if err != nil {
		return err
	}
	return w.rebuildFixtures(event)
}

// awardCurrentWinners stores an award to the winner of each chosen fixture. It is dated after the
// fixture's games, so that they count again should they come back.
func (w *Writer) awardCurrentWinners(event events.Event, at time.Time, chosen func(events.Fixture) bool) (events.Event, error) {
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
		(event, round, number, key, first, second, status, winner, first_score, second_score, ties, game_id, at,
			reason, due_at, last_call_at, awaits_first, awaits_second)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		event.Key, f.Round, f.Number, event.FixtureKey(f.Pair()),
		f.Seeds[0], f.Seeds[1], string(f.Status), f.Winner, f.Score[0], f.Score[1], f.Ties, f.Game, millis(f.At),
		string(f.Reason), millis(f.DueAt), millis(f.LastCallAt), f.Awaits[0], f.Awaits[1])
}
