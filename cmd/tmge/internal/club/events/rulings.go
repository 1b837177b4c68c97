package events

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
)

// rule lets a ruling change an event, and returns its sentence with what has followed from it.
func (sv *Service) rule(ctx context.Context, name string, ruling func(s *eventState, at time.Time) (string, error)) (string, error) {
	var before *eventState
	var done string
	err := sv.change(ctx, func(r *repo.Reader) (err error) {
		if before, err = read(r, name); err != nil {
			return err
		}
		at, err := r.RulingTime(before.Event, sv.now())
		if err == nil {
			done, err = ruling(before, at)
		}
		return err
	}, func(w *repo.Writer) error {
		_, err := w.SaveEvent(before.Event)
		return err
	})
	if err != nil {
		return "", err
	}
	after, err := sv.Event(ctx, name)
	if err != nil {
		return done, nil // the ruling was made, and another program has since removed the event
	}
	return strings.Join(append([]string{done}, eventview.News(before.fixtures, after)...), " "), nil
}

// Award decides a fixture without a game.
func (sv *Service) Award(ctx context.Context, event, winner, loser string) (done string, err error) {
	return sv.rule(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, f, err := s.meetingOf(winner, loser)
		if err != nil {
			return "", err
		}
		if !f.Status.Playable() {
			return "", fmt.Errorf("that fixture is decided: %s%s", eventview.Tell(s.Event, f), s.howToReopen(f))
		}
		s.Awards = []events.Award{{Pair: f.Pair(), Winner: seed, SetAt: at}}
		done := fmt.Sprintf("Awarded to %s against %s; no rating moves.", s.name(seed), s.name(f.Opponent(seed)))
		if f.Status == events.Playing {
			done += " What they have played is kept as ordinary play."
		}
		return done, nil
	})
}

func (s *eventState) howToReopen(f events.Fixture) string {
	switch {
	case f.Status == events.Played:
		return fmt.Sprintf("; `tmge void %d` reopens it", f.Game)
	case s.awardIndex(f.Pair()) >= 0:
		return "; undo that award first"
	}
	return ""
}

func (s *eventState) meetingOf(first, second string) (firstSeed int, f events.Fixture, err error) {
	if firstSeed, err = s.seedOf(first); err != nil {
		return 0, f, err
	}
	secondSeed, err := s.seedOf(second)
	if err == nil {
		f, err = s.meeting(firstSeed, secondSeed)
	}
	return firstSeed, f, err
}

// UndoAward takes an award back.
func (sv *Service) UndoAward(ctx context.Context, event, winner, loser string) (done string, err error) {
	return sv.rule(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, f, err := s.meetingOf(winner, loser)
		if err != nil {
			return "", err
		}
		if err := s.refuseIfBuiltOn(f); err != nil && f.Status == events.Awarded {
			return "", err
		}
		if f.Status != events.Awarded || f.Winner != seed || s.awardIndex(f.Pair()) < 0 {
			return "", fmt.Errorf("there is no award to %s against %s (%s)", s.name(seed), s.name(f.Opponent(seed)), eventview.Tell(s.Event, f))
		}
		if !s.ClosedAt.IsZero() {
			return "", s.refuseIfOver()
		}
		s.Awards = []events.Award{{Pair: f.Pair(), SetAt: at}}
		return fmt.Sprintf("Took back the award to %s against %s.", s.name(seed), s.name(f.Opponent(seed))), nil
	})
}

// Withdraw forfeits all that a player has left in an event.
func (sv *Service) Withdraw(ctx context.Context, event, player string) (done string, err error) {
	return sv.rule(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, err := s.seedOf(player)
		if err != nil {
			return "", err
		}
		if err := s.refuseIfOver(); err != nil {
			return "", err
		}
		left := slices.DeleteFunc(slices.Clone(s.fixtures), func(f events.Fixture) bool { return !f.Has(seed) || f.Status.Decided() })
		if s.Withdrawn(seed) || len(left) == 0 {
			return "", fmt.Errorf("there is nothing to forfeit: %s", s.situation(seed))
		}
		s.Entrants[seed-1].Withdrawn, s.Entrants[seed-1].WithdrawnSetAt = true, at
		return fmt.Sprintf("Withdrew %s from %s, forfeiting %s.", s.name(seed), s.Name, phrase.Count(len(left), "fixture")), nil
	})
}

// UndoWithdrawal gives a player back the fixtures that they forfeited.
func (sv *Service) UndoWithdrawal(ctx context.Context, event, player string) (done string, err error) {
	return sv.rule(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, err := s.seedOf(player)
		switch {
		case err != nil:
			return "", err
		case s.Entrant(seed).Player == 0:
			return "", fmt.Errorf("%s was removed from the ledger, and so cannot come back", s.name(seed))
		case !s.Withdrawn(seed):
			return "", fmt.Errorf("%s has not withdrawn from %s", s.name(seed), s.Name)
		case !s.ClosedAt.IsZero():
			return "", s.refuseIfOver()
		}
		for _, f := range s.fixtures {
			forfeited := f.Has(seed) && f.Status != events.Played && f.Winner != seed
			if err := s.refuseIfBuiltOn(f); forfeited && err != nil {
				return "", err
			}
		}
		s.Entrants[seed-1].Withdrawn, s.Entrants[seed-1].WithdrawnSetAt = false, at
		return fmt.Sprintf("%s is back in %s.", s.name(seed), s.Name), nil
	})
}

// Close ends a league as it stands.
func (sv *Service) Close(ctx context.Context, event string) (done string, err error) {
	return sv.rule(ctx, event, func(s *eventState, at time.Time) (string, error) {
		if err := s.refuseIfOver(); err != nil {
			return "", err
		}
		if s.Kind != events.League {
			return "", fmt.Errorf("%s is a knock-out, which ends with its final; award a fixture or withdraw a player to move it on", s.Name)
		}
		s.ClosedAt = at
		if slices.ContainsFunc(s.fixtures, func(f events.Fixture) bool { return f.Status == events.Playing }) {
			return "Closed " + s.Name + ". Games still running are kept as ordinary ones.", nil
		}
		return "Closed " + s.Name + ".", nil
	})
}

// Remove forgets an event, even a damaged one, and keeps its games.
func (sv *Service) Remove(ctx context.Context, event string) (done string, err error) {
	exists := func(r *repo.Reader) error {
		if _, err := r.Event(event); errors.Is(err, repo.ErrNotFound) {
			return err
		}
		return nil
	}
	err = sv.change(ctx, exists, func(w *repo.Writer) error {
		name, err := w.RemoveEvent(event)
		done = "Removed " + name + ". Its games are kept."
		return err
	})
	return done, err
}
