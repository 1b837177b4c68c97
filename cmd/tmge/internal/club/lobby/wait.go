package lobby

import (
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/play"
)

// Wait leads from a challenge to its game. The challenge stands whether or not anyone waits.
type Wait struct {
	visitor *Visitor
	// Challenge is the one that was sent, unless there was a seat at once.
	Challenge Challenge
	seat      *play.Seat
	// answer is guarded by the lobby's mu.
	answer answer
}

// answer has the game that was dealt, as the challenger sits down to it, or why there is none.
type answer struct {
	game    *play.Options
	refusal error
}

func (v *Visitor) await(c Challenge) *Wait {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	v.wait = &Wait{visitor: v, Challenge: c}
	return v.wait
}

// endWaits gives an answer to the visitors who wait for it, and returns them.
func (l *Lobby) endWaits(c Challenge, given answer) (waiting []*Visitor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range l.visitors {
		if v.wait != nil && v.wait.Challenge.ID == c.ID {
			v.wait.answer, waiting = given, append(waiting, v)
			v.session.Wake()
		}
	}
	return waiting
}

// comingToTable says that the visitor has been waiting for a game, and is about to sit down to it.
func (v *Visitor) comingToTable() bool {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	return v.wait != nil && v.wait.answer.game != nil
}

// Seat takes the seat once the game is dealt. It returns neither a seat nor an error while
// there is no answer; the session is woken when one comes.
func (w *Wait) Seat() (*play.Seat, error) {
	if w.seat != nil {
		return w.seat, nil
	}
	v, l := w.visitor, w.visitor.lobby
	l.mu.Lock()
	given, stands := w.answer, slices.ContainsFunc(l.room.challenges, func(c Challenge) bool { return c.ID == w.Challenge.ID })
	l.mu.Unlock()
	if given == (answer{}) && stands {
		return nil, nil
	}
	defer w.Close()
	switch {
	case given.refusal != nil:
		return nil, given.refusal
	case given.game == nil:
		return nil, errors.New("your challenge no longer stands")
	}
	err := v.change(func(play.Person) error {
		seated, err := v.sit(*given.game)
		if errors.Is(err, play.ErrNoChallenge) {
			return fmt.Errorf("%s accepted, but has left again", given.game.People[1].Name)
		} else if err == nil {
			w.seat = seated.seat
		}
		return err
	})
	return w.seat, err
}

// Close stops waiting. An answer then comes as news.
func (w *Wait) Close() {
	v := w.visitor
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	if v.wait == w {
		v.wait = nil
	}
}

// StatusText tells the challenger what to expect.
func (w *Wait) StatusText() string {
	c := w.Challenge
	if c.Open() {
		return "Waiting for anyone to take it."
	}
	members := w.visitor.Members()
	i := slices.IndexFunc(members, func(member Member) bool { return member.ID == c.To.ID })
	var rival Member
	if i >= 0 {
		rival = members[i]
	}
	switch rematch := w.visitor.lastPlayed(c.Kind, c.To); {
	case rival.Playing && !rematch:
		return fmt.Sprintf("%s has been told, but is playing %s.", c.To.Name, rival.Doing)
	case rival.Here:
		return "Waiting for " + c.To.Name + " to answer."
	case c.NeedsBoth():
		return c.To.Name + " is away, and this game needs you both."
	}
	return c.To.Name + " is away, and will see it at the next visit."
}

// Agreed tells whom the seat that was taken plays, and on what terms.
func (w *Wait) Agreed() string {
	options := w.seat.Options()
	c := Challenge{Kind: options.Kind, Wins: options.Wins, Relaxed: options.Relaxed}
	return "You play " + options.People[1].Name + ": " + c.Terms() + "."
}

// ExpiryText tells how long the challenge stands if nobody waits for it.
func (w *Wait) ExpiryText() string {
	until := w.Challenge.ExpiresAt.In(w.visitor.session.Zone())
	return "The challenge stands until " + until.Format("Monday 2 January") + ", also if you leave."
}
