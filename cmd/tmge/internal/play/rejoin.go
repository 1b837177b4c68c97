package play

import (
	"errors"

	"tmge/repo"
)

// Return takes a member back to the game that they were playing when their link dropped, or are playing on another
// connection, which loses the seat. It returns nil if there is none.
func (s *Session) Return() *Seat {
	return s.rejoin((*table).keepsSeat)
}

// ReturnTo is [Session.Return] for a game such as these options would start.
func (s *Session) ReturnTo(options Options) *Seat {
	want := options.completed()
	return s.rejoin(func(t *table, number int) bool {
		have := t.options
		anyLevel := want.Level == 0 && want.Kind.Levels != nil // a campaign picks the level itself
		sameGame := have.Kind == want.Kind && have.Fixture == want.Fixture && (anyLevel || have.Level == want.Level)
		sameOpponent := !have.Against && !want.Against && have.Bot == want.Bot && have.RaceComputer == want.RaceComputer
		sameTerms := have.Wins == want.Wins && have.Relaxed == want.Relaxed && t.shown.record.Setup.Daily == want.Daily
		return t.keepsSeat(number) && sameGame && sameOpponent && sameTerms
	})
}

// ReturnToGame is [Session.Return] for the game whose record fits, whether or not the seat is kept.
func (s *Session) ReturnToGame(fits func(repo.Record) bool) *Seat {
	return s.rejoin(func(t *table, _ int) bool { return fits(withoutSecrets(t.shown.record)) })
}

// Join seats a member at the match or duel where a rival sits and waits for them.
func (s *Session) Join(rival Person) (*Seat, error) {
	s.Leave()
	seat := s.rejoin(func(t *table, number int) bool {
		return t.format == Live && Same(t.players[2-number], rival) && t.occupant(3-number) != nil
	})
	if seat == nil {
		return nil, errors.New(rival.Name + " is not waiting any more")
	}
	return seat, nil
}

// rejoin seats a member at the first of their unfinished live games that fits, or returns nil.
// Fits gets their seat's number, and runs with the table's lock held.
func (s *Session) rejoin(fits func(t *table, number int) bool) *Seat {
	if s.member == nil {
		return nil
	}
	defer s.hall.seatingLocks.Lock(*s.member)()
	var number int
	t := s.hall.findTable(func(t *table) bool {
		number = IndexOf(t.players, *s.member) + 1
		if number == 0 || t.over() {
			return false
		}
		runEnded := t.format == Race && !t.shown.mayMove[number-1]
		return !runEnded && fits(t, number)
	})
	if t == nil {
		return nil
	}
	previous := s.Current()
	seat, _ := t.join(s, number) // it fails only if the game has just ended
	if seat != nil && previous != nil {
		previous.Leave()
	}
	return seat
}

// keepsSeat reports whether a seat is being played, or was until its link dropped. The caller holds table.mu.
func (t *table) keepsSeat(number int) bool {
	return t.occupant(number) != nil || !t.deadlines.keptUntil[number-1].IsZero()
}
