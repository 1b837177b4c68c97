package plain

import (
	"errors"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
)

// playWhenDealt plays the game that the client was asked for, once any rival has agreed to it.
func (s *Screens) playWhenDealt(wait *app.Wait, err error) error {
	if err != nil {
		return err
	}
	seat, err := s.awaitAnswer(wait)
	if err != nil {
		return err
	}
	if wait.Agreed {
		s.note(narrate.Agreed(seat.Options()))
	}
	return s.playAt(seat)
}

// awaitAnswer returns the seat that a challenge leads to. Leaving lets the challenge stand.
func (s *Screens) awaitAnswer(wait *app.Wait) (seat *app.Seat, err error) {
	defer wait.Close()
	answered := func() (err error) {
		seat, err = wait.Seat()
		if seat != nil {
			return errWaitOver
		}
		return err
	}
	if err = answered(); err == nil {
		// These are notes, so that the game reads the same whether or not it was waited for.
		s.note(narrate.Sent(wait.Challenge)+".", narrate.WaitStatus(wait), narrate.Expiry(wait.Challenge, s.Client.Zone()))
		if s.Terminal {
			s.note("Press Enter to leave, or type withdraw.")
		}
	}
	for err == nil {
		var typed line
		if typed, err = s.await(s.typedAhead == nil, answered); err == nil {
			err = s.whileWaiting(typed, wait.Challenge)
		}
	}
	if errors.Is(err, errWaitOver) {
		return seat, nil
	}
	return nil, err
}

// whileWaiting reads a line that comes before the answer. One from a pipe is most likely for the game, and is kept for it.
func (s *Screens) whileWaiting(typed line, challenge app.Challenge) error {
	switch word := strings.ToLower(strings.TrimSpace(typed.text)); {
	case word == "withdraw":
		if err := s.withdraw(challenge); err != nil {
			return err
		}
		return errQuit
	case typed.isQuit(), s.Terminal && word == "":
		return errQuit
	case s.Terminal:
		s.note("There is no answer yet. Press Enter to leave, or type withdraw.")
	default:
		s.typedAhead = &typed
	}
	return nil
}

func (s *Screens) withdraw(challenge app.Challenge) error {
	return s.tell(narrate.Withdrawn, s.Client.Lobby.Withdraw(challenge))
}

func (s *Screens) decline(challenge app.Challenge) error {
	return s.tell(narrate.Declined(challenge), s.Client.Lobby.Decline(challenge))
}

func (s *Screens) accept(challenge app.Challenge) error {
	return s.offerRematches(s.playWhenDealt(s.Client.Lobby.Accept(challenge)))
}

// offerRematches follows a game that was begun in the lobby, unless that has failed.
func (s *Screens) offerRematches(err error) error {
	for err == nil {
		seat := s.Client.Current()
		if game := seat.Snapshot(); !game.Over || !app.OffersAgain(game) {
			return nil
		}
		s.println()
		var again bool
		if again, err = s.confirm(narrate.OfferRematch); err != nil {
			return err
		}
		if !again {
			if rematch, offered := s.Client.Rematch(seat); offered {
				return s.decline(rematch)
			}
			return nil
		}
		s.println()
		err = s.playWhenDealt(s.Client.Again(seat))
	}
	return err
}
