package stage

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/words/narrate"
)

// Place is a screen's hold on a seat. Closing the screen leaves the seat, unless it was passed on to the next one.
type Place struct {
	Seat     *app.Seat
	stage    *Stage
	passedOn bool
	// rematch is the rival's challenge, while the question is whether to accept it. Leaving then declines.
	rematch app.Challenge
}

// Take returns a screen's hold on a seat.
func (s *Stage) Take(seat *app.Seat) Place { return Place{Seat: seat, stage: s} }

// PassOn returns the seat, for the screen that replaces this one.
func (p *Place) PassOn() *app.Seat {
	p.passedOn = true
	return p.Seat
}

// Close leaves the seat, and tells what became of an unfinished game.
func (p *Place) Close() {
	if p.passedOn {
		return
	}
	p.Seat.Leave()
	if p.rematch.ID != 0 && p.stage.Context.Err() == nil {
		p.stage.Client.Lobby.Decline(p.rematch) // it fails if the challenge is answered already
	}
	game := p.Seat.Snapshot()
	p.stage.Note(p.fateOf(game))
	if game.Record.Setup.Daily && game.Over && game.Seat != 0 {
		p.stage.Keep(narrate.Share(game, p.stage.ASCII)...)
	}
}

// fateOf tells what became of a game that was left, and which key of the screen beneath leads back to it.
func (p *Place) fateOf(game app.Snapshot) string {
	s := p.stage
	departure := s.Client.Departure(s.Context, game)
	switch screen, resumes := s.Top().(Resumer); {
	case !departure.Resumable():
		return departure.Fate()
	case game.Record.ID == 0:
		return departure.Fate() + " It can be resumed once it is in the ledger."
	case resumes:
		return departure.Fate() + " Press " + screen.ResumeKey() + " to resume it."
	}
	return departure.Fate() + " It is kept as you left it."
}

// OffersAgain says that another game may follow this one.
func (p *Place) OffersAgain() bool { return app.OffersAgain(p.Seat.Snapshot()) }

// Again replaces the screen with that of the same players' next game, or with the wait for a rematch.
func (p *Place) Again(open func(*app.Seat) Screen) {
	if !p.OffersAgain() {
		return
	}
	wait, err := p.stage.Client.Again(p.Seat)
	var screen Screen
	if err == nil {
		screen, err = p.stage.Await(wait, func(next *app.Seat) Screen {
			p.passedOn = next == p.Seat
			return open(next)
		})
	}
	if err != nil {
		p.stage.Complain(err)
		return
	}
	p.rematch = app.Challenge{}
	p.stage.Replace(screen)
}

// EndKeys returns the keys that lead on from a finished game.
func (p *Place) EndKeys() []Hint {
	switch {
	case !p.OffersAgain():
		return Hints("q leave")
	case p.Seat.Options().Against:
		return Hints("y rematch", "n leave")
	}
	return Hints("y play again", "n leave")
}

// AskAgain draws the question that ends every game.
func (p *Place) AskAgain(row canvas.Canvas, theme Theme, screen Screen) {
	p.rematch, _ = p.stage.Client.Rematch(p.Seat)
	switch {
	case !p.OffersAgain():
		theme.Buttons(row, screen, p.EndKeys()...)
	case p.rematch.ID != 0:
		theme.Ask(row, screen, canvas.Fit(p.rematch.From.Name, LongestName)+" wants a rematch. Accept (Y or N)?")
	case p.Seat.Options().Against:
		theme.Ask(row, screen, narrate.OfferRematch)
	default:
		theme.Ask(row, screen, narrate.PlayAgain)
	}
}
