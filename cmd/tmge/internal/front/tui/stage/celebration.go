package stage

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/cmd/tmge/internal/words/today"
)

// Celebrate shows a game's new achievements, once, until the notes are dismissed. An end screen calls it on every draw, since
// the game may be saved late.
func (s *Stage) Celebrate(game app.Snapshot) {
	if earned := s.Client.Celebrations(s.Context, game); earned != nil {
		s.celebrations, s.notedAt = earned, s.Now
	}
}

const medalArt = `
	bb...rr
	.bb.rr.
	..###..
	.#++##.
	.#+###.
	..###..`

// drawCelebrations draws a card at the foot of the screen.
func (s *Stage) drawCelebrations(f *Frame) {
	var lines [][2]string
	best := 0
	for _, c := range s.celebrations {
		for _, a := range c.Earned {
			title := a.Title
			if len(s.celebrations) > 1 {
				title = canvas.Fit(c.Player, 8) + ": " + title
			}
			lines, best = append(lines, [2]string{title, a.Description}), max(best, a.Medal)
		}
	}
	if len(lines) == 0 {
		return
	}
	const medalWidth, medalRows = 9, 3
	first := s.celebrations[0]
	height := max(len(lines)+1, medalRows) + 2
	card := f.Below(f.H-height).Middle(78, height)
	card.Fill(f.Plain)
	c := card.HeavyBox(f.Gold)
	card.Centre(0, " "+today.Headline(s.celebrations)+" ", f.Gold.Strong())
	card.Centre(height-1, " Any key closes this ", f.Muted)
	metal := [...]canvas.Colour{canvas.Yellow | 0xc98246, canvas.White | 0xb9bfcc, canvas.BrightYellow | 0xf5b82e}[best-1]
	colours := map[byte]canvas.Colour{'b': f.Cool.FG, 'r': f.Bad.FG, '#': metal, '+': metal.Mix(canvas.White, 0.5)}
	c.Picture(1, 0, canvas.Sprite(medalArt, func(letter byte) canvas.Colour { return colours[letter] }))
	c = c.Sub(medalWidth, 0, c.W-medalWidth, c.H)
	for y, line := range lines {
		c.Text(c.Text(0, y, "★ "+line[0], f.Gold.Strong())+2, y, line[1], f.Plain)
	}
	if first.Next != nil && len(s.celebrations) == 1 {
		c.Text(0, c.H-1, "Next: "+render.TaskWithProgress(*first.Next), f.Muted)
	}
}
