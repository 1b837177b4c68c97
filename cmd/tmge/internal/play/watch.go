package play

import (
	"cmp"
	"fmt"
	"slices"
)

// Nothing here takes a table's moving lock, so no move waits for a watcher's reading of the ledger.

// Watch takes a watcher's seat at the table where a player is playing.
func (s *Session) Watch(player Person) (*Seat, error) {
	s.Leave()
	t := s.hall.tablePlayedBy(player)
	if t == nil {
		return nil, fmt.Errorf("%s is not playing just now", player.Name)
	}
	t.mu.Lock()
	record := t.shown.record
	t.mu.Unlock()
	seat := &Seat{table: t, session: s}
	err := s.hall.view(func(r facts) (err error) {
		seat.visibility, err = s.visibilityOf(r.Reader, record)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.seat = seat
	s.mu.Unlock()

	t.mu.Lock()
	defer t.mu.Unlock()
	if s.member != nil { // by ID, since the names at a table may be out of date
		seat.visibility.own = ownSeats(IndexOf(t.players, *s.member) + 1)
	}
	t.seats = append(t.seats, seat)
	t.changed()
	signal(s.hall.seatsChanged)
	return seat, nil
}

// tablePlayedBy returns a table at which a player sits, or nil. Of several, it prefers an unfinished game.
func (h *Hall) tablePlayedBy(player Person) *table {
	sits := func(t *table) bool {
		number := IndexOf(t.players, player) + 1
		return number != 0 && t.occupant(number) != nil
	}
	return cmp.Or(h.findTable(func(t *table) bool { return sits(t) && !t.over() }), h.findTable(sits))
}

func (s *Seat) stopWatching() {
	t := s.table
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.Index(t.seats, s); i >= 0 {
		t.seats = slices.Delete(t.seats, i, i+1)
		s.steps, s.whyLeft = nil, cmp.Or(t.ended, ErrLeft)
		t.changed()
		signal(t.hall.seatsChanged)
	}
}

// whyBoardHidden tells why a watcher may not see a seat's board just now, or is "". The caller holds table.mu.
func (s *Seat) whyBoardHidden(number int) string {
	t := s.table
	level := t.shown.views[number-1].Progress().Level
	switch {
	case s.visibility.sprintAhead && !s.visibility.own[0]:
		return "You see this board once your own attempt is over."
	case !s.mayReceive(moveInfo{seat: number, level: level}):
		return fmt.Sprintf("You see this board once you have ended level %d yourself.", level)
	case t.clockIsStopped(number):
		return "The board is shown while its clock runs."
	}
	return ""
}

// clockIsStopped reports whether a timed board's clock is stopped. Watchers may not see it then, or they could study it for the
// player. The caller holds table.mu.
func (t *table) clockIsStopped(seat int) bool {
	if !t.shown.record.Setup.Race && t.shown.mayMove[2-seat] {
		seat = 3 - seat // the seats share the board of whoever is to move
	}
	personToMove := t.shown.mayMove[seat-1] && !t.players[seat-1].IsBot
	return personToMove && t.shown.views[seat-1].Progress().Timed && !t.stopwatches[seat-1].boardVisible
}

// showsStoppedBoard reports whether a step would reveal a board whose clock is stopped. The caller holds table.mu.
func (t *table) showsStoppedBoard(step Step) bool {
	return t.clockIsStopped(step.Seat) && step.level == t.shown.views[step.Seat-1].Progress().Level
}

// PublicSnapshot returns the session's current game without its boards, moves and seed, for showing to others.
func (s *Session) PublicSnapshot() (game Snapshot, playing bool) {
	seat := s.Current()
	if seat == nil || seat.watching() {
		return Snapshot{}, false
	}
	game = seat.Snapshot()
	game.Record = withoutSecrets(game.Record)
	for i := range game.Sides {
		game.Sides[i].View = nil
	}
	return game, game.Ended == nil && game.Own().Present
}
