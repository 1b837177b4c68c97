package repo

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"tmge/players"
	"tmge/players/events"
)

const selectEvents = `SELECT key, given_name, name, iif(sprint, 'sprint', kind) AS kind, game, wins, created_at, closed_at,
	imported, coalesce(calendar, 'null') AS calendar, coalesce(redated, 'null') AS redated FROM events `

type eventRow struct {
	Key, Name, Game   string
	GivenName         string `db:"given_name"`
	Kind              events.Kind
	Wins              int
	CreatedAt         int64 `db:"created_at"`
	ClosedAt          int64 `db:"closed_at"`
	Imported          bool
	Calendar, Redated []byte
}

// Events returns every event, the newest first. It passes over one that an edit has damaged.
func (r *Reader) Events() ([]events.Event, error) {
	return r.undamagedEvents(`ORDER BY created_at DESC, key DESC`)
}

// Event returns the event with this name, in any spelling of it, or [ErrNotFound].
func (r *Reader) Event(name string) (events.Event, error) {
	row, err := r.eventNamed(name)
	if err != nil {
		return events.Event{}, err
	}
	event, flaw, err := r.loadEvent(row)
	if flaw != nil {
		return event, damagedEvent(row, flaw)
	}
	return event, err
}

func damagedEvent(row eventRow, flaw error) error {
	return advise(fmt.Errorf("the event %s is damaged: %v", row.Name, flaw), "; %s forgets it and keeps its games", "event remove")
}

func (r *Reader) eventNamed(name string) (eventRow, error) {
	rows, err := list[eventRow](r, selectEvents)
	if err != nil {
		return eventRow{}, err
	}
	var names []string
	for _, row := range rows {
		if players.Key(row.Name) == players.Key(name) {
			return row, nil
		}
		names = append(names, row.Name)
	}
	if nearest, ok := players.Nearest(name, names); ok {
		return eventRow{}, failure(ErrNotFound, "there is no event %.60q; did you mean %s?", name, nearest)
	}
	return eventRow{}, advise(failure(ErrNotFound, "there is no event %.60q", name), "; %s lists them", "event")
}

func (r *Reader) undamagedEvents(clauses string, args ...any) (sound []events.Event, err error) {
	rows, err := list[eventRow](r, selectEvents+clauses, args...)
	for _, row := range rows {
		event, flaw, err := r.loadEvent(row)
		if err != nil {
			return nil, err
		}
		if flaw == nil {
			sound = append(sound, event)
		}
	}
	return sound, err
}

func (r *Reader) loadEvent(row eventRow) (event events.Event, flaw, err error) {
	event = events.Event{
		Key: row.Key, GivenName: row.GivenName, Name: row.Name, Kind: row.Kind, Game: row.Game, Wins: row.Wins,
		CreatedAt: fromMillis(row.CreatedAt), ClosedAt: fromMillis(row.ClosedAt), Imported: row.Imported,
	}
	if flaw := errors.Join(json.Unmarshal(row.Calendar, &event.Calendar), json.Unmarshal(row.Redated, &event.TimeCorrections)); flaw != nil {
		return event, flaw, nil
	}
	type entrantRow struct {
		Seed, Bye, Points       int
		Player, SetAt, Entered  int64
		Name                    string
		Withdrawn, Disqualified bool
	}
	entrants, err := list[entrantRow](r, `SELECT e.seed, coalesce(p.id, 0) AS player, coalesce(p.name, e.last_name) AS name,
			e.withdrawn, e.withdrawn_set_at AS setat, e.disqualified, e.entered_at AS entered, e.takes_bye_of AS bye, e.points_at_end AS points
		FROM event_entrants e LEFT JOIN players p ON p.id = e.player_id WHERE e.event = ? ORDER BY e.seed`, row.Key)
	if err != nil {
		return event, nil, err
	}
	for i, e := range entrants {
		if e.Seed != i+1 {
			return event, fmt.Errorf("seed %d is missing", i+1), nil
		}
		event.Entrants = append(event.Entrants, events.Entrant{
			Player: e.Player, Name: e.Name, Withdrawn: e.Withdrawn, WithdrawnSetAt: fromMillis(e.SetAt),
			Disqualified: e.Disqualified, EnteredAt: fromMillis(e.Entered), TakesByeOf: e.Bye, PointsAtEnd: e.Points,
		})
	}
	type awardRow struct {
		First, Second, Winner int
		SetAt                 int64 `db:"set_at"`
		Reason                events.Reason
	}
	awards, err := list[awardRow](r, `SELECT first, second, winner, set_at, reason FROM event_awards WHERE event = ? ORDER BY first, second`, row.Key)
	for _, a := range awards {
		event.Awards = append(event.Awards, events.Award{Pair: events.Pair{a.First, a.Second}, Winner: a.Winner, SetAt: fromMillis(a.SetAt), Reason: a.Reason})
	}
	return event, event.Check(), err
}

// SaveEvent stores an event, or joins it with the stored copy as [events.Event.Join] does, and reports whether that changed
// anything. Its fixtures follow when the transaction commits.
func (w *Writer) SaveEvent(event events.Event) (changed bool, err error) {
	if err := event.Check(); err != nil {
		return false, err
	}
	copies, err := w.undamagedEvents(`WHERE key = ?`, event.Key)
	if err != nil {
		return false, err
	}
	if len(copies) == 1 {
		event, err = copies[0].Join(event)
		if err != nil || reflect.DeepEqual(event, copies[0]) {
			return false, err
		}
		if err := event.Check(); err != nil {
			return false, err
		}
	}
	if err := w.writeEvent(event); err != nil {
		return false, err
	}
	return true, w.numberDuplicateEventNames()
}

func (w *Writer) writeEvent(event events.Event) error {
	if err := w.deleteEvent(event.Key); err != nil {
		return err
	}
	calendar, err := json.Marshal(event.Calendar)
	if err != nil {
		return err
	}
	redated, err := json.Marshal(event.TimeCorrections)
	if err != nil {
		return err
	}
	// The column kind admits just the two kinds of the second release.
	err = w.exec(`INSERT INTO events (key, given_name, name, kind, sprint, game, wins, created_at, closed_at, imported, calendar, redated)
		VALUES (?, ?, ?, replace(?4, 'sprint', 'league'), ?4 = 'sprint', ?, ?, ?, ?, ?, nullif(?, '{}'), nullif(?, 'null'))`,
		event.Key, event.GivenName, cmp.Or(event.Name, event.GivenName), string(event.Kind), event.Game, event.Wins,
		millis(event.CreatedAt), millis(event.ClosedAt), event.Imported, string(calendar), string(redated))
	if err != nil {
		return err
	}
	for i, entrant := range event.Entrants {
		err := w.exec(`INSERT INTO event_entrants (event, seed, player_id, last_name, withdrawn, withdrawn_set_at,
				disqualified, entered_at, takes_bye_of, points_at_end) VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)`,
			event.Key, i+1, entrant.Player, entrant.Name, entrant.Withdrawn, millis(entrant.WithdrawnSetAt),
			entrant.Disqualified, millis(entrant.EnteredAt), entrant.TakesByeOf, entrant.PointsAtEnd)
		if err != nil {
			return err
		}
	}
	for _, award := range event.Awards {
		err := w.exec(`INSERT INTO event_awards (event, first, second, winner, set_at, reason) VALUES (?, ?, ?, ?, ?, ?)`,
			event.Key, award.Pair[0], award.Pair[1], award.Winner, millis(award.SetAt), string(award.Reason))
		if err != nil {
			return err
		}
	}
	return nil
}

// RemoveEvent forgets the event with this name, and returns how the name is spelled. Its games
// stay, as ordinary ones.
func (w *Writer) RemoveEvent(name string) (string, error) {
	row, err := w.eventNamed(name)
	if err != nil {
		return "", err
	}
	if err := w.deleteEvent(row.Key); err != nil {
		return "", err
	}
	return row.Name, w.numberDuplicateEventNames()
}

func (w *Writer) deleteEvent(key string) error {
	w.stale.markEvent(key)
	return w.exec(`DELETE FROM events WHERE key = ?`, key)
}

// numberDuplicateEventNames numbers events that two ledgers gave the same name, the older first, so
// that every ledger which has both calls them the same.
func (w *Writer) numberDuplicateEventNames() error {
	rows, err := list[eventRow](w.Reader, selectEvents+`ORDER BY created_at, key`)
	taken := map[string]bool{}
	for _, row := range rows {
		name := row.GivenName
		for n := 2; taken[players.Key(name)]; n++ {
			name = fmt.Sprintf("%s (%d)", row.GivenName, n)
		}
		taken[players.Key(name)] = true
		if name != row.Name && err == nil {
			err = w.exec(`UPDATE events SET name = ? WHERE key = ?`, name, row.Key)
		}
	}
	return err
}

// checkEvents describes each event that an edit has damaged.
func (r *Reader) checkEvents() (faults []string, err error) {
	rows, err := list[eventRow](r, selectEvents)
	for _, row := range rows {
		_, flaw, err := r.loadEvent(row)
		if err != nil {
			return nil, err
		}
		if flaw != nil {
			faults = append(faults, damagedEvent(row, flaw).Error())
		}
	}
	return faults, err
}
