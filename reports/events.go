package reports

import (
	"context"
	"slices"

	"tmge/players/events"
	"tmge/repo"
)

// Event is a league, knock-out or sprint as it stands. A sprint has its seed only once it is over.
type Event struct {
	events.Event
	Fixtures  []events.Fixture
	Standings []events.Standing
	// Over says that nothing is left to play. Champions then has the seeds that won.
	Over      bool
	Champions []int
	// Selected has the seeds of the players that the filter names.
	Selected []int
}

// Events returns the events in the filter's game that were under way at some time within its
// dates, the newest first.
func Events(ctx context.Context, ledger *repo.Ledger, filter Filter) ([]Event, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) (found []Event, err error) {
		all, err := s.Events()
		for _, stored := range all {
			otherGame := filter.Game != "" && stored.Game != filter.Game
			beganAfter := !filter.Until.IsZero() && !stored.CreatedAt.Before(filter.Until)
			if otherGame || beganAfter {
				continue
			}
			event, err := s.event(stored)
			if err != nil {
				return nil, err
			}
			endedBefore := event.Over && event.EndedAt(event.Fixtures).Before(filter.Since)
			if !endedBefore && (len(filter.Players) == 0 || len(event.Selected) > 0) {
				found = append(found, event)
			}
		}
		return found, err
	})
}

// EventNamed returns one event, whole, or [repo.ErrNotFound]. Only the filter's players apply.
func EventNamed(ctx context.Context, ledger *repo.Ledger, filter Filter, name string) (Event, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) (Event, error) {
		stored, err := s.Event(name)
		if err != nil {
			return Event{}, err
		}
		return s.event(stored)
	})
}

func (s *snapshot) event(stored events.Event) (Event, error) {
	fixtures, err := s.Fixtures(stored)
	event := Event{Event: stored, Fixtures: fixtures, Standings: stored.Rank(fixtures), Over: stored.Over(fixtures), Champions: stored.Winners(fixtures)}
	if !event.Over {
		event.BoardSeed = 0
	}
	for i, entrant := range stored.Entrants {
		if slices.Contains(s.scope.Players, entrant.Player) {
			event.Selected = append(event.Selected, i+1)
		}
	}
	return event, err
}
