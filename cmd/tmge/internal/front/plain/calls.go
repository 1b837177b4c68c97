package plain

import (
	"errors"

	"tmge/cmd/tmge/internal/app"
)

const (
	// callKey goes to the most urgent of what is waiting, as on the full screen.
	callKey = "g"
	callTip = "Type " + callKey + " for what is most urgent."
)

// calls returns what waits for a member, or for those who are playing at a keyboard.
func (s *Screens) calls(playing []app.Person) []app.Call {
	if member, isMember := s.Client.Member(); isMember {
		playing = []app.Person{member}
	}
	return s.Client.ReadAgenda(s.ctx, playing...).Calls()
}

// offerCall tells a person of the key. A pipe reads what it always has.
func (s *Screens) offerCall(playing []app.Person) {
	if s.Terminal && len(s.calls(playing)) > 0 {
		s.println(callTip)
	}
}

// mostUrgent returns the menu's choice that answers the first call.
func (s *Screens) mostUrgent(playing []app.Person) (run func() error, err error) {
	calls := s.calls(playing)
	if len(calls) == 0 {
		return nil, errors.New("nothing waits for you")
	}
	return func() error { return s.answerCall(calls[0], playing) }, nil
}

// answerCall asks before it accepts a challenge, unless its challenger is counting the seconds.
func (s *Screens) answerCall(call app.Call, playing []app.Person) error {
	switch {
	case call.Kind == app.CallEvent:
		return s.event(call.Event, playing)
	case call.Kind == app.CallChallenge && !call.Challenge.AtTable:
		if sure, err := s.confirm(call.Text + ". Accept it now (Y or N)?"); err != nil || !sure {
			return err
		}
	default:
		s.println(call.Text + ".")
	}
	err := s.playWhenDealt(s.Client.Answer(s.ctx, call))
	if !s.Client.InClub() {
		return err
	}
	return s.offerRematches(err)
}
