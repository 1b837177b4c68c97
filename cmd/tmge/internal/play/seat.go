package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

// maxSteps is how many moves are queued for a slow screen. Dropping older ones is safe, since each step has a whole
// snapshot.
const maxSteps = 64

var errTakenOver = errors.New("this game has moved to your other connection")

// Seat is a session's place at a table. It plays one seat of the game, both when two people
// share a keyboard, or none as a watcher.
type Seat struct {
	table      *table
	session    *Session
	plays      [2]bool
	visibility visibility

	// The table's mu guards these.
	steps []Step
	// whyLeft says why the seat was taken from its session.
	whyLeft error
}

// Step is one move, for a screen to show.
type Step struct {
	Seat  int
	Event games.Event
	After Snapshot
	// forced says that the seat's time ran out.
	forced bool
	// level is the one in which the move was made.
	level int
}

func (s *Seat) watching() bool { return s.plays == [2]bool{} }

// mayReceive reports whether the seat's screen is given a move. A racer's shows only their own run. The caller holds table.mu.
func (s *Seat) mayReceive(move moveInfo) bool {
	rivalsRun := s.table.shown.record.Setup.Race && !s.watching() && !s.plays[move.seat-1]
	return !rivalsRun && s.visibility.whyHidden(s.table.shown.record, move) == ""
}

func (s *Seat) deliver(step Step) { s.steps = append(s.steps[max(0, len(s.steps)-maxSteps+1):], step) }

// number returns the seat that a move would be made for: the first of its own that may move, else its first. The caller holds
// table.mu.
func (s *Seat) number() int {
	for i, plays := range s.plays {
		if plays && s.table.shown.mayMove[i] {
			return i + 1
		}
	}
	return slices.Index(s.plays[:], true) + 1
}

// ended says why the seat can play no more, if so. The caller holds table.mu.
func (s *Seat) ended() error {
	if s.whyLeft != nil {
		return s.whyLeft
	}
	return s.table.ended
}

// Play makes a move and saves it. [Seat.Next] then has what it did. If the time had run out,
// the move does not count, and the next step is the time-out.
//
// An error is the reason why the move was refused, and nothing has changed. If it is
// [Snapshot.Ended] too, the game cannot go on here.
func (s *Seat) Play(text string) error {
	t := s.table
	t.moving.Lock()
	defer t.moving.Unlock()
	number, late, err := s.seatToMove(text)
	if err != nil || late {
		return err
	}
	return t.play(number, text)
}

// seatToMove returns the seat to move for. A move is late if it was meant for a level that has timed out unseen.
func (s *Seat) seatToMove(text string) (number int, late bool, err error) {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	number = s.number()
	switch {
	case slices.ContainsFunc(s.steps, func(step Step) bool { return step.forced && s.plays[step.Seat-1] }):
		return 0, true, nil
	case s.ended() != nil:
		return 0, false, s.ended()
	case s.watching():
		return 0, false, errors.New("you are only watching")
	case t.shown.record.Result.Over:
		return 0, false, games.ErrOver
	case !t.shown.mayMove[number-1] && (text != kinds.Resign || t.format != Correspondence):
		return 0, false, fmt.Errorf("it is %s's turn", t.players[2-number].Name)
	}
	return number, false, nil
}

// Next returns the next move that the seat has not been shown. The computer makes its moves as
// they are asked for here, so that it keeps the pace of the screen.
func (s *Seat) Next() (step Step, ok bool) {
	step, ok, due, computersTurn := s.nextStep()
	switch {
	case ok:
		return step, true
	case due:
		s.table.runDueDeadlines()
	case computersTurn:
		s.moveComputer()
	}
	step, ok, _, _ = s.nextStep()
	return step, ok
}

func (s *Seat) nextStep() (step Step, ok, due, computersTurn bool) {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.watching() {
		s.steps = slices.DeleteFunc(s.steps, t.showsStoppedBoard)
	}
	if len(s.steps) > 0 {
		step, s.steps = s.steps[0], s.steps[1:]
		return step, true, false, false
	}
	if s.watching() || s.ended() != nil {
		return Step{}, false, false, false
	}
	timeUpAt := t.timeUpAt(s.number())
	due = !timeUpAt.IsZero() && !t.clock().Now().Before(timeUpAt)
	return Step{}, false, due, t.computerIsDue()
}

// Options returns what the sitting was begun with, with this seat's player first.
func (s *Seat) Options() Options {
	options := s.table.options
	options.Lineup = lineupOf(s.table.seated())
	if s.plays == [2]bool{false, true} {
		slices.Reverse(options.People)
	}
	return options
}

// Again starts the next game of the same players, and returns its seat.
func (s *Seat) Again() (*Seat, error) {
	options := s.Options()
	if s.watching() || s.Snapshot().Record.Fixture != "" {
		return nil, errors.New("no game follows this one")
	} else if options.Against || options.Wins > 0 {
		return s.session.Sit(options)
	}
	t := s.table
	t.moving.Lock()
	defer t.moving.Unlock()
	t.mu.Lock()
	ended := s.ended()
	s.steps = nil
	t.mu.Unlock()
	if ended != nil {
		return nil, ended
	}
	return s, t.dealAndSave()
}

// Leave ends the session's part in the game. An unfinished game that can be resumed keeps its
// clock, unless nothing was played. Leaving twice is harmless.
func (s *Seat) Leave() {
	if s.watching() {
		s.stopWatching()
		return
	}
	s.leave()
	if member := s.session.member; member != nil && s.session.leftInvoluntarily() {
		s.table.hall.limitKeptSeats(*member)
	}
}

func (s *Seat) leave() {
	t := s.table
	t.moving.Lock()
	defer t.moving.Unlock()
	t.mu.Lock()
	seated := slices.Contains(t.seats, s)
	t.mu.Unlock()
	if !seated {
		return
	}
	for i, plays := range s.plays {
		if plays && t.clocks != NeverPauses {
			t.pause(i + 1)
		}
	}
	s.vacate()
	t.releaseUnused()
}

func (s *Seat) vacate() {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	t.seats = slices.DeleteFunc(t.seats, func(other *Seat) bool { return other == s })
	s.whyLeft = t.ended
	switch number := s.number(); {
	case t.over():
	case t.remote && s.session.leftInvoluntarily():
		t.deadlines.keptUntil[number-1] = t.clock().Now().Add(seatKeptFor)
	case t.format == Live:
		t.end(fmt.Errorf("%s has left, so the game stops here", t.players[number-1].Name))
	}
	if s.whyLeft == nil {
		s.whyLeft = ErrLeft
	}
	t.changed()
	signal(t.hall.seatsChanged)
}

// ErrLeft is [Snapshot.Ended] for a seat that was left while its game could have gone on.
var ErrLeft = errors.New("you have left this game")

// attach puts a seat at the table, replacing any other connection of the same member. The caller holds table.moving.
func (t *table) attach(seat *Seat) {
	session, plays := seat.session, seat.plays
	seat.visibility = playersVisibility(plays)
	session.mu.Lock()
	session.seat = seat
	session.mu.Unlock()
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := range plays {
		if !plays[i] {
			continue
		}
		if old := t.occupant(i + 1); old != nil {
			old.whyLeft = errTakenOver
			old.session.Wake()
			t.seats = slices.DeleteFunc(t.seats, func(other *Seat) bool { return other == old })
		}
		if watch := &t.stopwatches[i]; t.clocks != NeverPauses {
			*watch = stopwatch{accumulated: watch.elapsed(t.clock())}
		}
		t.deadlines.keptUntil[i] = time.Time{}
	}
	t.seats = append(t.seats, seat)
	t.changed()
	signal(t.hall.seatsChanged)
}
