package plain

import (
	"errors"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/club/lobby"
)

// challenge asks another member for a game, and plays it once they accept.
func (s *Screens) challenge(options app.Options) error {
	wait, err := s.Client.Lobby.Challenge(options)
	if err != nil {
		return err
	}
	return s.playWhenDealt(wait)
}

func (s *Screens) playWhenDealt(wait *lobby.Wait) error {
	seat, err := s.awaitAnswer(wait)
	if err != nil {
		return err
	}
	s.note(wait.Agreed())
	return s.playAt(seat)
}

// awaitAnswer returns the seat that a challenge leads to. Leaving lets the challenge stand.
func (s *Screens) awaitAnswer(wait *lobby.Wait) (seat *app.Seat, err error) {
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
		s.note(wait.Challenge.Sent()+".", wait.StatusText(), wait.ExpiryText())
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
func (s *Screens) whileWaiting(typed line, challenge lobby.Challenge) error {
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

func (s *Screens) withdraw(challenge lobby.Challenge) error {
	return s.tell(lobby.Withdrawn, s.Client.Lobby.Withdraw(challenge))
}

func (s *Screens) decline(challenge lobby.Challenge) error {
	return s.tell(challenge.Declined(), s.Client.Lobby.Decline(challenge))
}

func (s *Screens) accept(challenge lobby.Challenge) error {
	wait, err := s.Client.Lobby.Accept(challenge)
	if err == nil {
		err = s.playWhenDealt(wait)
	}
	return s.offerRematches(err)
}

// offerRematches follows a game that was begun in the lobby, unless that has failed.
func (s *Screens) offerRematches(err error) error {
	for err == nil {
		seat := s.Client.Current()
		options := seat.Options()
		if !seat.Snapshot().Over || options.Fixture.Key != "" {
			return nil
		}
		s.println()
		var again bool
		if again, err = s.confirm("A rematch (Y or N)?"); err != nil {
			return err
		}
		if !again {
			if rematch, offered := s.Client.Lobby.Rematch(options); offered {
				return s.decline(rematch)
			}
			return nil
		}
		s.println()
		err = s.challenge(options)
	}
	return err
}
