package stage

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/words/narrate"
)

// PlayerBase is embedded in every screen that plays a game. Closing it leaves the seat, unless that was passed on to the next
// screen.
type PlayerBase struct {
	Seat        *app.Seat
	stage       *Stage
	transferred bool
	// rematch is the rival's challenge, while the question is whether to accept it. Leaving then declines.
	rematch app.Challenge
}

// NewPlayerBase returns the shared part of a player's screen.
func (s *Stage) NewPlayerBase(seat *app.Seat) PlayerBase { return PlayerBase{Seat: seat, stage: s} }

// TransferSeat returns the seat, for the screen that replaces this one.
func (p *PlayerBase) TransferSeat() *app.Seat {
	p.transferred = true
	return p.Seat
}

// Close leaves the seat, and shows a note on how an unfinished game can be resumed.
func (p *PlayerBase) Close() {
	if p.transferred {
		return
	}
	p.Seat.Leave()
	if p.rematch.ID != 0 && p.stage.Context.Err() == nil {
		p.stage.Client.Lobby.Decline(p.rematch) // it fails if the challenge is answered already
	}
	game := p.Seat.Snapshot()
	p.stage.Note(p.departureNote(game))
	if game.Record.Setup.Daily && game.Over && game.Seat != 0 {
		p.stage.PrintOnExit(narrate.ShareText(game, p.stage.ASCII)...)
	}
}

// departureNote returns the note for a game that was left unfinished, with the key that resumes it.
func (p *PlayerBase) departureNote(game app.Snapshot) string {
	s := p.stage
	departure := s.Client.Departure(s.Context, game)
	switch screen, resumes := s.Top().(Resumer); {
	case !departure.Resumable():
		return departure.Summary()
	case game.Record.ID == 0:
		return departure.Summary() + " It can be resumed once it is in the ledger."
	case game.NoPause && game.Own().Timed:
		return "You have left the game, but its clock does not pause."
	case resumes:
		return "The game is unfinished. Press " + screen.ResumeKey() + " to resume it."
	}
	return "The game is unfinished. It is kept as you left it."
}

// OffersAgain reports whether another game may follow this one.
func (p *PlayerBase) OffersAgain() bool { return app.OffersAgain(p.Seat.Snapshot()) }

// Again replaces the screen with that of the same players' next game, or with the wait for a rematch.
func (p *PlayerBase) Again(open func(*app.Seat) Screen) {
	if !p.OffersAgain() {
		return
	}
	wait, err := p.stage.Client.Again(p.Seat)
	var screen Screen
	if err == nil {
		screen, err = p.stage.Await(wait, func(next *app.Seat) Screen {
			p.transferred = next == p.Seat
			return open(next)
		})
	}
	if err != nil {
		p.stage.ShowError(err)
		return
	}
	p.rematch = app.Challenge{}
	p.stage.Replace(screen)
}

// EndKeys returns the keys that lead on from a finished game.
func (p *PlayerBase) EndKeys() []Hint {
	switch {
	case !p.OffersAgain():
		return Hints("q leave")
	case p.Seat.Options().Against:
		return Hints("y rematch", "n leave")
	}
	return Hints("y play again", "n leave")
}

// AskAgain draws the question that ends every game.
func (p *PlayerBase) AskAgain(row canvas.Canvas, theme Theme, screen Screen) {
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
