// Package events runs leagues, knock-outs and sprints for the commands and the screens: it creates them, runs their
// draws and deadlines, applies rulings, seats players at their fixtures, and describes what it did.
package events

import (
	"context"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/play"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// Service is one session's access to events. The local user may do everything, and a moderator most things. A member
// may read them, and play their own fixtures.
type Service struct {
	hall    *play.Hall
	session *play.Session
	// followed has the events whose end the session is yet to be shown. It belongs to the screens' goroutine.
	followed []events.Event
}

// NewService returns a session's service.
func NewService(hall *play.Hall, session *play.Session) *Service {
	return &Service{hall: hall, session: session}
}

// now is truncated to milliseconds, as in the ledger.
func (sv *Service) now() time.Time { return sv.session.Now().Truncate(time.Millisecond) }

func (sv *Service) view(ctx context.Context, read func(*repo.Reader) error) error {
	return sv.hall.Ledger().View(ctx, read)
}

// change checks a request of the organiser or a moderator, and then writes it. It checks once before
// the transaction too, so that a bad request creates no ledger.
func (sv *Service) change(ctx context.Context, check func(*repo.Reader, members.Authority) error, write func(*repo.Writer) (act string, err error)) error {
	var by members.Authority
	try := func(r *repo.Reader) (err error) {
		if by, err = sv.authority(r); err != nil {
			return err
		}
		return check(r, by)
	}
	if err := sv.view(ctx, try); err != nil {
		return err
	}
	return sv.hall.Ledger().Update(ctx, func(w *repo.Writer) error {
		if err := try(w.Reader); err != nil {
			return err
		}
		act, err := write(w)
		if err != nil {
			return err
		}
		return by.Log(w, sv.now(), act)
	})
}

// Event returns one event as it stands.
func (sv *Service) Event(ctx context.Context, name string) (reports.Event, error) {
	return reports.EventNamed(ctx, sv.hall.Ledger(), reports.Filter{}, name)
}

// EventFor returns the event for which a game is played, if its fixture is still open.
func (sv *Service) EventFor(ctx context.Context, game repo.Record) (event reports.Event, found bool) {
	event, found, _ = sv.eventFor(ctx, game) // without the ledger, the game is played all the same
	return event, found
}

// FixtureClosed reports whether a game was begun for a fixture which has since been decided, or removed with its event.
func (sv *Service) FixtureClosed(ctx context.Context, game repo.Record) bool {
	_, open, err := sv.eventFor(context.WithoutCancel(ctx), game) // it is asked as the program ends, too
	return game.Fixture != "" && !open && err == nil
}

func (sv *Service) eventFor(ctx context.Context, game repo.Record) (event reports.Event, open bool, err error) {
	if game.Fixture == "" {
		return event, false, nil
	}
	err = sv.view(ctx, func(r *repo.Reader) (err error) {
		event.Event, open, err = r.EventByKey(game.Fixture)
		return err
	})
	if !open {
		return event, false, err
	}
	event, err = sv.Event(ctx, event.Name)
	isGames := func(f events.Fixture) bool {
		return f.Status.Playable() && event.FixtureKey(f.Pair()) == game.Fixture && (event.Kind != events.Sprint || f.Game == game.ID)
	}
	return event, slices.ContainsFunc(event.Fixtures, isGames), err
}

// runDueAtKeyboard runs the due draws and deadlines for a local session, which may have no server to do that. If it
// fails, the event is shown as it was.
func (sv *Service) runDueAtKeyboard(ctx context.Context) {
	if sv.session.MemberID() == 0 {
		sv.RunDue(ctx)
	}
}

// Edition returns a number that changes when an event's fixtures do. It is cheap to ask for.
func (sv *Service) Edition(ctx context.Context, event events.Event) (edition int64) {
	sv.runDueAtKeyboard(ctx)
	sv.view(ctx, func(r *repo.Reader) error { // a failure gives 0, and the next reading of the event tells of it
		editions, err := r.EventEditions()
		edition = editions[event.Key]
		return err
	})
	return edition
}

// Games returns the IDs of the games that were played for a fixture.
func (sv *Service) Games(ctx context.Context, event events.Event, f events.Fixture) (ids []int64, err error) {
	err = sv.view(ctx, func(r *repo.Reader) (err error) {
		ids, err = r.FixtureGames(event.FixtureKey(f.Pair()))
		return err
	})
	return ids, err
}

// Follow adds an event to those whose winner [Service.JustWon] reports.
func (sv *Service) Follow(event events.Event) {
	if !slices.ContainsFunc(sv.followed, func(other events.Event) bool { return other.Key == event.Key }) {
		sv.followed = append(sv.followed, events.Event{Key: event.Key, Name: event.Name}) // a browser never asks, so keep little
	}
}

// JustWon returns a followed event that has since been won, once.
func (sv *Service) JustWon(ctx context.Context) (won reports.Event, found bool) {
	sv.followed = slices.DeleteFunc(sv.followed, func(followed events.Event) bool {
		if found || !sv.hasEnded(ctx, followed) {
			return false
		}
		won, _ = sv.Event(ctx, followed.Name) // one that was removed has no winner
		found = won.Key == followed.Key && len(won.Champions) > 0
		return true
	})
	return won, found
}

func (sv *Service) hasEnded(ctx context.Context, followed events.Event) (ended bool) {
	err := sv.view(ctx, func(r *repo.Reader) error {
		event, found, err := r.EventByKey(followed.Key)
		if ended = !found; found && event.Over(nil) { // Over(nil) is false while fixtures may still be added
			var open int
			open, err = r.CountPlayable(event)
			ended = open == 0
		}
		return err
	})
	return err == nil && ended
}

// Joinable returns the events that are open for sign-up, and the sprints for everyone, the oldest first.
func (sv *Service) Joinable(ctx context.Context) (open []events.Event, err error) {
	err = sv.view(ctx, func(r *repo.Reader) error {
		all, err := r.EventsToEnter()
		for _, event := range all {
			open = append(open, withoutSeed(event))
		}
		return err
	})
	return open, err
}

// Ongoing is an event with the number of its fixtures that can be played now.
type Ongoing struct {
	events.Event
	Playable int
}

// UnderWay returns the events that have a fixture to play, the oldest first.
func (sv *Service) UnderWay(ctx context.Context) (ongoing []Ongoing, err error) {
	err = sv.view(ctx, func(r *repo.Reader) error {
		all, err := r.EventsUnderWay(0)
		for _, event := range all {
			count, err := r.CountPlayable(event)
			if err != nil {
				return err
			}
			ongoing = append(ongoing, Ongoing{withoutSeed(event), count})
		}
		return err
	})
	return ongoing, err
}
