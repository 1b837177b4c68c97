package stage

import (
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
)

// challengeScreen is the screen of a challenge that has had no answer yet. The game takes its place.
type challengeScreen struct {
	stage *Stage
	wait  *app.Wait
	open  func(*app.Seat) Screen
	// answered is true once the challenge has ended. refusal is the reason, if it led to no game.
	answered bool
	refusal  error
}

// Await returns open's screen for the seat if the game is ready, or else a screen that waits for the rival's answer.
func (s *Stage) Await(wait *app.Wait, open func(*app.Seat) Screen) (Screen, error) {
	switch seat, err := wait.Seat(); {
	case err != nil:
		return nil, err
	case seat != nil:
		return open(seat), nil
	}
	return &challengeScreen{stage: s, wait: wait, open: open}, nil
}

// Tick looks for the answer, which wakes the session when it comes.
func (a *challengeScreen) Tick() time.Duration {
	if a.answered {
		return NoTick
	}
	seat, err := a.wait.Seat()
	a.answered, a.refusal = seat != nil || err != nil, err
	if seat != nil {
		a.stage.Replace(a.open(seat))
	}
	return NoTick
}

func (a *challengeScreen) Key(key Key) {
	switch {
	case key.Leaves(), key.Is("enter"):
		a.stage.Pop()
	case key.Is("x") && !a.answered:
		if err := a.stage.Client.Lobby.Withdraw(a.wait.Challenge); err != nil {
			a.stage.ShowError(err)
			return
		}
		a.answered = true
		a.stage.Pop()
		a.stage.Note(narrate.Withdrawn)
	}
}

func (a *challengeScreen) Close() {
	a.wait.Close()
	switch leavingProgram := a.stage.Top() == nil; {
	case leavingProgram && a.refusal != nil:
		a.stage.PrintOnExit(phrase.Reason(a.refusal))
	case leavingProgram && !a.answered:
		a.stage.PrintOnExit(narrate.SentChallenge(a.wait.Challenge)+".", narrate.ExpiryText(a.wait.Challenge, a.stage.Zone()))
	}
}

func (a *challengeScreen) Draw(f *Frame) {
	challenge := a.wait.Challenge
	f.Title, f.Keys = "Challenge", Hints("Enter leave it standing", "x withdraw")
	rival := "anyone"
	if !challenge.Open() {
		rival = challenge.To.Name
	}
	box := f.Middle(72, 13).Box(f.Line)
	c := box.Sub(2, 1, box.W-4, box.H-1)
	c.Centre(0, challenge.Terms().String(), f.Accent.Strong())
	half := (c.W - 5) / 2
	c.Sub(0, 2, half, 1).Right(0, challenge.From.Name, f.Seat(1).Strong())
	c.Text(half+2, 2, "v", f.Muted)
	c.Text(half+5, 2, rival, f.Seat(2).Strong())
	if a.refusal != nil {
		f.Keys = Hints("Enter leave")
		c.CentreWrap(4, phrase.Reason(a.refusal), f.Bad)
	} else {
		c.CentreWrap(4, narrate.WaitStatus(a.wait), f.Strong)
		c.Centre(6, narrate.ExpiryText(a.wait.Challenge, a.stage.Zone()), f.Muted)
	}
	f.Buttons(c.Row(8), a, f.Keys...)
}
