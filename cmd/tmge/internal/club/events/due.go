package events

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"tmge/players/events"
	"tmge/repo"
)

// RunDue does all that is due by now in the events which this ledger made: it draws, repeats and ends them, and decides
// fixtures at their deadlines. It returns when it is next needed, or zero. Each act is dated when it was due, so the
// outcome is the same however late the call comes. It takes one query while nothing is due. A series repeats at the
// same local time in now's zone.
func RunDue(ctx context.Context, ledger *repo.Ledger, now time.Time) (next time.Time, err error) {
	// later has the events that turned out not to be due, with when they will be.
	later := map[string]time.Time{}
	for {
		var key string
		var due bool
		err := ledger.View(ctx, func(r *repo.Reader) error {
			times, err := r.EventTimes()
			if maps.Copy(times, later); err != nil {
				return err
			}
			key, next = earliest(times)
			if key == "" || next.After(now) {
				key = ""
				return nil
			}
			changed, again, err := advance(r, key, now)
			if due = len(changed) > 0; !due {
				later[key] = again
			}
			return err
		})
		if err == nil && due {
			err = ledger.Update(ctx, func(w *repo.Writer) error {
				changed, again, err := advance(w.Reader, key, now)
				news := false
				for _, event := range changed {
					saved, failure := w.SaveEvent(event)
					news, err = news || saved, errors.Join(err, failure)
				}
				if !news {
					later[key] = again
				}
				return err
			})
		}
		if err != nil || key == "" {
			return next, err
		}
	}
}

// RunDue is the function [RunDue] for the session's ledger and clock.
func (sv *Service) RunDue(ctx context.Context) error {
	_, err := RunDue(ctx, sv.hall.Ledger(), sv.now())
	return err
}

func earliest(times map[string]time.Time) (key string, at time.Time) {
	for _, other := range slices.Sorted(maps.Keys(times)) {
		if !times[other].IsZero() && (key == "" || times[other].Before(at)) {
			key, at = other, times[other]
		}
	}
	return key, at
}

// advance does the next thing that is due in an event, such as its draw, and returns the events to save. If nothing is
// due, again is when something will be, or zero.
func advance(r *repo.Reader, key string, now time.Time) (changed []events.Event, again time.Time, err error) {
	e, found, err := r.EventByKey(key)
	switch {
	case !found || !e.ClosedAt.IsZero():
		return nil, again, err
	case e.Undrawn && e.StartsAt.After(now):
		return nil, e.StartsAt, nil
	case e.Undrawn:
		return start(r, e, now)
	case e.Kind == events.Sprint && (e.EndsAt.IsZero() || e.EndsAt.After(now)):
		return nil, e.EndsAt, nil
	}
	fixtures, err := r.Fixtures(e)
	switch {
	case err != nil:
		return nil, again, nil // `db check` tells of it, and the other events go on
	case e.Kind == events.Sprint && e.Over(fixtures): // all had played early; once it is closed, later calls skip it
		e.ClosedAt = e.EndedAt(fixtures).Add(time.Millisecond)
		return []events.Event{e}, again, nil
	case e.Kind == events.Sprint:
		endSprint(r, &e, fixtures, e.EndsAt)
		return []events.Event{e}, again, nil
	}
	undone := e.Awards
	e.Awards = nil
	for _, f := range fixtures {
		if !f.Status.Playable() || f.DueAt.IsZero() {
			continue
		}
		award := events.Award{SetAt: f.DueAt}
		if !f.DueAt.After(now) {
			award = deadlineAward(e, f, unfinishedGame(r, f))
		}
		if !award.SetAt.After(now) {
			e.Awards = append(e.Awards, datedAfterUndo(undone, award))
		} else if again.IsZero() || award.SetAt.Before(again) {
			again = award.SetAt
		}
	}
	if len(e.Awards) == 0 {
		return nil, again, nil
	}
	return []events.Event{e}, again, nil
}

// datedAfterUndo dates an award later than the pair's last undo, which a wrong clock may have put in the future.
func datedAfterUndo(earlier []events.Award, award events.Award) events.Award {
	for _, other := range earlier {
		if other.Pair == award.Pair && !other.SetAt.Before(award.SetAt) {
			award.SetAt = other.SetAt.Add(time.Millisecond)
		}
	}
	return award
}

// unfinishedGame returns a fixture's game in play, or zero. One that cannot be read counts as not begun.
func unfinishedGame(r *repo.Reader, f events.Fixture) repo.Record {
	if f.Status == events.Playing {
		if game, err := r.Game(f.Game); err == nil && !game.Result.Over {
			return game
		}
	}
	return repo.Record{}
}

// start draws an event or calls it off, and opens the next of its series.
func start(r *repo.Reader, e events.Event, now time.Time) (changed []events.Event, again time.Time, err error) {
	var entered []events.Entrant
	for i, entrant := range e.Entrants {
		if !e.Withdrawn(i + 1) {
			entered = append(entered, entrant)
		}
	}
	e.MarkRevised(e.StartsAt)
	if len(entered) < 2 && !(e.Kind == events.Sprint && e.SignUp) {
		e.Entrants, e.ClosedAt = entered, e.StartsAt
	} else {
		e.Entrants, e.Undrawn, err = entered, false, Seed(r, e.Game, entered, e.StartsAt)
	}
	if err != nil {
		return nil, again, err
	}
	changed, err = continueSeries(r, e, now)
	return changed, again, err
}

// endSprint closes a sprint, and notes the points of the attempts that this cuts short.
func endSprint(r *repo.Reader, e *events.Event, attempts []events.Fixture, at time.Time) {
	e.ClosedAt = at
	for _, f := range attempts {
		if game := unfinishedGame(r, f); game.ID != 0 {
			e.Entrants[f.Seeds[0]-1].PointsAtEnd = pointsBy(game, 1, game.PlayedAt, at)
		}
	}
}
