package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

var errGone = errors.New("that challenge no longer stands")

// action is one request of a visitor, with the stored state as it was read under the two players' locks.
type action struct {
	*Visitor
	storedState
	me play.Person
}

// change locks the visitor and one other player, who may be the zero Person, reloads the stored state, and runs an
// action.
func (v *Visitor) change(other play.Person, run func(*action) error) (err error) {
	l, a := v.lobby, &action{Visitor: v}
	defer l.locks.Lock(play.Person{ID: v.id}, play.Person{ID: cmp.Or(other.ID, v.id)})()
	if a.storedState, err = l.refresh(); err != nil {
		return err
	}
	defer func() { // what fails here is left to the watcher
		l.refresh()
		l.publish()
		l.inbox.Deliver(context.Background())
	}()
	var isMember bool
	if a.me, isMember = a.member(v.id); !isMember {
		return errors.New("you are no longer a member of the club")
	}
	return run(a)
}

// Challenge asks for a game against the second of the options' people or, without one, against anyone. It goes on with
// a game that the two have open, or else accepts the rival's challenge to it. Otherwise it sends a new challenge, and
// returns a wait for the answer.
func (v *Visitor) Challenge(options play.Options) (wait *Wait, err error) {
	options.Against = true
	if err := options.Check(); err != nil {
		return nil, err
	}
	wanted := Challenge{Kind: options.Kind, Wins: options.Wins, Relaxed: options.Relaxed}
	proceed := (*action).send
	if len(options.People) == 2 {
		wanted.To, proceed = options.People[1], (*action).challengeRival
	}
	err = v.change(wanted.To, func(a *action) (err error) {
		wanted.From = a.me
		wait, err = proceed(a, wanted)
		return err
	})
	return wait, err
}

// Accept takes a challenge that [Visitor.Received] has given.
func (v *Visitor) Accept(shown Challenge) (wait *Wait, err error) {
	err = v.change(shown.From, func(a *action) error {
		if shown.AtTable {
			seat, err := v.session.Join(shown.From)
			if err == nil {
				wait = a.closeFulfilled(seat)
			}
			if err == nil || shown.ID == 0 {
				return err
			}
		}
		c, stands := a.find(func(c Challenge) bool { return c.ID == shown.ID && c.From.ID == shown.From.ID && v.mayAccept(c) })
		if !stands {
			return errGone
		}
		wait, err = a.sit(c.options(a.me, c.From))
		if errors.Is(err, play.ErrNoChallenge) {
			wait, err = a.accept(c)
		}
		return err
	})
	return wait, err
}

// Decline refuses a challenge that was sent to this member.
func (v *Visitor) Decline(shown Challenge) error {
	return v.change(shown.From, func(a *action) error {
		c, stands := a.find(func(c Challenge) bool { return c.ID == shown.ID && c.To.ID == v.id })
		switch {
		case shown.Open():
			return errors.New("an open challenge needs no answer; it stands until someone takes it")
		case shown.ID == 0:
			return errors.New("that game is agreed already, so it cannot be declined")
		case !stands:
			return errGone
		}
		err := a.remove(c, a.unlessAwaited(c, news.ChallengeDeclined{Meeting: c.meetingWith(a.me)})...)
		if err == nil {
			v.lobby.endWaits(c, answer{refusal: fmt.Errorf("%s has declined your challenge: %s", a.me.Name, c.Terms())})
		}
		return err
	})
}

// Withdraw takes back one of this member's challenges.
func (v *Visitor) Withdraw(shown Challenge) error {
	return v.change(shown.To, func(a *action) error {
		c, stands := a.find(func(c Challenge) bool { return c.ID == shown.ID && c.From.ID == v.id })
		switch {
		case !stands:
			return errGone
		case c.Open():
			return a.remove(c)
		}
		return a.remove(c, news.For(c.To.ID, v.lobby.now(), news.ChallengeWithdrawn{Meeting: c.meetingWith(a.me)}))
	})
}

func (v *Visitor) mayAccept(c Challenge) bool {
	return c.To.ID == v.id || c.Open() && c.From.ID != v.id
}

// challengeRival is [Visitor.Challenge] for a named rival.
func (a *action) challengeRival(wanted Challenge) (*Wait, error) {
	if wait, err := a.sit(wanted.options(a.me, wanted.To)); !errors.Is(err, play.ErrNoChallenge) {
		return wait, err
	}
	rival, isMember := a.member(wanted.To.ID)
	if !isMember {
		return nil, phrase.Advise(wanted.To.Name+" is not a member of the club, and so cannot be challenged", "; %s shows who is", "club list")
	}
	// The rival's challenge is accepted unless it contradicts what was asked for, in which case a counter-challenge is
	// sent. An open challenge must have the same clock, so that nobody gets an unrated game by surprise.
	suits := func(c Challenge) bool {
		sameClock := c.Relaxed == wanted.Relaxed || c.Relaxed && !c.Open()
		return c.From.ID == rival.ID && c.Kind == wanted.Kind && cmp.Or(wanted.Wins, c.Wins) == c.Wins && sameClock
	}
	for _, to := range []int64{a.me.ID, 0} {
		if c, found := a.find(func(c Challenge) bool { return c.To.ID == to && suits(c) }); found {
			return a.accept(c)
		}
	}
	wanted.To = rival
	return a.send(wanted)
}

// send makes a challenge in place of any between the two for that game. The same one again changes nothing.
func (a *action) send(c Challenge) (*Wait, error) {
	if c.Kind.Newest().Match {
		c.Wins = cmp.Or(c.Wins, play.DefaultWins)
	}
	earlier, replaces := a.find(func(other Challenge) bool { return other.between(c.Kind, c.From, c.To) })
	if replaces && earlier.From.ID == c.From.ID && earlier.Terms() == c.Terms() {
		return a.await(earlier), nil
	}
	others := filter(a.challenges, func(other Challenge) bool { return other.From.ID == c.From.ID && other.ID != earlier.ID })
	if len(others) >= maxChallenges {
		return nil, fmt.Errorf("you have %s waiting for an answer, which is the limit; withdraw one in the lobby first", phrase.Count(len(others), "challenge"))
	}
	c, err := a.replace(earlier, c, !c.Open())
	if err != nil {
		return nil, err
	}
	if replaces && earlier.From.ID != c.From.ID {
		a.lobby.endWaits(earlier, answer{refusal: fmt.Errorf("%s asks for other terms: %s", c.From.Name, c.Terms())})
	}
	return a.await(c), nil
}

// accept starts a challenge's game. If both must be present, it first stores the challenge in reverse, from the
// accepter to the challenger, until both are seated. So nothing is lost if the challenger is away or busy.
func (a *action) accept(c Challenge) (*Wait, error) {
	l := a.lobby
	if c.NeedsBoth() {
		away := len(l.visitorsOf(c.From.ID)) == 0 && !l.isAwaited(func(w *Wait) bool { return w.Challenge.ID == c.ID })
		turned, err := a.replace(c, Challenge{From: a.me, To: c.From, Kind: c.Kind, Wins: c.Wins, Relaxed: c.Relaxed}, away)
		if err != nil {
			return nil, err
		} else if away {
			return a.await(turned), nil
		}
	}
	theirs := c.options(c.From, a.me)
	if err := l.hall.DealAgreed(theirs); err != nil {
		return nil, err
	}
	if !c.NeedsBoth() { // if this fails, accepting again leads to the same game
		a.remove(c, a.unlessAwaited(c, news.ChallengeAccepted{Meeting: c.meetingWith(a.me)})...)
	}
	l.endWaits(c, answer{game: &theirs})
	return a.sit(c.options(a.me, c.From))
}

// unlessAwaited returns the news of an answer, unless the challenger is waiting for it on a screen.
func (a *action) unlessAwaited(c Challenge, answer news.Happening) []news.Item {
	if a.lobby.isAwaited(func(w *Wait) bool { return w.Challenge.ID == c.ID }) {
		return nil
	}
	return []news.Item{news.For(c.From.ID, a.lobby.now(), answer)}
}

// sit takes a seat at a game that the two have open, or fails with [play.ErrNoChallenge].
func (a *action) sit(options play.Options) (*Wait, error) {
	seat, err := a.session.Sit(options)
	if err != nil {
		return nil, err
	}
	return a.closeFulfilled(seat), nil
}

// closeFulfilled removes the challenge that led to a seat, unless the rival has yet to sit down, and returns the
// completed wait.
func (a *action) closeFulfilled(seat *play.Seat) *Wait {
	options := seat.Options()
	c, found := a.find(func(c Challenge) bool { return c.between(options.Kind, a.me, options.People[1]) })
	if found && options.Fixture == "" && (!c.NeedsBoth() || seat.Snapshot().Rival().Present) {
		a.lobby.endWaits(c, answer{game: new(c.options(c.From, c.To))})
		a.remove(c) // if this fails, it stands as a challenge to the next game
	}
	return &Wait{seat: seat, Agreed: true}
}

// remove forgets a challenge, and posts the news of that.
func (a *action) remove(c Challenge, items ...news.Item) error {
	err := a.lobby.hall.Change(func(w *repo.Writer) error { return errors.Join(w.RemoveChallenge(c.ID), news.Post(w, items...)) })
	if err == nil {
		a.challenges = filter(a.challenges, func(other Challenge) bool { return other.ID != c.ID })
	}
	return err
}

// replace stores a challenge in place of an earlier one, and of any between its two for that game. With tell, the rival is told.
func (a *action) replace(earlier, c Challenge, tell bool) (Challenge, error) {
	outdated := func(other Challenge) bool { return other.ID == earlier.ID || other.between(c.Kind, c.From, c.To) }
	row := repo.Challenge{From: c.From, To: c.To, Game: c.Kind.ID, Wins: c.Wins, Relaxed: c.Relaxed, MadeAt: a.lobby.now()}
	err := a.lobby.hall.Change(func(w *repo.Writer) (err error) {
		for _, old := range filter(a.challenges, outdated) {
			if err := w.RemoveChallenge(old.ID); err != nil {
				return err
			}
		}
		if c.ID, err = w.AddChallenge(row); err != nil || !tell {
			return err
		}
		item := news.For(c.To.ID, row.MadeAt, news.ChallengeSent{Meeting: c.meetingWith(c.From)})
		item.Challenge = c.ID
		return news.Post(w, item)
	})
	if err != nil {
		return c, fmt.Errorf("the challenge could not be stored: %w", err)
	}
	c.ExpiresAt = row.MadeAt.Add(expiryAge)
	a.challenges = append(filter(a.challenges, func(other Challenge) bool { return !outdated(other) }), c)
	return c, nil
}
