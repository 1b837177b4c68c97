package plain

import (
	"errors"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
)

func (s *Screens) seatAndPlay(options app.Options) error {
	options, err := s.askPlayers(options)
	if err != nil {
		return err
	}
	if id := s.Client.UnfinishedDaily(options); id != 0 && s.Terminal {
		goOn, err := s.confirm(narrate.OfferRankedDaily + " (Y or N)?")
		if err != nil {
			return err
		}
		s.println()
		if goOn {
			return s.resume(id, 0)
		}
	}
	return s.awaitAndPlay(s.Client.Start(options))
}

// playAt plays a sitting, and leaves its seat however that ends.
func (s *Screens) playAt(seat *app.Seat) error {
	s.showNotes()
	event, isFixture := s.Client.Events.EventFor(s.ctx, seat.Snapshot().Record)
	err := screensByFamily()[seat.Snapshot().Kind.Family].play(s, seat)
	s.Client.Leave()
	s.showNotes()
	game := s.Client.Current().Snapshot()
	s.celebrate(game)
	if left := s.Printer.Commands.Format(s.Client.Departure(s.ctx, game).ForShell()); left != "" {
		s.println(left)
	}
	if isFixture {
		s.printEventNews(event)
	}
	return err
}

// repeatGame returns a sitting that plays one game after another, for as long as the players want to.
func repeatGame(playOne func(*Screens, *app.Seat) error) func(*Screens, *app.Seat) error {
	return func(s *Screens, seat *app.Seat) error {
		for {
			if err := playOne(s, seat); err != nil {
				return err
			}
			s.showNotes()
			if game := seat.Snapshot(); game.Over && game.InLedger {
				s.note(s.Printer.ResultNotes(s.ctx, game.Record)...)
				s.celebrate(game)
			}
			if seat.Options().Against || !app.OffersAgain(seat.Snapshot()) {
				return nil
			}
			s.println()
			again, err := s.confirm(narrate.PlayAgain)
			if !again {
				return err
			}
			s.println()
			if seat, err = seat.Again(); err != nil {
				return err
			}
			s.showNotes()
		}
	}
}

// move makes a move and returns its step. A refusal that ends the game comes as [errEnded].
func move(seat *app.Seat, text string) (app.Step, error) {
	err := seat.Play(text)
	if ended := seat.Snapshot().Ended; err != nil && ended != nil {
		return app.Step{}, errEnded{ended}
	} else if err != nil {
		return app.Step{}, err
	}
	step, _ := seat.Next()
	return step, nil
}

// errEnded is a game that cannot go on. No prompt asks again after it.
type errEnded struct{ error }

func (e errEnded) Unwrap() error { return e.error }

// interruptOnEnd returns an interruption for [Screens.askUntil], which fails once the game cannot go on.
func interruptOnEnd(seat *app.Seat) func() error {
	return func() error {
		if ended := seat.Snapshot().Ended; ended != nil {
			return errEnded{ended}
		}
		return nil
	}
}

// errWaitOver is returned by an interruption when what was awaited has happened.
var errWaitOver = errors.New("the wait is over")

// awaitStep returns the next move of the computer or of another member. Meanwhile a terminal
// can type quit, while a pipe's lines are kept for the prompts to come.
func (s *Screens) awaitStep(seat *app.Seat) (step app.Step, err error) {
	arrived := func() error {
		var ok bool
		step, ok = seat.Next()
		if ok {
			return errWaitOver
		}
		return interruptOnEnd(seat)()
	}
	if err = arrived(); err == nil {
		s.println(narrate.WaitingText(seat.Snapshot()))
	}
	for err == nil {
		var typed line
		typed, err = s.await(s.Terminal, arrived)
		if typed.isQuit() {
			err = errQuit
		}
	}
	if errors.Is(err, errWaitOver) {
		return step, nil
	}
	return step, err
}
