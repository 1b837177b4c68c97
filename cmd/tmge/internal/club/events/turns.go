package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/players/events"
	"tmge/repo"
)

// Turn is a fixture as one of its two players comes to it.
type Turn struct {
	Event   events.Event
	Fixture events.Fixture
	Seed    int
}

func (t Turn) person(seed int) play.Person {
	entrant := t.Event.Entrant(seed)
	return play.Person{ID: entrant.Player, Name: entrant.Name}
}

// Player returns whose turn it is.
func (t Turn) Player() play.Person { return t.person(t.Seed) }

// Opponent returns whom they meet.
func (t Turn) Opponent() play.Person { return t.person(t.Fixture.Opponent(t.Seed)) }

// String names the turn, such as "Friday, semi-final: Kit v Sam, at 1-0".
func (t Turn) String() string {
	text := fmt.Sprintf("%s: %s v %s", eventview.Occasion(t.Event, t.Fixture), t.Player().Name, t.Opponent().Name)
	if progress := eventview.Progress(t.Event, t.Fixture, t.Seed); progress != "" {
		text += ", " + progress
	}
	return phrase.Sanitize(text)
}

// NextTurns returns, for each event in which one of these people can play now, their next fixture.
func (sv *Service) NextTurns(ctx context.Context, people ...play.Person) (next []Turn, err error) {
	err = sv.view(ctx, func(r *repo.Reader) error {
		for _, person := range people {
			if person.ID == 0 {
				continue // the ledger has yet to take this profile
			}
			awaiting, err := r.EventsUnderWay(person.ID)
			if err != nil {
				return err
			}
			for _, event := range awaiting {
				turns, err := sv.turnsOf(r, event, event.SeedOf(person.ID))
				if err != nil {
					return err
				}
				sv.Follow(event)
				if len(turns) > 0 && !slices.ContainsFunc(next, turns[0].isSameSitting) {
					next = append(next, turns[0])
				}
			}
		}
		return nil
	})
	return next, err
}

// isSameSitting says that two turns lead to the same seats: those of a match or a duel, seen from both sides.
func (t Turn) isSameSitting(other Turn) bool {
	return t.Event.Key == other.Event.Key && t.Fixture.Pair() == other.Fixture.Pair() && !isRace(t.Event)
}

// IsRace says that the turn's fixture is a race, in which each side has a run of its own.
func (t Turn) IsRace() bool { return isRace(t.Event) }

func isRace(event events.Event) bool {
	kind, err := kinds.Find(event.Game)
	return err == nil && kind.Newest().Race
}

// turnsOf returns what a seed can play now: first against whoever waits at the table, then what
// has begun, then against those who are here, and otherwise by round.
func (sv *Service) turnsOf(r *repo.Reader, event events.Event, seed int) (turns []Turn, err error) {
	fixtures, err := r.PlayableFixtures(event, seed)
	for _, f := range fixtures {
		if turn := (Turn{event, f, seed}); !runEnded(r, turn) {
			turns = append(turns, turn)
		}
	}
	here, sittingAt := map[int64]bool{}, map[int64]string{}
	for _, session := range sv.hall.Sessions() {
		here[session.MemberID()] = true
		if game, playing := session.Glance(); playing {
			sittingAt[session.MemberID()] = game.Record.Fixture
		}
	}
	place := func(t Turn) int {
		opponent := t.Opponent().ID
		switch {
		case sittingAt[opponent] == event.FixtureKey(t.Fixture.Pair()):
			return 0
		case t.Fixture.Status == events.Playing:
			return 1
		case here[opponent]:
			return 2
		}
		return 3
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return cmp.Compare(place(a), place(b)) })
	return turns, err
}

// AtTable returns a member who is playing a fixture just now.
func (sv *Service) AtTable(event events.Event, f events.Fixture) (player play.Person, found bool) {
	for _, session := range sv.hall.Sessions() {
		if game, playing := session.Glance(); playing && game.Record.Fixture == event.FixtureKey(f.Pair()) {
			return Turn{event, f, event.SeedOf(session.MemberID())}.Player(), true
		}
	}
	return player, false
}

// runEnded says that the player has done their part of a race.
func runEnded(r *repo.Reader, turn Turn) bool {
	if turn.Fixture.Status != events.Playing || !isRace(turn.Event) {
		return false
	}
	race, err := r.Game(turn.Fixture.Game)
	seat := slices.Index(race.Players, turn.Player().Name)
	return err == nil && seat >= 0 && race.Result.Seats[seat].Run != games.RunOpen
}

// Turns returns what a player can play now in an event, the next first. With an opponent, that is
// just their fixture. If there is nothing, the error says why.
func (sv *Service) Turns(ctx context.Context, event, player, opponent string) (turns []Turn, err error) {
	err = sv.view(ctx, func(r *repo.Reader) error {
		s, err := read(r, event)
		if err != nil {
			return err
		}
		if err := s.refuseIfOver(); err != nil {
			return err
		}
		seed, err := s.seedOf(player)
		if err != nil {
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

func (s *eventState) onlyAgainst(turns []Turn, player, opponent string) ([]Turn, error) {
	seed, f, err := s.meetingOf(player, opponent)
	i := slices.IndexFunc(turns, func(t Turn) bool { return t.Fixture.Pair() == f.Pair() })
	switch {
	case err != nil:
		return nil, err
	case !f.Status.Playable():
		return nil, errors.New("that fixture is decided: " + eventview.Tell(s.Event, f))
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
	turns, err := sv.Turns(ctx, turn.Event.Name, turn.Player().Name, turn.Opponent().Name)
	if err != nil {
		return nil, err
	}
	turn = turns[0]
	kind, err := kinds.Find(turn.Event.Game)
	if err != nil {
		return nil, err
	}
	seat, err := sv.session.Sit(play.Options{
		Kind: kind, Lineup: play.Lineup{People: []play.Person{turn.Player(), turn.Opponent()}}, Against: true, Wins: turn.Event.Wins,
		Fixture: turn.Event.FixtureKey(turn.Fixture.Pair()),
	})
	if err != nil {
		return nil, err
	}
	sv.Follow(turn.Event)
	return seat, nil
}
