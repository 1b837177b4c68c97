package plain

import (
	"context"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/render"
	"tmge/games/prs"
	"tmge/reports"
)

// throws plays a sitting of Paper, Rock, Scissors, and prints its closing lines however it ends.
func (s *Screens) throws(sitting *play.Sitting) error {
	var tally reports.Record
	var first, last *play.Match
	err := s.offerInstructions()
	for again := true; again && err == nil; {
		match := sitting.Next()
		if err = s.round(match); err != nil {
			break
		}
		tally.Add(match.Record().Result.Seats[0].Outcome)
		if last = match; first == nil {
			first = match
		}
		s.println()
		again, err = s.confirm(narrate.PlayAgain)
	}
	s.print("\n%s", render.ClosingLines(tally))
	if first != nil {
		s.note(s.Printer.SittingRatings(context.WithoutCancel(s.ctx), first.Record(), last.Record())...)
	}
	return err
}

func (s *Screens) offerInstructions() error {
	s.println(narrate.ThrowsTitle, "")
	wanted, err := s.confirm(narrate.OfferInstructions)
	if !wanted {
		return err
	}
	s.println()
	return prs.Instructions(s.Out)
}

func (s *Screens) round(match *play.Match) error {
	s.println()
	throw, err := askFor(s, narrate.EnterThrow, prs.ParseThrow)
	if err != nil {
		return err
	}
	event, err := match.Play(throw.String())
	if err != nil {
		return err
	}
	player, computer := narrate.Throws(event.(prs.Event))
	s.println(player, computer, event.String())
	s.note(s.Host.Notes()...)
	return nil
}
