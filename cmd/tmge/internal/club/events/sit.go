package events

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
)

// Turns returns what a player can play now in an event, the next first. With an opponent, that is
// just their fixture. If there is nothing, the error says why.
func (sv *Service) Turns(ctx context.Context, event, player, opponent string) (turns []Turn, err error) {
	sv.RunDue(ctx) // if the ledger cannot be written, a game that ends in time still counts
	err = sv.view(ctx, func(r *repo.Reader) error {
		s, err := readState(r, event)
		if err != nil {
			return err
		}
		if err := s.refuseIfOver(); err != nil {
			return err
		}
		seed, err := s.seedOf(player)
		switch {
		case s.Undrawn:
			return s.notStarted(sv.session.Now())
		case s.Kind == events.Sprint && opponent != "":
			return s.noOpponents()
		case err != nil && s.Kind == events.Sprint && s.SignUp:
			person, err := s.newcomer(player)
			turns = []Turn{newcomersTurn(s.Event, person, sv.session.Now())}
			return err
		case err != nil && s.SignUp:
			return phrase.Advise(err.Error(), "; %s enters them, if there is still time", "event join "+phrase.ShellWord(s.Name))
		case err != nil:
			return err
		}
		if turns, err = sv.turnsOf(r, s.Event, seed); err != nil {
			return err
		}
		if opponent != "" {
			turns, err = s.onlyAgainst(turns, player, opponent)
		} else if len(turns) == 0 {
			err = s.nothingToPlay(seed)
		}
		return err
	})
	return turns, err
}

func (s *eventState) notStarted(now time.Time) error {
	cause := s.Name + " starts " + dates.Full(s.StartsAt.In(now.Location()))
	switch {
	case s.Imported:
		return errors.New(cause + ", and can be played here once an export from the ledger that made it brings its start")
	case s.SignUp && s.Kind != events.Sprint:
		return phrase.Advise(cause, "; until then %s signs up", "event join "+phrase.ShellWord(s.Name))
	}
	return errors.New(cause)
}

func (s *eventState) onlyAgainst(turns []Turn, player, opponent string) ([]Turn, error) {
	seed, f, err := s.meetingOf(player, opponent)
	i := slices.IndexFunc(turns, func(t Turn) bool { return t.Fixture.Pair() == f.Pair() })
	switch {
	case err != nil:
		return nil, err
	case !f.Status.Playable():
		return nil, errors.New("that fixture is decided: " + eventview.FixtureText(s.Event, f))
	case i < 0:
		return nil, s.awaitsRun(seed, f)
	}
	return turns[i : i+1], nil
}

func (s *eventState) nothingToPlay(seed int) error {
	for _, f := range s.fixtures {
		if f.Has(seed) && f.Status.Playable() {
			return s.awaitsRun(seed, f)
		}
	}
	return fmt.Errorf("no fixture is ready in %s: %s", s.Name, s.situation(seed))
}

func (s *eventState) awaitsRun(seed int, f events.Fixture) error {
	return fmt.Errorf("%s's run is over, and the race in %s waits for %s's", s.name(seed), s.Name, s.name(f.Opponent(seed)))
}

// Sit seats the session at a fixture, as that stands now. A member sits only as themselves.
func (sv *Service) Sit(ctx context.Context, turn Turn) (*play.Seat, error) {
	if turn.unentered {
		if err := sv.enterSprint(ctx, turn.Event.Name, sv.ownNameOr(turn.Player().Name)); err != nil {
			return nil, err
		}
	}
	turns, err := sv.Turns(ctx, turn.Event.Name, turn.Player().Name, turn.Opponent().Name)
	if err != nil {
		return nil, err
	}
	turn = turns[0]
	kind, err := kinds.Find(turn.Event.Game)
	if err != nil {
		return nil, err
	}
	options := play.Options{Kind: kind, Wins: turn.Event.Wins, Fixture: turn.Event.FixtureKey(turn.Fixture.Pair()), Event: turn.Event.Name}
	if options.People = []play.Person{turn.Player()}; !turn.IsSprint() {
		options.People, options.Against = append(options.People, turn.Opponent()), true
	}
	seat, err := sv.session.Sit(options)
	if err != nil {
		return nil, err
	}
	sv.Follow(turn.Event)
	return seat, nil
}
