package play

import (
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

// botStreams is where the computer's random streams start, far above those that deal.
const botStreams = 1 << 31

// computerSwapTime is about what a computer's swap takes. In a race its next one is made once the
// person has played for so much longer, so that it is on the whole neither early nor late.
const computerSwapTime = 2500 * time.Millisecond

func (g *game) racesComputer() bool { return g.record.Setup.Race && g.record.Setup.Computer }

// computersMove needs the moving lock.
func (t *table) computersMove() games.Move {
	g := t.game
	number := len(g.record.Moves)
	if g.racesComputer() {
		number = g.moves[1] // so that its run owes nothing to the person's
	}
	random := g.record.Setup.Stream(botStreams + uint32(number))
	return t.computer.Move(g.view(2), &random)
}

// lead returns how far the person has come beyond the computer in a race between them: in time
// on their clocks or, without clocks, with each move counted as one of the computer's swaps.
func (g *game) lead() time.Duration {
	if g.traits().Timed {
		return g.owedAt[0] - g.owedAt[1]
	}
	return time.Duration(g.moves[0]-g.moves[1]) * computerSwapTime
}

// advanceRacingComputer makes the moves by which a racing computer is behind, and all that it has left once the
// person's run has ended. They are saved with the person's move. It needs the moving lock.
func (t *table) advanceRacingComputer() error {
	g := t.game
	for g.racesComputer() && g.contest.MayMove(2) && (g.lead() >= computerSwapTime || !g.contest.MayMove(1)) {
		if _, err := g.apply(t.computersMove(), t.now()); err != nil {
			return err
		}
	}
	return nil
}

// computerIsDue says that it is the computer's turn or, in a race, that it has fallen behind while
// the person thinks. It needs mu.
func (t *table) computerIsDue() bool {
	setup := t.shown.record.Setup
	if !setup.Computer || !t.shown.mayMove[1] {
		return false
	}
	return !setup.Race || !t.shown.mayMove[0] || t.shown.can.Timed && t.shown.lead+t.spent(1) >= computerSwapTime
}

func (s *Seat) moveComputer() {
	t := s.table
	t.moving.Lock()
	defer t.moving.Unlock()
	t.mu.Lock()
	due := t.ended == nil && t.computerIsDue()
	t.mu.Unlock()
	if !due {
		return
	}
	if err := t.apply(t.computersMove(), false); err != nil {
		t.lockAndEnd(err)
	}
}

// HabitReport returns what the computer player has learnt of its opponent, or "". It is for the
// end of a sitting, and may wait for a save.
func (s *Seat) HabitReport() string {
	s.table.moving.Lock()
	defer s.table.moving.Unlock()
	if talker, talks := s.table.computer.(kinds.HabitReporter); talks {
		return talker.HabitReport()
	}
	return ""
}
