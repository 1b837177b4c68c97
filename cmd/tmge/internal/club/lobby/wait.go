package lobby

import (
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
)

// Wait is the result of asking for a game: a seat at once, or one that comes when a challenge is accepted. The
// challenge stays pending even if the wait is closed.
type Wait struct {
	visitor *Visitor
	// Challenge is the one that was sent, unless there was a seat at once.
	Challenge Challenge
	// Agreed says that the game is one between two members.
	Agreed bool
	seat   *play.Seat
	// answer is guarded by the lobby's mu.
	answer answer
}

// answer has the game that was dealt, as the challenger sits down to it, or why there is none.
type answer struct {
	game    *play.Options
	refusal error
}

// Seated returns a wait that already has its seat.
func Seated(seat *play.Seat) *Wait { return &Wait{seat: seat} }

// await starts waiting for the answer to a challenge, and replaces the visitor's earlier wait.
func (v *Visitor) await(c Challenge) *Wait {
	l, wait := v.lobby, &Wait{visitor: v, Challenge: c, Agreed: true}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waits = append(slices.DeleteFunc(l.waits, func(w *Wait) bool { return w.visitor == v }), wait)
	return wait
}

func (l *Lobby) isAwaited(fits func(*Wait) bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.waits, fits)
}

// endWaits gives an answer to whoever waits for it.
func (l *Lobby) endWaits(c Challenge, given answer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, w := range l.waits {
		if w.Challenge.ID == c.ID {
			w.answer = given
			w.visitor.session.Wake()
			if reader := w.visitor.reader; reader != nil && given.game != nil {
				reader.AddAlert(news.GameReady{Meeting: c.meetingWith(given.game.People[1])})
			}
		}
	}
}

// comingToTable reports whether the visitor has been waiting for a game, and is about to sit down to it.
func (v *Visitor) comingToTable() bool {
	return v.lobby.isAwaited(func(w *Wait) bool { return w.visitor == v && w.answer.game != nil })
}

// Seat takes the seat once the game is dealt. It returns neither a seat nor an error while
// there is no answer; the session is woken when one comes.
func (w *Wait) Seat() (*play.Seat, error) {
	if w.seat != nil {
		return w.seat, nil
	}
	v, l := w.visitor, w.visitor.lobby
	l.mu.Lock()
	given, stands := w.answer, slices.ContainsFunc(l.published.challenges, func(c Challenge) bool { return c.ID == w.Challenge.ID })
	l.mu.Unlock()
	if given == (answer{}) && stands {
		return nil, nil
	}
	defer w.Close()
	rival := w.Challenge.To
	if given.game != nil {
		rival = given.game.People[1]
	}
	err := v.change(rival, func(a *action) error {
		l.mu.Lock()
		given = w.answer // under the players' locks, whoever accepted has finished doing so
		l.mu.Unlock()
		switch {
		case given.refusal != nil:
			return given.refusal
		case given.game == nil:
			return errors.New("your challenge no longer stands")
		}
		seated, err := a.sit(*given.game)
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
	if w.visitor != nil {
		l := w.visitor.lobby
		l.mu.Lock()
		defer l.mu.Unlock()
		l.waits = slices.DeleteFunc(l.waits, func(other *Wait) bool { return other == w })
	}
}

// Rival returns the member who was challenged. Their game is left out if it is the one that the two have just played.
func (w *Wait) Rival() Member {
	rival, _ := findFirst(w.visitor.Members(), func(member Member) bool { return member.ID == w.Challenge.To.ID })
	rival.Person, rival.Playing = w.Challenge.To, rival.Playing && !w.visitor.lastPlayed(w.Challenge.Kind, w.Challenge.To)
	return rival
}
