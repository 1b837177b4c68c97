package match3

import (
	"errors"
	"fmt"

	"tmge/games"
)

// MoveStop ends a run of a race with the points made. Unlike [MoveResign], it concedes nothing.
const MoveStop = "stop"

// KindStop is the kind of [MoveStop].
const KindStop Kind = MoveStop

// accepts allows one level of a campaign, and in other games a race of two.
func (r Rules) accepts(setup games.Setup) error {
	switch campaign := len(r.Campaign) > 0; {
	case campaign && (setup.Seats != 1 || setup.Race || setup.Daily):
		return errors.New("it is played alone, a level at a time")
	case campaign && (setup.Level < 1 || setup.Level > len(r.Levels)):
		return fmt.Errorf("its levels are 1 to %d", len(r.Levels))
	case campaign:
		return nil
	case setup.Level != 0:
		return errors.New("its levels are played in order, not one by one")
	case setup.Race && (setup.Seats != 2 || setup.Daily):
		return errors.New("a race is between two players")
	}
	return nil
}

// startTurn deals a level. In a race, both seats get the boards that seat 1 would get alone.
func startTurn(rules Rules, setup games.Setup, level, seat, secondsCarried int) turn {
	if !setup.Race {
		return newTurn(rules, setup, level, seat, secondsCarried)
	}
	t := newTurn(rules, setup, level, 1, secondsCarried)
	t.Seat, t.tally.Seat = seat, seat
	return t
}

var _ games.Simultaneous = (*State)(nil)

// MayMove reports whether it is the seat's turn or, in a race, that its run has not ended.
func (s *State) MayMove(seat int) bool {
	if seat < 1 || seat > s.setup.Seats {
		return false
	}
	course := s.courseOf(seat)
	return course.run == games.RunOpen && course.turn.Seat == seat
}

// ViewOf returns the level that a seat is playing in a race, or the last that it played.
// Outside a race there is only one board, and it is [State.View].
func (s *State) ViewOf(seat int) View { return s.courseOf(seat).view() }
