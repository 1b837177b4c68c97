package play

import (
	"errors"
	"slices"
	"time"

	"tmge/players/events"
	"tmge/repo"
)

// This file has what the driver does for events beyond checking a fixture: a sprint's attempts, and waiting at a table.

var errOneAttempt = errors.New("each player has one attempt at a sprint, and this one has been made")

// Sprint reports whether the game is an attempt in a sprint.
func (o Options) Sprint() bool { return o.Fixture != "" && !o.Against }

// InSprint reports whether a game was begun as an attempt in a sprint.
func InSprint(record repo.Record) bool { return record.Fixture != "" && record.Setup.Seats == 1 }

// fixtureStatus returns how far a game's fixture has come, or "" if no event has it. Outside a sprint, it also says since when.
func (f facts) fixtureStatus(record repo.Record) (status events.Status, since time.Time, err error) {
	if !InSprint(record) {
		return f.FixtureStatus(record.Fixture)
	}
	player, err := f.current(Person{Name: record.Players[0]})
	if err != nil {
		return "", since, err
	}
	status, _, err = f.SprintAttempt(record.Fixture, player.ID)
	return status, since, err
}

// eventName returns the name of the event for which a game still counts, or "".
func (f facts) eventName(record repo.Record) string {
	if f.countsFor(record, "") {
		return ""
	}
	event, _, _ := f.EventByKey(record.Fixture) // a game is played all the same without its name
	return event.Name
}

// attemptIn returns a person's game in a sprint, or the zero record.
func (f facts) attemptIn(sprint, game string, person Person) (attempt repo.Record, err error) {
	_, id, err := f.SprintAttempt(sprint, person.ID)
	if id != 0 {
		return f.Game(id)
	}
	waiting := f.waitingFor(game, person)
	if i := slices.IndexFunc(waiting, func(record repo.Record) bool { return record.Fixture == sprint }); i >= 0 {
		attempt = waiting[i]
	}
	return attempt, err
}

// sprintAttempt returns the player's unfinished attempt, or else the seed for a new one, which screens never see.
func (s *Session) sprintAttempt(options Options) (open *game, seed int64, err error) {
	err = s.hall.view(func(f facts) error {
		sprint, _, err := f.EventByKey(options.Fixture)
		if err != nil {
			return err
		}
		seed = sprint.BoardSeed
		begun, err := f.attemptIn(options.Fixture, options.Kind.ID, options.People[0])
		if err != nil || begun.Sitting == "" {
			return err
		}
		if open, err = f.latest(begun); err == nil && (begun.Void || open.record.Result.Over) {
			return errOneAttempt
		}
		return err
	})
	return open, seed, err
}

// sprintVisibility returns what the session may see of an attempt: while the sprint runs, never its seed, and another's
// play only once its own is over. A local session could be any player, so it sees only the game that it is playing.
func (s *Session) sprintVisibility(r *repo.Reader, record repo.Record) (visibility, error) {
	v := visibility{anyBoards: true, secretSeed: !record.Result.Over}
	sprint, found, err := r.EventByKey(record.Fixture)
	if !found {
		return v, err
	}
	attempts, err := r.Fixtures(sprint)
	if err != nil || sprint.Over(attempts) {
		return v, err
	}
	v.secretSeed, v.sprintAhead = true, true
	if s.member == nil {
		game, playing := s.PublicSnapshot()
		v.own[0] = playing && sameGame(game.Record, record)
	} else if seed := sprint.SeedOf(s.member.ID); seed != 0 {
		own := attempts[seed-1]
		v.own[0], v.sprintAhead = own.Game != 0 && own.Game == record.ID, own.Status != events.Played
	}
	return v, nil
}

// recordWait stores that a seat's players came to a match or a duel near its deadline, since the deadline favours whoever
// waited. The caller holds table.moving.
func (t *table) recordWait(seat *Seat) {
	if t.fixture == "" || t.game.traits().Resumable {
		return
	}
	var near bool
	t.hall.view(func(f facts) (err error) { // without the ledger, the rounds that are played still count
		_, near, err = t.eventWithAttendance(f.Reader, seat)
		return err
	})
	if !near {
		return
	}
	err := t.hall.writer.Do(func(w *repo.Writer) error {
		event, near, err := t.eventWithAttendance(w.Reader, seat)
		if near {
			_, err = w.SaveEvent(event)
		}
		return err
	})
	if err != nil {
		seat.session.Tell(Note{Text: "The ledger could not note that you are waiting. Sit down again before the deadline."})
	}
}

// eventWithAttendance returns the table's event with an attendance added for each of a seat's players. Near says that it reaches
// into the last quarter of the fixture's time, where it counts.
func (t *table) eventWithAttendance(r *repo.Reader, seat *Seat) (event events.Event, near bool, err error) {
	event, found, err := r.EventByKey(t.fixture)
	pair, valid := event.PairIn(t.fixture)
	if !found || !valid || event.Imported || event.StartsAt.IsZero() {
		return event, false, err
	}
	fixtures, err := r.PlayableFixtures(event, pair[0])
	now := t.clock().Now().Truncate(time.Millisecond).UTC()
	until := now.Add(MaxWait)
	near = slices.ContainsFunc(fixtures, func(f events.Fixture) bool {
		return f.Pair() == pair && !f.DueAt.IsZero() && !until.Before(f.LastCallAt)
	})
	for i, person := range t.seated() {
		if seed := event.SeedOf(person.ID); seat.plays[i] {
			attendance := events.Attendance{Seed: seed, Opponent: pair[0] + pair[1] - seed, Until: until}
			earlier := func(other events.Attendance) bool { return other.Seed == seed && other.Opponent == attendance.Opponent }
			event.Attendances = append(slices.DeleteFunc(event.Attendances, earlier), attendance)
		}
	}
	event.MarkRevised(now)
	return event, near, err
}
