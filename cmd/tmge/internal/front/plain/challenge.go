package plain

import (
	"errors"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
)

// awaitAndPlay takes the result of a client's Start, Accept or Again, waits for any rival to agree, and plays the game.
func (s *Screens) awaitAndPlay(wait *app.Wait, err error) error {
	if err != nil {
		return err
	}
	seat, err := s.awaitAnswer(wait)
	if err != nil {
		return err
	}
	if wait.Agreed {
		s.note(narrate.ChallengeAgreed(seat.Options()))
	}
	return s.playAt(seat)
}

// awaitAnswer waits until a challenge is accepted, and returns the seat. If the player leaves, the challenge stays open.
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
		// These go to standard error, so that standard output is the same whether or not there was a wait.
		s.note(narrate.SentChallenge(wait.Challenge)+".", narrate.WaitStatus(wait), narrate.ExpiryText(wait.Challenge, s.Client.Zone()))
		if s.Terminal {
			s.note("Press Enter to leave, or type withdraw.")
		}
	}
	for err == nil {
		var typed line
		if typed, err = s.await(s.typedAhead == nil, answered); err == nil {
			err = s.handleLineWhileWaiting(typed, wait.Challenge)
		}
	}
	if errors.Is(err, errWaitOver) {
		return seat, nil
	}
	return nil, err
}

// handleLineWhileWaiting handles a line typed while a challenge is unanswered. A piped line is most likely a move, and is kept for the
// game.
func (s *Screens) handleLineWhileWaiting(typed line, challenge app.Challenge) error {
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
	return s.printResult(narrate.Withdrawn, s.Client.Lobby.Withdraw(challenge))
}

func (s *Screens) decline(challenge app.Challenge) error {
	return s.printResult(narrate.Declined(challenge), s.Client.Lobby.Decline(challenge))
}

func (s *Screens) accept(challenge app.Challenge) error {
	return s.offerRematches(s.awaitAndPlay(s.Client.Lobby.Accept(challenge)))
}

// offerRematches offers a rematch after each game between members. It takes the first game's error, and returns it if it is not
// nil.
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
		err = s.awaitAndPlay(s.Client.Again(seat))
	}
	return err
}
