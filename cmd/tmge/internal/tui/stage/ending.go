package stage

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/render"
	"tmge/cmd/tmge/internal/tui/canvas"
)

// Reports is all that a screen may read of the ledger.
func (s *Stage) Reports() render.Source { return render.NewSource(s.Host.Ledger(), play.Games()) }

// Aftermath is what a finished match meant: rating changes, personal bests and the daily rank.
type Aftermath struct {
	lines []string
	read  bool
}

// Lines reads them once, as soon as the ledger has the game.
func (a *Aftermath) Lines(s *Stage, match *play.Match) []string {
	if !a.read && match.Over() && match.InLedger() {
		a.read = true
		for _, line := range s.Reports().Aftermath(s.Context, match.Record()) {
			a.lines = append(a.lines, Brief(line, match))
		}
	}
	return a.lines
}

// Brief cuts the players' long names in a sentence, so that its end is not what gets cut.
func Brief(sentence string, match *play.Match) string {
	const longest = 17 // "Computer (medium)"
	for _, name := range match.Record().Players {
		sentence = strings.ReplaceAll(sentence, name, canvas.Fit(name, longest))
	}
	return sentence
}

// GameOver is the corner of an end screen. It has the ID that the commands know the game by.
func GameOver(match *play.Match) string {
	if id := match.Record().ID; id != 0 {
		return fmt.Sprintf("Game over · ID %d", id)
	}
	return "Game over"
}

// Ask draws a question with its two buttons, in the middle of a row.
func (t Theme) Ask(row canvas.Canvas, screen Screen, question string) {
	const buttons = 19
	row = row.Middle(canvas.Width(question)+buttons, 1)
	t.Buttons(row.Sub(row.Text(0, 0, question, t.Strong), 0, buttons, 1), screen, Hints("y yes", "n no")...)
}

// PlayAgain asks the question that ends every game.
func (t Theme) PlayAgain(row canvas.Canvas, screen Screen) {
	t.Ask(row, screen, narrate.PlayAgain)
}
