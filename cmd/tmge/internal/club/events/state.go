package events

import (
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// eventState is an event as one transaction sees it.
type eventState struct {
	events.Event
	fixtures []events.Fixture
	reader   *repo.Reader
	// zone is for the dates in a ruling's sentence.
	zone *time.Location
	// log, if set, records a moderator's ruling in the transaction that saves it.
	log func(*repo.Writer) error
}

func readState(r *repo.Reader, name string) (*eventState, error) {
	event, err := r.Event(name)
	if err != nil {
		return nil, err
	}
	fixtures, err := r.Fixtures(event)
	return &eventState{Event: event, fixtures: fixtures, reader: r, zone: time.UTC}, err
}

func (s *eventState) name(seed int) string { return eventview.Name(s.Event, seed) }

// seedOf finds an entrant by a present or former name, or by the last name of one who was removed.
func (s *eventState) seedOf(name string) (int, error) {
	player, err := s.reader.Player(name)
	if seed := s.SeedOf(player.ID); seed != 0 {
		return seed, nil
	}
	if i := slices.IndexFunc(s.Entrants, func(e events.Entrant) bool { return players.Key(e.Name) == players.Key(name) }); i >= 0 {
		return i + 1, nil
	}
	if err == nil {
		err = fmt.Errorf("%s is not in %s", player.Name, s.Name)
	}
	return 0, err
}

// meeting returns the fixture between two seeds, or says why there is none.
func (s *eventState) meeting(a, b int) (events.Fixture, error) {
	if s.Kind == events.Sprint {
		return events.Fixture{}, s.noOpponents()
	} else if a == b {
		return events.Fixture{}, fmt.Errorf("%s is named twice; a fixture has two players", s.name(a))
	}
	i := slices.IndexFunc(s.fixtures, func(f events.Fixture) bool { return f.Pair() == events.PairOf(a, b) })
	switch {
	case i >= 0:
		return s.fixtures[i], nil
	case s.Undrawn:
		return events.Fixture{}, fmt.Errorf("%s has not been drawn, so it has no fixtures", s.Name)
	case s.Kind == events.League:
		return events.Fixture{}, fmt.Errorf("%s was closed before %s and %s met", s.Name, s.name(a), s.name(b))
	}
	return events.Fixture{}, fmt.Errorf("no fixture between %s and %s is ready in %s: %s, and %s",
		s.name(a), s.name(b), s.Name, s.situation(a), s.situation(b))
}

func (s *eventState) noOpponents() error {
	return fmt.Errorf("%s is a sprint, in which nobody has an opponent", s.Name)
}

// situation says where an entrant stands, such as "Kit plays Sam next".
func (s *eventState) situation(seed int) string {
	var last events.Fixture
	for _, f := range s.fixtures {
		if f.Has(seed) && f.Status.Playable() && s.Kind != events.Sprint {
			return s.name(seed) + " plays " + s.name(f.Opponent(seed)) + " next"
		} else if f.Has(seed) {
			last = f
		}
	}
	switch {
	case s.Entrant(seed).Disqualified:
		return s.name(seed) + " is disqualified"
	case s.Withdrawn(seed):
		return s.name(seed) + " has withdrawn"
	case s.Undrawn:
		return s.name(seed) + " waits for the start"
	case s.Kind == events.Sprint:
		return s.name(seed) + " has had their one attempt"
	case last.Status == events.Lapsed && s.Kind == events.Knockout:
		return s.name(seed) + " is out, having missed the deadline"
	case s.Kind == events.League:
		return s.name(seed) + " has no fixture left"
	case last.Status == events.Waiting:
		return s.name(seed) + " waits for " + eventview.PossibleOpponents(s.report(), last)
	case last.Winner == seed:
		return s.name(seed) + " has won it"
	}
	return s.name(seed) + " is out, beaten by " + s.name(last.Winner)
}

func (s *eventState) report() reports.Event {
	return reports.Event{Event: s.Event, Fixtures: s.fixtures, Over: s.Over(s.fixtures), Champions: s.Winners(s.fixtures)}
}

func (s *eventState) refuseIfOver() error {
	if s.Over(s.fixtures) {
		return fmt.Errorf("%s has ended: %s", s.Name, eventview.State(s.report()))
	}
	return nil
}

// refuseIfBuiltOn stops a change to a knock-out's fixture once a later one that depends on it has begun.
func (s *eventState) refuseIfBuiltOn(f events.Fixture) error {
	for _, later := range s.fixtures {
		follows := s.Kind == events.Knockout && later.Round > f.Round && later.Number-1 == (f.Number-1)>>(later.Round-f.Round)
		if follows && (later.Game != 0 || s.awardIndex(later.Pair()) >= 0) {
			goneOn := later.Seeds[(f.Number-1)>>(later.Round-f.Round-1)&1]
			return fmt.Errorf("%s has gone on to meet %s, so this stands; first void that game, or undo its award",
				s.name(goneOn), s.name(later.Opponent(goneOn)))
		}
	}
	return nil
}

func (s *eventState) awardIndex(pair events.Pair) int {
	return slices.IndexFunc(s.Awards, func(a events.Award) bool { return a.Pair == pair && (a.Winner != 0 || a.Reason != "") })
}

// remaining returns the fixtures that a seed has left.
func (s *eventState) remaining(seed int) []events.Fixture {
	return slices.DeleteFunc(slices.Clone(s.fixtures), func(f events.Fixture) bool { return !f.Has(seed) || f.Status.Decided() })
}
