package plain

import (
	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
)

func (s *Screens) seatAndPlay(options play.Options) error {
	options, err := s.seat(options)
	if err != nil {
		return err
	}
	sitting, err := s.Host.Sit(options)
	if err != nil {
		return err
	}
	s.note(s.Host.Notes()...)
	switch play.FamilyOf(options.Game) {
	case play.Throws:
		return s.throws(sitting)
	case play.Duel:
		return s.playSitting(sitting.Next(), s.duel)
	}
	return s.playSitting(sitting.Next(), s.tiles)
}

// playSitting plays a match and its successors for as long as the players want to.
func (s *Screens) playSitting(match *play.Match, playOne func(*play.Match) error) error {
	for {
		err := playOne(match)
		match.Leave()
		s.note(s.Host.Notes()...)
		if left := narrate.Left(match); left != "" {
			s.println(left)
		}
		if err != nil {
			return err
		}
		if match.InLedger() {
			s.note(s.Printer.Aftermath(s.ctx, match.Record())...)
		}
		s.println()
		if again, err := s.confirm(narrate.PlayAgain); !again {
			return err
		}
		s.println()
		match = match.Sitting().Next()
	}
}
