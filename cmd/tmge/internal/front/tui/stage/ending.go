package stage

import (
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/words/render"
)

// ResultNotes caches the lines about a finished game: rating changes, personal bests and the daily rank.
type ResultNotes struct {
	lines []string
	read  bool
}

// Lines reads them once, as soon as the ledger has the game, and celebrates its achievements.
func (a *ResultNotes) Lines(s *Stage, game app.Snapshot) []string {
	if !a.read && game.Over && game.InLedger {
		a.read = true
		s.Celebrate(game)
		for _, line := range s.Reports.ResultNotes(s.Context, game.Record) {
			a.lines = append(a.lines, ShortenNames(render.WithoutRemarks(line), game))
		}
	}
	return a.lines
}

// LongestName is the width to which a name is cut within a sentence. "Computer (medium)" just fits.
const LongestName = 17

// ShortenNames shortens the players' long names in a sentence, so that the rest of it fits.
func ShortenNames(sentence string, game app.Snapshot) string {
	for _, side := range game.Sides {
		sentence = strings.ReplaceAll(sentence, side.Name, canvas.Fit(side.Name, LongestName))
	}
	return sentence
}

// GameOver is the text in the top right corner of an end screen.
const GameOver = "Game over"

// Ask draws a question with its two buttons, in the middle of a row.
func (t Theme) Ask(row canvas.Canvas, screen Screen, question string) {
	const buttons = 19
	row = row.Middle(canvas.Width(question)+buttons, 1)
	t.Buttons(row.Sub(row.Text(0, 0, question, t.Strong), 0, buttons, 1), screen, Hints("y yes", "n no")...)
}
