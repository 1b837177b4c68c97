package lobby

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/repo"
)

const sweepInterval = 10 * time.Minute

// Sweep ends what has been left for a week: challenges, runs of races, and races that neither player began.
func (l *Lobby) Sweep() {
	l.changing.Lock()
	defer l.changing.Unlock()
	l.catchUp()
	l.sweep()
	l.roomChanged()
}

// Everything below needs the lobby's changing lock.

func (l *Lobby) sweep() {
	l.sweptAt = l.now()
	if err := errors.Join(l.expireChallenges(), l.endIdleRaces()); err != nil {
		l.log.Warn("sweep", "reason", err)
	}
}

func (l *Lobby) expireChallenges() error {
	var rows []repo.Challenge
	err := l.view(func(r *repo.Reader) (err error) {
		rows, err = r.Challenges()
		return err
	})
	for _, row := range rows {
		c, known := challengeOf(row)
		if l.now().Before(c.ExpiresAt) {
			continue
		}
		if err := l.remove(c); err != nil {
			return err
		}
		if known {
			l.tell(c.From.ID, "No answer came in 7 days. "+c.Sent()+".")
		}
	}
	return err
}

// endIdleRaces leaves alone the races of people who are not in the club.
func (l *Lobby) endIdleRaces() error {
	var open []repo.Record
	failures := []error{l.view(func(r *repo.Reader) (err error) {
		open, err = r.OpenGames(0)
		return err
	})}
	isMember := func(name string) bool {
		_, found := l.memberNamed(name)
		return found
	}
	for _, race := range open {
		if race.Setup.Race && l.now().Sub(race.StartedAt) >= lifetime && slices.ContainsFunc(race.Players, isMember) {
			failures = append(failures, l.endIdleRuns(race))
		}
	}
	return errors.Join(failures...)
}

func (l *Lobby) endIdleRuns(before repo.Record) error {
	if err := l.hall.EndIdleRuns(before.ID, lifetime); err != nil {
		return err
	}
	after, err := l.game(before.ID)
	if err != nil {
		return err
	}
	for seat, name := range after.Players {
		member, isMember := l.memberNamed(name)
		race := fmt.Sprintf("%s against %s", narrate.Title(after), after.Players[1-seat])
		switch {
		case !isMember:
		case after.Void:
			l.tell(member, "Neither of you began in 7 days, so this is dropped: "+race+".")
		case before.Result.Seats[seat].Run == games.RunOpen && slices.Contains(after.Moves, stopOf(seat)):
			l.tell(member, "Your run was left for 7 days, and has ended: "+race+".")
		}
	}
	if after.Result.Over {
		return l.readResults()
	}
	return nil
}

// stopOf is the move with which the run of a seat, counted from 0, is ended for its player.
func stopOf(seat int) games.Move { return games.Move{Seat: seat + 1, Text: kinds.Stop} }
