package play

import (
	"errors"
	"fmt"

	"tmge/repo"
)

// Sit starts a sitting, or goes on with the game that the options lead back to: an open one
// against the same person, an unfinished attempt at the same level of a campaign, or a first
// daily attempt that was only looked at.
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
	if options.Against {
		return s.meet(options)
	}
	if first, open := s.firstAttempt(options); open && !hasPoints(first) {
		return s.resume(first.ID, 0, true)
	}
	if id := s.attemptToResume(options); id != 0 {
		return s.resumeAttempt(id)
	}
	t := s.hall.newTable(options, s.member != nil)
	t.moving.Lock()
	defer t.moving.Unlock()
	notes, err := t.deal()
	if err != nil {
		return nil, err
	}
	s.hall.list(t)
	seat := t.attach(s, [2]bool{true, len(options.People) == 2})
	return seat, t.announce(s, notes)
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

// dealFor starts the sitting's next game for a session. It needs the moving lock.
func (t *table) dealFor(session *Session) error {
	notes, err := t.deal()
	if err != nil {
		return err
	}
	return t.announce(session, notes)
}

// announce tells of a game just dealt, and saves it if it counts from the deal.
func (t *table) announce(session *Session, notes []Note) error {
	session.Tell(notes...)
	if t.game.worthKeeping() {
		return t.save()
	}
	return nil
}

// firstAttempt returns the player's ranked attempt at today's challenge, if the options ask for
// that challenge and the attempt is unfinished.
func (s *Session) firstAttempt(options Options) (first repo.Record, open bool) {
	if !options.Daily || len(options.People) == 0 {
		return first, false
	}
	s.read(func(r *repo.Reader) error {
		id, err := r.FirstAttempt(options.People[0].Name, options.Kind.ID, DailySeed(s.Now()))
		if id != 0 {
			first, err = r.Game(id)
		}
		return err
	})
	return first, first.ID != 0 && !first.Result.Over
}

// UnfinishedDaily returns the ID of the ranked attempt that sitting down with these options
// would leave behind for a practice game, or 0. A terminal then asks which the player wants.
func (s *Session) UnfinishedDaily(options Options) int64 {
	if first, open := s.firstAttempt(options); open && hasPoints(first) {
		return first.ID
	}
	return 0
}

// hasPoints says that a game has been played, and not just looked at.
func hasPoints(record repo.Record) bool {
	g, err := restore(record)
	if err != nil {
		return true
	}
	for i, seat := range g.record.Result.Seats {
		if seat.Score+g.view(i+1).Progress().Points > 0 {
			return true
		}
	}
	return false
}

// practiceOf says which attempt is ranked, if a daily game is a later one.
func (h *Hall) practiceOf(record repo.Record, id int64) (practice *Practice) {
	h.view(func(r *repo.Reader) error { // without the ledger, the reports sort it out later
		firstID, err := r.FirstAttempt(record.Players[0], record.Game, record.Setup.Seed)
		if firstID == 0 || firstID == id {
			return err
		}
		first, err := r.Game(firstID)
		practice = &Practice{RankedID: firstID, RankedOver: first.Result.Over}
		return err
	})
	return practice
}

// errGone is a table that ended between being found and being joined.
var errGone = errors.New("that game has just ended")

// join seats a session at a live table: for one person, or with 0 for all its people.
func (t *table) join(s *Session, number int) (*Seat, error) {
	t.moving.Lock()
	defer t.moving.Unlock()
	plays := [2]bool{number == 1, number == 2}
	if number == 0 {
		plays = [2]bool{true, len(t.options.People) == 2}
	}
	t.mu.Lock()
	id, gone := t.shown.saved.id, t.ended != nil
	taken := plays[0] && t.holder(1) != nil || plays[1] && t.holder(2) != nil
	t.mu.Unlock()
	if gone {
		return nil, errGone
	}

	run, open := 0, !t.game.record.Result.Over
	if t.game.record.Setup.Race {
		run, open = number, t.game.contest.MayMove(number)
	}
	free := !taken || s.member != nil // a member's other connection gives way
	needsClaim := open && id != 0
	if free && needsClaim {
		free = t.claims.take(id, run)
	}
	if !free {
		t.releaseUnused()
		return nil, fmt.Errorf("game %d is being played in another tmge; leave it there first", id)
	}
	if needsClaim {
		t.readStored() // now that it is claimed, the moves in the ledger are the last ones
	}
	return t.attach(s, plays), nil
}
