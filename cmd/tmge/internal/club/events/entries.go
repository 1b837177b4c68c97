package events

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/players/events"
)

// Join signs a player up, or enters them late. A member joins as themselves, whatever the name. A series' name means
// its open event, unless its first event can still be joined.
func (sv *Service) Join(ctx context.Context, event, player string) (done string, err error) {
	player = sv.ownNameOr(player)
	event = sv.resolveSeries(ctx, event, func(s *eventState) bool {
		_, err := s.join(player, sv.now())
		return s.Open() || err == nil
	})
	return sv.amend(ctx, event, func(s *eventState, at time.Time) (string, error) {
		if err := s.refuseIfRuledIn(sv.session.MemberID()); err != nil {
			return "", err
		}
		return s.join(player, at)
	})
}

func (s *eventState) join(player string, at time.Time) (string, error) {
	add := "event add " + phrase.ShellWord(s.Name) + " NAME"
	switch err := s.refuseIfOver(); {
	case err != nil:
		return "", err
	case !s.SignUp:
		return "", phrase.Advise(s.Name+" has no sign-up", "; %s enters someone", add)
	case s.Kind == events.Sprint && !s.Undrawn:
		return "", phrase.Advise(s.Name+" is a sprint, which needs no entry", "; %s begins your attempt", "event play "+phrase.ShellWord(s.Name))
	case s.inLastRound(at):
		return "", phrase.Advise(s.Name+" is in its last round, so it is too late to join", "; %s still enters someone", add)
	}
	return s.enter(player, at)
}

// Add enters a player in any event, also after its draw. A new name makes a profile.
func (sv *Service) Add(ctx context.Context, event, player string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		if err := s.refuseIfOver(); err != nil {
			return "", err
		}
		return s.enter(player, at)
	})
}

// Leave takes a player off a sign-up list, or after the draw withdraws them. A member leaves as themselves. A series'
// name means its latest event that they are still in.
func (sv *Service) Leave(ctx context.Context, event, player string) (done string, err error) {
	player = sv.ownNameOr(player)
	event = sv.resolveSeries(ctx, event, func(s *eventState) bool {
		seed, err := s.seedOf(player)
		return err == nil && (s.Open() || len(s.remaining(seed)) > 0)
	})
	return sv.amend(ctx, event, func(s *eventState, at time.Time) (string, error) {
		if !s.SignUp {
			return "", phrase.Advise(s.Name+" has no sign-up", "; %s takes someone out", "event withdraw "+phrase.ShellWord(s.Name)+" NAME")
		}
		return s.withdraw(player, at)
	})
}

func (sv *Service) ownNameOr(named string) string {
	if member, isMember := sv.session.Member(); isMember {
		return member.Name
	}
	return named
}

// inLastRound reports whether all of a league's rounds but the last were due by now.
func (s *eventState) inLastRound(now time.Time) bool {
	if s.Kind != events.League || s.Undrawn || s.RoundLength == 0 {
		return false
	}
	return !slices.ContainsFunc(s.fixtures, func(f events.Fixture) bool { return f.Round < s.Rounds() && f.DueAt.After(now) })
}

// enter adds a player to the entrants, and says what that gives them.
func (s *eventState) enter(name string, at time.Time) (string, error) {
	person, err := s.newcomer(name)
	if err == nil {
		err = s.markRevised(at)
	}
	if err != nil {
		return "", err
	}
	entrant, joined := events.Entrant{Player: person.ID, Name: person.Name, EnteredAt: at}, fmt.Sprintf("%s is in %s", person.Name, s.Name)
	switch {
	case s.Undrawn:
		entrant.EnteredAt = time.Time{}
		joined += ", which starts " + dates.Full(s.StartsAt.In(s.zone))
	case s.Kind == events.League:
		joined += ", with " + phrase.Count(len(s.Entrants), "fixture")
	case s.Kind == events.Knockout:
		if entrant.TakesByeOf, err = s.freeBye(); err != nil {
			return "", err
		}
		joined += ", and meets " + s.name(entrant.TakesByeOf)
	}
	s.Entrants = append(s.Entrants, entrant)
	return joined + ".", s.Check()
}

// newcomer finds someone who is not in the event yet. A new profile has no ID.
func (s *eventState) newcomer(name string) (players.Player, error) {
	people, err := resolveNames(s.reader, []string{name})
	if err != nil {
		return players.Player{}, err
	}
	person := people[0]
	switch seed := s.SeedOf(person.ID); {
	case seed != 0 && s.Withdrawn(seed):
		return person, phrase.Advise(s.situation(seed), "; %s brings them back",
			fmt.Sprintf("event withdraw %s %s --undo", phrase.ShellWord(s.Name), phrase.ShellWord(person.Name)))
	case seed != 0:
		return person, fmt.Errorf("%s is in %s already", person.Name, s.Name)
	}
	saved, err := savedPeople(s.reader)
	return person, errors.Join(err, refuseTypo(person, people, saved))
}

// freeBye returns the lowest seed that has a bye in the first round, and whose next fixture has not begun.
func (s *eventState) freeBye() (seed int, err error) {
	err = fmt.Errorf("%s has no bye left for a latecomer to take", s.Name)
	for _, f := range s.fixtures {
		if f.Round > 1 || f.Pair()[0] != 0 {
			continue
		}
		next := s.fixtures[eventview.Index(s.report(), 2, (f.Number+1)/2)]
		if next.Status == events.Waiting || next.Status == events.Ready && next.Game == 0 && next.Awaits == [2]bool{true, true} {
			seed = max(seed, f.Winner)
		} else {
			err = fmt.Errorf("it is too late to enter %s: everyone who had a bye has begun the next round", s.Name)
		}
	}
	if seed == 0 {
		return 0, err
	}
	return seed, nil
}

// Extend moves every deadline that has not passed. Of an open event it moves the start too.
func (sv *Service) Extend(ctx context.Context, event string, by time.Duration) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		if err := s.refuseIfOver(); err != nil {
			return "", err
		}
		ends := s.EndsAt.After(at)
		if !s.Undrawn && !ends && !slices.ContainsFunc(s.fixtures, func(f events.Fixture) bool { return f.Status.Playable() && f.DueAt.After(at) }) {
			return "", fmt.Errorf("%s has no deadline to come", s.Name)
		}
		done := fmt.Sprintf("Moved the deadlines of %s by %s.", s.Name, dates.SpanText(by))
		if s.Undrawn {
			s.StartsAt = s.StartsAt.Add(by)
			done = fmt.Sprintf("%s now starts %s.", s.Name, dates.Full(s.StartsAt.In(s.zone)))
		} else if s.RoundLength > 0 {
			s.Extensions = append(s.Extensions, events.Extension{At: at, By: by})
		}
		if ends {
			s.EndsAt = s.EndsAt.Add(by)
			done += " It ends " + dates.Full(s.EndsAt.In(s.zone)) + "."
		}
		return done, s.markRevised(at)
	})
}

// markRevised stamps a change to the calendar or the entrants, so that it wins over older copies. Only the ledger that
// made the event may change those, or two ledgers could give one seed to two players.
func (s *eventState) markRevised(at time.Time) error {
	if s.Imported {
		return fmt.Errorf("%s came from another ledger, and only that one can change its dates or who is in it", s.Name)
	}
	if !s.StartsAt.IsZero() {
		s.MarkRevised(at)
	}
	return nil
}
