package play

import (
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

// botStreams is the number of the computer's first random stream, far above the streams that deal tiles.
const botStreams = 1 << 31

// computerSwapTime is about how long a computer's swap takes. A racing computer moves when it is this far behind the
// person.
const computerSwapTime = 2500 * time.Millisecond

func (g *game) racesComputer() bool { return g.record.Setup.Race && g.record.Setup.Computer }

// nextComputerMove returns the computer's next move. The caller holds table.moving.
func (t *table) nextComputerMove() games.Move {
	g := t.game
	number := len(g.record.Moves)
	if g.racesComputer() {
		number = g.moves[1] // so that its moves do not depend on the person's
	}
	random := g.record.Setup.Stream(botStreams + uint32(number))
	return t.computer.Move(g.view(2), &random)
}

// raceLead returns how far the person is ahead of the computer in a race, in clock time. Without clocks, each move counts
// as computerSwapTime.
func (g *game) raceLead() time.Duration {
	if g.traits().Timed {
		return g.turnStartedAt[0] - g.turnStartedAt[1]
	}
	return time.Duration(g.moves[0]-g.moves[1]) * computerSwapTime
}

// advanceRacingComputer makes the moves by which a racing computer is behind, and all that it has left once the person's run
// has ended. They are saved with the person's move. The caller holds table.moving.
func (t *table) advanceRacingComputer() error {
	g := t.game
	for g.racesComputer() && g.contest.MayMove(2) && (g.raceLead() >= computerSwapTime || !g.contest.MayMove(1)) {
		if _, err := g.apply(t.nextComputerMove(), t.now()); err != nil {
			return err
		}
	}
	return nil
}

// computerIsDue reports whether it is the computer's turn or, in a race, whether it has fallen behind while the person thinks. The
// caller holds table.mu.
func (t *table) computerIsDue() bool {
	setup := t.shown.record.Setup
	if !setup.Computer || !t.shown.mayMove[1] {
		return false
	}
	return !setup.Race || !t.shown.mayMove[0] || t.shown.can.Timed && t.shown.raceLead+t.spent(1) >= computerSwapTime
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
	if err := t.apply(t.nextComputerMove(), false); err != nil {
		t.lockAndEnd(err)
	}
}

// HabitReport returns a sentence on the habits that the computer player found in its opponent, or "". It is for the end
// of a sitting, and may wait for a save.
func (s *Seat) HabitReport() string {
	s.table.moving.Lock()
	defer s.table.moving.Unlock()
	if talker, talks := s.table.computer.(kinds.HabitReporter); talks {
		return talker.HabitReport()
	}
	return ""
}
