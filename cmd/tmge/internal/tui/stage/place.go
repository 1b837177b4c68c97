package stage

import (
	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/canvas"
)

// Place is a screen's hold on a seat. Closing the screen leaves the seat, unless it was passed on to the next one.
type Place struct {
	Seat     *play.Seat
	stage    *Stage
	passedOn bool
}

// Take returns a screen's hold on a seat.
func (s *Stage) Take(seat *play.Seat) Place { return Place{Seat: seat, stage: s} }

// PassOn returns the seat, for the screen that replaces this one.
func (p *Place) PassOn() *play.Seat {
	p.passedOn = true
	return p.Seat
}

// Close leaves the seat, and tells what became of an unfinished game.
func (p *Place) Close() {
	if p.passedOn {
		return
	}
	p.Seat.Leave()
	game := p.Seat.Snapshot()
	p.stage.Note(narrate.Left(game))
	if game.Record.Setup.Daily && game.Over && game.Seat != 0 {
		p.stage.Keep(narrate.Share(game, p.stage.ASCII)...)
	}
}

// OffersAgain says that another game may follow this one. None follows an event's, or one that is only watched.
func (p *Place) OffersAgain() bool {
	game := p.Seat.Snapshot()
	return game.Seat != 0 && game.Record.Fixture == ""
}

// Again replaces the screen with that of the same players' next game.
func (p *Place) Again(open func(*play.Seat) Screen) {
	if !p.OffersAgain() {
		return
	}
	next, err := p.Seat.Again()
	if err != nil {
		p.stage.Note(phrase.Reason(err))
		return
	}
	p.passedOn = next == p.Seat
	p.stage.Replace(open(next))
}

// EndKeys returns the keys that lead on from a finished game.
func (p *Place) EndKeys() []Hint {
	switch {
	case !p.OffersAgain():
		return Hints("n leave")
	case p.Seat.Options().Against:
		return Hints("y rematch", "n leave")
	}
	return Hints("y play again", "n leave")
}

// AskAgain draws the question that ends every game.
func (p *Place) AskAgain(row canvas.Canvas, theme Theme, screen Screen) {
	switch {
	case !p.OffersAgain():
		theme.Buttons(row, screen, p.EndKeys()...)
	case p.Seat.Options().Against:
		theme.Ask(row, screen, "A rematch (Y or N)?")
	default:
		theme.Ask(row, screen, narrate.PlayAgain)
	}
}
