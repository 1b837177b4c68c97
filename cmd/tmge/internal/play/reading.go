package play

import "tmge/cmd/tmge/internal/catalog/kinds"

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
