package events

import (
	"context"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/play"
	"tmge/players/events"
)

// IsSprint reports whether the turn is an attempt in a sprint, which has no opponent.
func (t Turn) IsSprint() bool { return t.Event.Kind == events.Sprint }

// newcomersTurn returns the attempt of someone who is not in a sprint yet, and will be once they sit down.
func newcomersTurn(sprint events.Event, person play.Person, now time.Time) Turn {
	sprint.Entrants = []events.Entrant{{Player: person.ID, Name: person.Name}}
	turn := newTurn(sprint, sprint.FixturesFrom(nil)[0], 1, now)
	turn.unentered = true
	return turn
}

// enterSprint makes a player an entrant. This is allowed in an imported sprint too, since no game refers to an
// entrant's seed.
func (sv *Service) enterSprint(ctx context.Context, sprint, player string) error {
	_, err := sv.amend(ctx, sprint, func(s *eventState, at time.Time) (string, error) {
		if _, err := s.seedOf(player); err == nil { // another of their screens has entered them meanwhile
			return "", nil
		}
		person, err := s.newcomer(player)
		s.Entrants = append(s.Entrants, events.Entrant{Player: person.ID, Name: person.Name, EnteredAt: at})
		if err == nil && s.Check() != nil {
			err = fmt.Errorf("%s is full: %w", s.Name, s.Check())
		}
		return "", err
	})
	return err
}
