package play

import "tmge/cmd/tmge/internal/catalog/kinds"

// Reading returns what the computer player has learnt of its opponent, or "". It is for the
// end of a sitting, and may wait for a save.
func (s *Seat) Reading() string {
	s.table.moving.Lock()
	defer s.table.moving.Unlock()
	if talker, talks := s.table.computer.(kinds.Talker); talks {
		return talker.Reading()
	}
	return ""
}
