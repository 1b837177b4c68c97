package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

const sweepInterval = 10 * time.Minute

// Sweep expires the challenges, races and correspondence games that have waited for a week. It returns when it is next
// due, and does nothing if it is called earlier.
func (l *Lobby) Sweep(context.Context) (next time.Time, err error) {
	// A clock that was set back must not put it off.
	if now := l.now(); now.Before(l.nextSweep) && l.nextSweep.Sub(now) <= sweepInterval {
		return l.nextSweep, nil
	}
	l.nextSweep = l.now().Add(sweepInterval)
	return l.nextSweep, errors.Join(l.hall.Change(l.expireChallenges), l.endIdleGames())
}

func (l *Lobby) expireChallenges(w *repo.Writer) error {
	rows, err := w.Challenges()
	for _, row := range rows {
		c, known := challengeOf(row)
		if err != nil || l.now().Before(c.ExpiresAt) {
			continue
		}
		if err = w.RemoveChallenge(c.ID); err == nil && known {
			err = news.Post(w, news.For(c.From.ID, l.now(), news.ChallengeExpired{Meeting: c.meetingWith(c.To)}))
		}
	}
	return errors.Join(err, news.Prune(w, l.now()))
}

// endIdleGames leaves alone the games of people who are not in the club.
func (l *Lobby) endIdleGames() error {
	var open []repo.Record
	failures := []error{l.view(func(r *repo.Reader) (err error) {
		open, err = r.OpenGames(0)
		return err
	})}
	isMember := func(name string) bool {
		_, found := l.stored().named(name)
		return found
	}
	for _, game := range open {
		if play.IsAsync(game) && l.now().Sub(game.StartedAt) >= expiryAge && slices.ContainsFunc(game.Players, isMember) {
			failures = append(failures, l.endIfIdle(game.ID))
		}
	}
	return errors.Join(failures...)
}

func (l *Lobby) endIfIdle(id int64) error {
	ended, err := l.hall.EndIdle(id, expiryAge)
	if err != nil {
		return err
	}
	game, err := l.game(id)
	var items []news.Item
	for i, name := range game.Players {
		switch member, isMember := l.stored().named(name); {
		case !isMember:
		case game.Void:
			items = append(items, news.For(member.ID, l.now(), news.GameDropped{Meeting: meetingIn(game, i+1), Begun: len(game.Moves) > 0}))
		case slices.Contains(ended, i+1):
			item := news.For(member.ID, l.now(), news.TurnLapsed{Meeting: meetingIn(game, i+1), Race: game.Setup.Race})
			item.Game = id
			items = append(items, item)
		}
	}
	return errors.Join(err, l.post(items))
}
