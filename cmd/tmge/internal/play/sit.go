package play

import (
	"errors"
	"fmt"
)

// Sit starts a sitting, or resumes the game that matches the options: an open one against the same person, an
// unfinished attempt at the same level of a campaign, or a first daily attempt that was only looked at.
func (s *Session) Sit(options Options) (*Seat, error) {
	if err := s.mayPlay(options); err != nil {
		return nil, err
	}
	level, err := s.levelFor(options)
	if err != nil {
		return nil, err
	}
	options.Level = level
	s.Leave()
	s.last = s.last.After(options)
	options = options.completed()
	defer s.hall.seatingLocks.Lock(options.People...)()
	if options.Against {
		return s.sitAgainst(options)
	}
	if first := s.firstAttempt(options); first != nil && !first.hasPoints() {
		return s.sitAtStored(first, options.People, 0, true)
	}
	if id := s.attemptToResume(options); id != 0 {
		return s.resumeAttempt(id)
	}
	t := s.hall.newTable(options, s.member != nil)
	if options.Sprint() {
		open, seed, err := s.sprintAttempt(options)
		if err != nil {
			return nil, err
		} else if open != nil {
			return s.sitAtStored(open, options.People, 0, false)
		}
		t.sitting.seed = &seed
	}
	t.moving.Lock()
	defer t.moving.Unlock()
	if err := t.deal(); err != nil {
		return nil, err
	}
	seat := &Seat{table: t, session: s, plays: [2]bool{true, len(options.People) == 2}}
	t.attach(seat)
	s.hall.addTable(t)
	if err := t.saveDeal(); err != nil {
		return nil, err
	}
	return seat, nil
}

// mayPlay is the one place that says who may sit down to what.
func (s *Session) mayPlay(options Options) error {
	switch err := options.Check(); {
	case err != nil:
		return err
	case options.Kind == nil || len(options.People) == 0 || options.Against && len(options.People) != 2:
		return errors.New("a sitting needs its game and its players")
	case s.member == nil:
		return nil
	case options.People[0].ID != s.member.ID || len(options.People) == 2 && !options.Against:
		return errors.New("in the club you play as yourself; challenge another member to play them")
	case options.Seed != nil:
		return errors.New("in the club nobody chooses the seed")
	}
	return nil
}

// firstAttempt returns the player's ranked attempt at today's challenge, if the options ask for
// that challenge and the attempt is unfinished. Otherwise it returns nil.
func (s *Session) firstAttempt(options Options) (open *game) {
	if !options.Daily || len(options.People) == 0 {
		return nil
	}
	s.read(func(f facts) error {
		first, err := f.firstAttempt(options.People[0], options.Kind.ID, DailySeed(s.Now()))
		if err == nil && first.Sitting != "" && !first.Result.Over {
			open, _ = f.latest(first) // a damaged attempt cannot be resumed, so the player gets a practice game
		}
		return err
	})
	return open
}

// UnfinishedDaily returns the ID of the ranked attempt that sitting down with these options
// would leave behind for a practice game, or 0. A terminal then asks which the player wants.
func (s *Session) UnfinishedDaily(options Options) int64 {
	if first := s.firstAttempt(options); first != nil && first.hasPoints() {
		return first.saved.id
	}
	return 0
}

// errTableEnded is a table that ended between being found and being joined.
var errTableEnded = errors.New("that game has just ended")

// join seats a session at a live table: for one person, or at one screen for all its people.
func (t *table) join(s *Session, number int) (*Seat, error) {
	t.moving.Lock()
	defer t.moving.Unlock()
	plays := ownSeats(number)
	if t.format == OneScreen {
		number, plays = 1, [2]bool{true, len(t.options.People) == 2}
	} else if number == 0 {
		return nil, errors.New("the players of that game have just changed; try again")
	}
	t.mu.Lock()
	id, inLedger, gone, taken := t.shown.saved.id, t.shown.saved.inLedger, t.ended != nil, t.occupant(number) != nil
	t.mu.Unlock()
	if gone {
		t.releaseUnused()
		return nil, errTableEnded
	}

	open := !t.game.record.Result.Over && (t.format != Race || t.game.contest.MayMove(number))
	free := !taken || s.member != nil // a member takes the seat over from their other connection
	needsLock := open && id != 0
	if free && needsLock {
		free = t.fileLocks.take(id, t.lockIndex(number))
	}
	if !free {
		t.releaseUnused()
		return nil, fmt.Errorf("game %d is being played in another tmge; leave it there first", id)
	}
	if needsLock {
		t.readStored() // now that it is locked, the moves in the ledger are the last ones
	}
	seat := &Seat{table: t, session: s, plays: plays}
	t.attach(seat)
	t.recordWait(seat)
	if t.game.persisted && !inLedger {
		return seat, t.save(nil) // if saving still fails, this session gets the warning too
	}
	return seat, nil
}
