package throws

import (
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/prs"
)

// Rules returns the page with the instructions.
func Rules(s *stage.Stage, _ *kinds.Kind) stage.Screen {
	return stage.NewPage(s, narrate.ThrowsTitle, func(f *stage.Frame) {
		c := f.Middle(76, 14)
		c.Centre(drawInstructions(c)+1, "Here the first letter is enough: p, r or s. So is a click.", f.Accent)
	})
}

// drawInstructions returns the row after them.
func drawInstructions(c canvas.Canvas) int {
	var text strings.Builder
	prs.Instructions(&text) // a Builder never fails
	return c.Middle(74, c.H).Wrap(1, strings.TrimSpace(text.String()), canvas.Style{})
}
