package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

var errGone = errors.New("that challenge no longer stands")

// change runs one of a visitor's acts, on the ledger as it is now.
func (v *Visitor) change(act func(me play.Person) error) error {
	l := v.lobby
	l.changing.Lock()
	defer l.changing.Unlock()
	if err := l.readClub(); err != nil {
		return err
	}
	defer l.roomChanged()
	me, isMember := l.member(v.id)
	if !isMember {
		return errors.New("you are no longer a member of the club")
	}
	return act(me)
}

// Challenge asks for a game against the second of the options' people or, without one, against
// anyone. It goes on with a game that the two have open, or else accepts the rival's challenge
// to it. Only where there is neither does it make a challenge, which the wait is then for.
func (v *Visitor) Challenge(options play.Options) (wait *Wait, err error) {
	options.Against = true
	if err := options.Check(); err != nil {
		return nil, err
	}
	err = v.change(func(me play.Person) (err error) {
		wanted := Challenge{From: me, Kind: options.Kind, Wins: options.Wins, Relaxed: options.Relaxed}
		if len(options.People) < 2 {
			wait, err = v.send(wanted)
		} else {
			wanted.To = options.People[1]
			wait, err = v.meet(wanted)
		}
		return err
	})
	return wait, err
}

// Accept takes a challenge that [Visitor.Received] has given.
func (v *Visitor) Accept(shown Challenge) (wait *Wait, err error) {
	err = v.change(func(me play.Person) error {
		if shown.AtTable {
			seat, err := v.session.Join(shown.From)
			if err == nil {
				wait = v.seated(seat)
			}
			if err == nil || shown.ID == 0 {
				return err
			}
		}
		c, stands := v.lobby.find(func(c Challenge) bool { return c.ID == shown.ID && v.mayAccept(c) })
		if !stands {
			return errGone
		}
		wait, err = v.sit(c.options(me, c.From))
		if errors.Is(err, play.ErrNoChallenge) {
			wait, err = v.accept(c, me)
		}
		return err
	})
	return wait, err
}

// Decline refuses a challenge that was sent to this member.
func (v *Visitor) Decline(shown Challenge) error {
	return v.change(func(me play.Person) error {
		l := v.lobby
		c, stands := l.find(func(c Challenge) bool { return c.ID == shown.ID && c.To.ID == me.ID })
		switch {
		case shown.Open():
			return errors.New("an open challenge needs no answer; it stands until someone takes it")
		case shown.ID == 0:
			return errors.New("that game is agreed already, so it cannot be declined")
		case !stands:
			return errGone
		}
		if err := l.remove(c); err != nil {
			return err
		}
		declined := fmt.Errorf("%s has declined your challenge: %s", me.Name, c.Terms())
		waiting := l.endWaits(c, answer{refusal: declined})
		l.tell(c.From.ID, declined.Error()+".", waiting...)
		return nil
	})
}

// Withdraw takes back one of this member's challenges.
func (v *Visitor) Withdraw(shown Challenge) error {
	return v.change(func(me play.Person) error {
		l := v.lobby
		c, stands := l.find(func(c Challenge) bool { return c.ID == shown.ID && c.From.ID == me.ID })
		if !stands {
			return errGone
		}
		if err := l.remove(c); err != nil {
			return err
		}
		if !c.Open() {
			l.announce(c.To.ID, fmt.Sprintf("%s has withdrawn the challenge: %s.", me.Name, c.Terms()))
		}
		return nil
	})
}

func (v *Visitor) mayAccept(c Challenge) bool {
	return c.To.ID == v.id || c.Open() && c.From.ID != v.id
}

// Everything below needs the lobby's changing lock.

// meet is [Visitor.Challenge] for a named rival.
func (v *Visitor) meet(wanted Challenge) (*Wait, error) {
	l, me := v.lobby, wanted.From
	if wait, err := v.sit(wanted.options(me, wanted.To)); !errors.Is(err, play.ErrNoChallenge) {
		return wait, err
	}
	rival, isMember := l.member(wanted.To.ID)
	if !isMember {
		return nil, phrase.Advise(wanted.To.Name+" is not a member of the club, and so cannot be challenged", "; %s shows who is", "club list")
	}
	// Terms that were not asked for are the rival's, except that nobody slips into an unrated game
	// through an open challenge. Other terms make a challenge in return.
	suits := func(c Challenge) bool {
		sameClock := c.Relaxed == wanted.Relaxed || c.Relaxed && !c.Open()
		return c.From.ID == rival.ID && c.Kind == wanted.Kind && cmp.Or(wanted.Wins, c.Wins) == c.Wins && sameClock
	}
	for _, to := range []int64{me.ID, 0} {
		if c, found := l.find(func(c Challenge) bool { return c.To.ID == to && suits(c) }); found {
			return v.accept(c, me)
		}
	}
	wanted.To = rival
	return v.send(wanted)
}

// send makes a challenge in place of any between the two for that game. The same one again changes nothing.
func (v *Visitor) send(c Challenge) (*Wait, error) {
	l := v.lobby
	if c.Kind.Newest().Match {
		c.Wins = cmp.Or(c.Wins, play.DefaultWins)
	}
	earlier, replaces := l.find(func(other Challenge) bool { return other.between(c.Kind, c.From, c.To) })
	if replaces && earlier.From.ID == c.From.ID && earlier.Terms() == c.Terms() {
		return v.await(earlier), nil
	}
	others := l.all(func(other Challenge) bool { return other.From.ID == c.From.ID && other.ID != earlier.ID })
	if len(others) >= maxChallenges {
		return nil, fmt.Errorf("you have %s waiting for an answer, which is the limit; withdraw one in the lobby first", phrase.Count(len(others), "challenge"))
	}
	c, err := l.replace(earlier, c)
	if err != nil {
		return nil, err
	}
	if replaces && earlier.From.ID != c.From.ID {
		l.endWaits(earlier, answer{refusal: fmt.Errorf("%s asks for other terms: %s", c.From.Name, c.Terms())})
	}
	if !c.Open() {
		l.announce(c.To.ID, c.Received()+".")
	}
	return v.await(c), nil
}

// accept deals a challenge's game. Where that needs both, the challenge is first turned round,
// and stands so until the challenger sits down too: their being away or busy loses nothing.
func (v *Visitor) accept(c Challenge, me play.Person) (*Wait, error) {
	l := v.lobby
	if c.NeedsBoth() {
		turned, err := l.replace(c, Challenge{From: me, To: c.From, Kind: c.Kind, Wins: c.Wins, Relaxed: c.Relaxed})
		if err != nil {
			return nil, err
		}
		if len(l.visitorsOf(c.From.ID)) == 0 {
			return v.await(turned), nil
		}
	}
	theirs := c.options(c.From, me)
	if err := l.hall.Arrange(theirs); err != nil {
		return nil, err
	}
	waiting := l.endWaits(c, answer{game: &theirs})
	if !c.NeedsBoth() {
		l.remove(c) // if this fails, accepting again leads to the same race
		l.tell(c.From.ID, fmt.Sprintf("%s has accepted your challenge: %s.", me.Name, c.Terms()), waiting...)
	}
	return v.sit(c.options(me, c.From))
}

// sit takes a seat at a game that the two have open, or fails with [play.ErrNoChallenge].
func (v *Visitor) sit(options play.Options) (*Wait, error) {
	seat, err := v.session.Sit(options)
	if err != nil {
		return nil, err
	}
	return v.seated(seat), nil
}

// seated forgets the challenge that a seat fulfils, unless the rival is still needed.
func (v *Visitor) seated(seat *play.Seat) *Wait {
	options := seat.Options()
	me, rival := options.People[0], options.People[1]
	c, found := v.lobby.find(func(c Challenge) bool { return c.between(options.Kind, me, rival) })
	if found && options.Fixture.Key == "" && (!c.NeedsBoth() || seat.Snapshot().Rival().Present) {
		v.lobby.endWaits(c, answer{game: new(c.options(c.From, c.To))})
		v.lobby.remove(c) // if this fails, it stands as a challenge to the next game
	}
	return &Wait{visitor: v, seat: seat}
}

func (l *Lobby) all(fits func(Challenge) bool) []Challenge {
	return slices.DeleteFunc(slices.Clone(l.stored), func(c Challenge) bool { return !fits(c) })
}

func (l *Lobby) find(fits func(Challenge) bool) (c Challenge, found bool) {
	i := slices.IndexFunc(l.stored, fits)
	if i < 0 {
		return c, false
	}
	return l.stored[i], true
}

func (l *Lobby) remove(c Challenge) error {
	if err := l.hall.Change(func(w *repo.Writer) error { return w.RemoveChallenge(c.ID) }); err != nil {
		return err
	}
	l.stored = l.all(func(other Challenge) bool { return other.ID != c.ID })
	return nil
}

// replace stores a challenge in place of an earlier one, and of any between its two for that game.
func (l *Lobby) replace(earlier, c Challenge) (Challenge, error) {
	outdated := func(other Challenge) bool { return other.ID == earlier.ID || other.between(c.Kind, c.From, c.To) }
	row := repo.Challenge{From: c.From, To: c.To, Game: c.Kind.ID, Wins: c.Wins, Relaxed: c.Relaxed, MadeAt: l.now()}
	gone := l.all(outdated)
	err := l.hall.Change(func(w *repo.Writer) (err error) {
		for _, old := range gone {
			if err := w.RemoveChallenge(old.ID); err != nil {
				return err
			}
		}
		c.ID, err = w.AddChallenge(row)
		return err
	})
	if err != nil {
		return c, fmt.Errorf("the challenge could not be stored: %w", err)
	}
	c.ExpiresAt = row.MadeAt.Add(lifetime)
	l.stored = append(slices.DeleteFunc(l.stored, outdated), c)
	return c, nil
}
