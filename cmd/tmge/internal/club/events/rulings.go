package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// amend runs the due deadlines, applies a change to an event, and saves it. It returns the change's sentence, followed
// by its consequences for the fixtures.
func (sv *Service) amend(ctx context.Context, name string, change func(s *eventState, at time.Time) (string, error)) (string, error) {
	if err := sv.RunDue(ctx); err != nil {
		return "", err
	}
	var state *eventState
	var before reports.Event
	var done string
	try := func(r *repo.Reader) (err error) {
		if state, err = readState(r, name); err != nil {
			return err
		}
		state.zone, before = sv.session.Zone(), state.report()
		at, err := r.RulingTime(state.Event, sv.now())
		if err == nil {
			done, err = change(state, at)
		}
		return err
	}
	if err := sv.view(ctx, try); err != nil { // so that a bad request creates no ledger
		return "", err
	}
	err := sv.hall.Ledger().Update(ctx, func(w *repo.Writer) error {
		if err := try(w.Reader); err != nil {
			return err
		}
		if _, err := save(w, state.Event); err != nil || state.log == nil {
			return err
		}
		return state.log(w)
	})
	if err != nil {
		return "", err
	}
	after, err := sv.Event(ctx, state.Name)
	switch {
	case err != nil || after.Undrawn: // the change was made, even if another program has since removed the event
		return done, nil
	case before.Over && after.Over:
		return fmt.Sprintf("%s %s is now %s.", done, after.Name, eventview.State(after)), nil
	}
	return strings.Join(append([]string{done}, eventview.News(state.fixtures, after)...), " "), nil
}

// Award decides a fixture without a game.
func (sv *Service) Award(ctx context.Context, event, winner, loser string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, f, err := s.meetingOf(winner, loser)
		if err != nil {
			return "", err
		}
		if f.Reason.AtDeadline() {
			err = cmp.Or(s.refuseIfClosed(), s.refuseIfBuiltOn(f))
		} else if !f.Status.Playable() {
			err = s.alreadyDecided(f)
		}
		if err != nil {
			return "", err
		}
		s.Awards = []events.Award{{Pair: f.Pair(), Winner: seed, SetAt: at}}
		done := fmt.Sprintf("Awarded to %s against %s; no rating moves.", s.name(seed), s.name(f.Opponent(seed)))
		if f.Status == events.Playing {
			done += " What they have played is kept as ordinary play."
		}
		return done, nil
	})
}

func (s *eventState) alreadyDecided(f events.Fixture) error {
	cause := "that fixture is decided: " + eventview.FixtureText(s.Event, f)
	switch {
	case f.Status == events.Played:
		return phrase.Advise(cause, "; %s reopens it", fmt.Sprint("void ", f.Game))
	case s.awardIndex(f.Pair()) >= 0:
		cause += "; undo that award first"
	}
	return errors.New(cause)
}

func (s *eventState) refuseIfClosed() error {
	if s.ClosedAt.IsZero() {
		return nil
	}
	return s.refuseIfOver()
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

// UndoAward takes an award back. For a fixture that its deadline gave to nobody, the two may be named in any order.
func (sv *Service) UndoAward(ctx context.Context, event, winner, loser string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, f, err := s.meetingOf(winner, loser)
		if err != nil {
			return "", err
		}
		if err := s.refuseIfBuiltOn(f); err != nil && (f.Status == events.Awarded || f.Status == events.Lapsed) {
			return "", err
		}
		toNobody := f.Reason.AtDeadline() && f.Winner == 0
		if !toNobody && (f.Status != events.Awarded || f.Winner != seed || s.awardIndex(f.Pair()) < 0) {
			return "", fmt.Errorf("there is no award to %s against %s (%s)", s.name(seed), s.name(f.Opponent(seed)), eventview.FixtureText(s.Event, f))
		}
		if err := s.refuseIfClosed(); err != nil {
			return "", err
		}
		s.Awards = []events.Award{{Pair: f.Pair(), SetAt: at}}
		if toNobody {
			return fmt.Sprintf("Reopened %s v %s.", s.name(seed), s.name(f.Opponent(seed))), nil
		}
		return fmt.Sprintf("Took back the award to %s against %s.", s.name(seed), s.name(f.Opponent(seed))), nil
	})
}

// Withdraw forfeits all that a player has left in an event, or takes them off its sign-up list.
func (sv *Service) Withdraw(ctx context.Context, event, player string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) { return s.withdraw(player, at) })
}

func (s *eventState) withdraw(player string, at time.Time) (string, error) {
	seed, err := s.seedOf(player)
	if err = cmp.Or(err, s.refuseIfOver()); err != nil {
		return "", err
	}
	name, left := s.name(seed), s.remaining(seed)
	if s.Undrawn {
		s.Entrants = slices.Delete(s.Entrants, seed-1, seed)
		return fmt.Sprintf("%s is no longer in %s.", name, s.Name), s.markRevised(at)
	}
	if s.Withdrawn(seed) || len(left) == 0 {
		return "", fmt.Errorf("there is nothing to forfeit: %s", s.situation(seed))
	}
	s.Entrants[seed-1].Withdrawn, s.Entrants[seed-1].WithdrawnSetAt = true, at
	return fmt.Sprintf("Withdrew %s from %s, forfeiting %s.", name, s.Name, phrase.Count(len(left), "fixture")), nil
}

// Disqualify withdraws a player, puts them last and takes their title, also after the end.
func (sv *Service) Disqualify(ctx context.Context, event, player string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, err := s.seedOf(player)
		switch {
		case err != nil:
			return "", err
		case s.Undrawn:
			return "", phrase.Advise(s.Name+" has not been drawn", "; %s takes someone off its list", "event withdraw "+phrase.ShellWord(s.Name)+" NAME")
		case s.Entrant(seed).Disqualified:
			return "", fmt.Errorf("%s already", s.situation(seed))
		}
		entrant := &s.Entrants[seed-1]
		if !entrant.Withdrawn {
			entrant.Withdrawn, entrant.WithdrawnSetAt = true, at
		}
		entrant.Disqualified = true
		return fmt.Sprintf("Disqualified %s from %s.", s.name(seed), s.Name), nil
	})
}

// UndoWithdrawal gives a player back the fixtures that they forfeited, and lifts a disqualification.
func (sv *Service) UndoWithdrawal(ctx context.Context, event, player string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		seed, err := s.seedOf(player)
		switch {
		case err != nil:
			return "", err
		case s.Entrant(seed).Player == 0:
			return "", fmt.Errorf("%s was removed from the ledger, and so cannot come back", s.name(seed))
		case !s.Withdrawn(seed):
			return "", fmt.Errorf("%s has not withdrawn from %s", s.name(seed), s.Name)
		case !s.ClosedAt.IsZero() && !s.Entrant(seed).WithdrawnSetAt.After(s.ClosedAt):
			return "", s.refuseIfOver()
		}
		for _, f := range s.fixtures {
			forfeited := f.Has(seed) && f.Status != events.Played && !f.Reason.AtDeadline() && f.Winner != seed
			if err := s.refuseIfBuiltOn(f); forfeited && err != nil {
				return "", err
			}
		}
		entrant := &s.Entrants[seed-1]
		entrant.Withdrawn, entrant.Disqualified, entrant.WithdrawnSetAt = false, false, at
		return fmt.Sprintf("%s is back in %s.", s.name(seed), s.Name), nil
	})
}

// Close ends a league or a sprint with the results so far. It calls off an open event, and so ends its series.
func (sv *Service) Close(ctx context.Context, event string) (done string, err error) {
	return sv.applyRuling(ctx, event, func(s *eventState, at time.Time) (string, error) {
		if err := s.refuseIfOver(); err != nil {
			return "", err
		}
		switch {
		case s.Undrawn && s.Series.Every != "":
			s.ClosedAt, s.Series.Every = at, ""
			return "Called off " + s.Name + ", and ended its series.", s.markRevised(at)
		case s.Undrawn:
			s.ClosedAt = at
			return "Called off " + s.Name + ".", s.markRevised(at)
		case s.Kind == events.Sprint:
			endSprint(s.reader, &s.Event, s.fixtures, at)
			return "Closed " + s.Name + ".", nil
		case s.Kind == events.Knockout:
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
	check := func(r *repo.Reader, by members.Authority) error {
		stored, err := r.Event(event)
		if errors.Is(err, repo.ErrNotFound) || err != nil && by.Role != members.RoleOrganiser {
			return err
		}
		return refuseEntrant(by, stored)
	}
	err = sv.change(ctx, check, func(w *repo.Writer) (string, error) {
		if err := postCalledOff(w, event, sv.now()); err != nil {
			return "", err
		}
		name, err := w.RemoveEvent(event)
		done = "Removed " + name + ". Its games are kept."
		return done, err
	})
	return done, err
}
