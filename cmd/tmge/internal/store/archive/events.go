package archive

import (
	"errors"
	"fmt"
	"time"

	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// Event is a league, knock-out or sprint: its entrants by seed, its dates and the rulings. Its
// results are the file's games.
type Event struct {
	Key       string                  `json:"key"`
	Name      string                  `json:"name"`
	Kind      events.Kind             `json:"kind"`
	Game      string                  `json:"game"`
	Wins      int                     `json:"wins,omitzero"`
	CreatedAt time.Time               `json:"created_at"`
	ClosedAt  time.Time               `json:"closed_at,omitzero"`
	Entrants  []entrant               `json:"entrants"`
	Awards    []award                 `json:"awards,omitempty"`
	Calendar  events.Calendar         `json:"calendar,omitzero"`
	Redated   []events.TimeCorrection `json:"redated,omitempty"`
}

type entrant struct {
	Name           string    `json:"name"`
	Removed        bool      `json:"removed,omitzero"`
	Withdrawn      bool      `json:"withdrawn,omitzero"`
	WithdrawnSetAt time.Time `json:"withdrawn_set_at,omitzero"`
	Disqualified   bool      `json:"disqualified,omitzero"`
	EnteredAt      time.Time `json:"entered_at,omitzero"`
	TakesByeOf     int       `json:"takes_bye_of,omitzero"`
	PointsAtEnd    int       `json:"points_at_end,omitzero"`
}

type award struct {
	Pair   events.Pair   `json:"seeds"`
	Winner int           `json:"winner"`
	SetAt  time.Time     `json:"set_at"`
	Reason events.Reason `json:"reason,omitzero"`
}

func eventLine(e events.Event) line {
	event := &Event{
		Key: e.Key, Name: e.GivenName, Kind: e.Kind, Game: e.Game, Wins: e.Wins, CreatedAt: e.CreatedAt, ClosedAt: e.ClosedAt,
		Calendar: e.Calendar, Redated: e.TimeCorrections,
	}
	for _, entered := range e.Entrants {
		event.Entrants = append(event.Entrants, entrant{
			entered.Name, entered.Player == 0, entered.Withdrawn, entered.WithdrawnSetAt,
			entered.Disqualified, entered.EnteredAt, entered.TakesByeOf, entered.PointsAtEnd,
		})
	}
	for _, awarded := range e.Awards {
		event.Awards = append(event.Awards, award(awarded))
	}
	return line{Type: typeEvent, Event: event}
}

// verify checks an event line, and returns the event with no players' IDs yet.
func (e *Event) verify() (events.Event, error) {
	sound := e.Wins >= 0 && e.Wins <= maxCounter
	kept := func(t time.Time, needed bool) time.Time {
		sound = sound && (isValidTime(t) || t.IsZero() && !needed)
		return t.Truncate(time.Millisecond).UTC()
	}
	event := events.Event{
		Key: e.Key, GivenName: e.Name, Name: e.Name, Kind: e.Kind, Game: e.Game, Wins: e.Wins,
		CreatedAt: kept(e.CreatedAt, true), ClosedAt: kept(e.ClosedAt, false), Calendar: e.Calendar, Imported: true,
	}
	event.StartsAt, event.EndsAt = kept(event.StartsAt, false), kept(event.EndsAt, false)
	for _, redating := range e.Redated {
		event.TimeCorrections = append(event.TimeCorrections, events.TimeCorrection{From: kept(redating.From, true), To: kept(redating.To, true)})
	}
	for i, entered := range e.Entrants {
		name, err := players.CleanName(entered.Name)
		if err != nil {
			return event, fmt.Errorf("seed %d: %w", i+1, err)
		}
		event.Entrants = append(event.Entrants, events.Entrant{
			Name: name, Withdrawn: entered.Withdrawn || entered.Disqualified, WithdrawnSetAt: kept(entered.WithdrawnSetAt, entered.Withdrawn),
			Disqualified: entered.Disqualified, EnteredAt: kept(entered.EnteredAt, false), TakesByeOf: entered.TakesByeOf, PointsAtEnd: entered.PointsAtEnd,
		})
	}
	for _, awarded := range e.Awards {
		event.Awards = append(event.Awards, events.Award{Pair: awarded.Pair, Winner: awarded.Winner, SetAt: kept(awarded.SetAt, true), Reason: awarded.Reason})
	}
	if !sound || e.Game == "" {
		return event, errors.New(`an event needs a "game", no negative "wins", and a time after 1970 for its start and each ruling`)
	}
	return event, event.Check()
}

func (m *merger) mergeEvent(line *Event) error {
	event, err := line.verify()
	if err != nil {
		return err
	}
	for i, entered := range line.Entrants {
		if !entered.Removed {
			player, err := m.localPlayer(entered.Name)
			if err != nil {
				return err
			}
			event.Entrants[i].Player, event.Entrants[i].Name = player.ID, player.Name
		}
	}
	changed, err := m.writer.SaveEvent(event)
	if changed {
		m.Events = append(m.Events, event.GivenName)
	}
	return err
}

// localPlayer returns who one of the file's players is here, and adds one who is new.
func (m *merger) localPlayer(theirs string) (players.Player, error) {
	name, err := m.localName(theirs)
	if err != nil {
		return players.Player{}, err
	}
	player, err := m.writer.Player(name)
	if errors.Is(err, repo.ErrNotFound) {
		return m.writer.AddPlayer(name)
	}
	return player, err
}
