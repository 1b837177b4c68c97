package plain

import (
	"context"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games/prs"
	"tmge/reports"
)

// playThrows plays a sitting of Paper, Rock, Scissors, and prints its closing lines however it ends.
func (s *Screens) playThrows(seat *app.Seat) error {
	var tally reports.Record
	rounds, game := s.roundByRound, seat.Snapshot()
	if game.Record.Wins > 0 {
		rounds = s.match
	}
	err := rounds(seat, &tally)
	if game.Record.Setup.Computer {
		s.print("\n%s", render.ClosingLines(tally))
	}
	if reading := seat.HabitReport(); reading != "" {
		s.note(reading)
	}
	if first, last, ok := seat.Finished(); ok {
		s.note(s.Printer.SittingRatings(context.WithoutCancel(s.ctx), first, last)...)
	}
	return err
}

func (s *Screens) roundByRound(seat *app.Seat, tally *reports.Record) error {
	if err := s.offerInstructions(); err != nil {
		return err
	}
	for {
		if _, err := s.round(seat, tally); err != nil {
			return err
		}
		s.println()
		if again, err := s.confirm(narrate.PlayAgain); !again {
			return err
		}
		if _, err := seat.Again(); err != nil {
			return err
		}
	}
}

// match plays a whole match, with no question between the rounds.
func (s *Screens) match(seat *app.Seat, tally *reports.Record) error {
	s.println(narrate.ThrowsTitle, "", narrate.MatchScore(seat.Snapshot()))
	for {
		after, err := s.round(seat, tally)
		if err != nil {
			return err
		}
		s.println(narrate.MatchScore(after))
		if after.Over {
			s.println("", narrate.MatchVerdict(after))
			return nil
		}
	}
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

// round plays a round, and returns the game as that left it.
func (s *Screens) round(seat *app.Seat, tally *reports.Record) (app.Snapshot, error) {
	s.println()
	for {
		step, ok := seat.Next()
		var err error
		switch {
		case ok:
		case seat.Snapshot().Own().MayMove:
			err = s.throw(seat)
		default:
			step, err = s.awaitStep(seat)
		}
		if err != nil {
			return app.Snapshot{}, err
		}
		if round, _ := step.Event.(prs.Event); round.Verdict != 0 {
			record := step.After.Record
			tally.Add(record.Result.Seats[0].Outcome)
			s.println(narrate.Round(round, record.Players, record.Setup.Computer))
			s.showNotes()
			return step.After, nil
		}
	}
}

func (s *Screens) throw(seat *app.Seat) error {
	prompt := narrate.EnterThrow
	if game := seat.Snapshot(); game.Shared() {
		prompt = game.Own().Name + " throws. " + prompt
		defer s.hideInput()()
	}
	var throw prs.Throw
	err := s.askUntil(interruptOnEnd(seat), prompt, func(answer string) (err error) {
		throw, err = prs.ParseThrow(answer)
		return err
	})
	if err != nil {
		return err
	}
	return seat.Play(throw.String())
}

// hideInput keeps what is typed from the other person at the keyboard, until show is called.
func (s *Screens) hideInput() (show func()) {
	showTyping := func() {}
	if s.HideInput != nil {
		showTyping = s.HideInput()
	}
	s.hidingInput = true
	return func() {
		s.hidingInput = false
		showTyping()
	}
}

func (s *Screens) replayRound(recording kinds.Recording) {
	record := recording.Record
	for _, frame := range recording.Frames {
		if round := frame.Event.(prs.Event); round.Verdict != 0 {
			s.println("", record.Players[0]+" entered: "+round.Player.String(), record.Players[1]+" chose: "+round.Computer.String())
			s.println(narrate.Verdict(record.Players, record.Result))
		}
	}
}
