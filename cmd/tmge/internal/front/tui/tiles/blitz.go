package tiles

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

// warningTime is when the clock of a Blitz turns urgent.
const warningTime = 10 * time.Second

// withMultiplier sets a still scene's Blitz multiplier from the time left. A moving scene keeps that of its swap.
func (t *display) withMultiplier(scene board.Scene, timeLeft time.Duration) board.Scene {
	if scene.Multiplier == 0 && t.view.Rules.Blitz {
		multiplier, left := t.view.Multiplier(max(t.view.MillisLeft-timeLeft.Milliseconds(), 0))
		scene.Multiplier, scene.MultiplierTimeLeft = multiplier, float64(left)/match3.MultiplierMillis
	}
	return scene
}

// drawBlitzPanel shows the score, the clock, the multiplier and the scores to beat.
func (t *display) drawBlitzPanel(c canvas.Canvas, theme stage.Theme, scene board.Scene, timeLeft time.Duration) {
	view, points := t.view, t.view.Points+scene.Points
	score := fmt.Sprint("Score: ", points)
	c.Text(0, 0, canvas.Fit(t.name(view.Seat), c.W-len(score)-1), theme.Seat(view.Seat).Strong())
	c.Right(0, score, theme.Strong)
	marks, y, gap := t.scoresToBeat(), 2, 0
	if c.H >= 15+2*len(marks) {
		gap = 1
	}
	if !c.ASCII {
		c.Picture(0, 1, canvas.Number(points, theme.Seat(view.Seat).FG))
		y = 4
	}

	pace := urgency(theme, timeLeft < warningTime)
	c.Text(c.Text(0, y, "Time Left: ", theme.Plain), y, strconv.Itoa(int(timeLeft.Seconds())), pace.Strong())
	c.Bar(y+1, float64(timeLeft.Milliseconds())/float64(view.MillisAllowed), pace, theme.Line)
	y += 2 + gap
	if scene.Multiplier > 0 { // a watcher is not told it while the board is covered
		drawMultiplier(c.Sub(0, y, c.W, 4), theme, scene)
		y += 4 + gap
	}

	for _, mark := range marks {
		c.Text(0, y, canvas.Fit(mark.name, c.W-8), theme.Plain)
		if points > mark.score {
			c.Right(y, fmt.Sprint("✓ ", mark.score), theme.Good.Strong())
		} else {
			c.Right(y, strconv.Itoa(mark.score), theme.Strong)
		}
		c.Bar(y+1, float64(points)/float64(max(mark.score, 1)), mark.style(theme, points), theme.Line)
		y += 2
	}
	if scene.Finale && !scene.Cheering {
		c.Text(0, y, "Fireworks!", theme.Gold.Strong())
		return
	}
	t.drawMessage(c.Below(y), theme, scene)
}

// drawMultiplier takes four rows: the figure, how far it has climbed, and the time left to keep it.
func drawMultiplier(c canvas.Canvas, theme stage.Theme, scene board.Scene) {
	heat := canvas.Style{FG: board.MultiplierColour(scene.Multiplier), Bold: true}
	c.Bar(3, scene.MultiplierTimeLeft, heat, theme.Line)
	if !c.ASCII {
		c.Picture(0, 0, canvas.Sprite("... ... #.# .#. #.#", func(letter byte) canvas.Colour {
			return map[byte]canvas.Colour{'#': heat.FG}[letter]
		}))
		c.Picture(4, 0, canvas.Number(scene.Multiplier, heat.FG))
		c = c.Sub(9, 0, c.W-9, c.H)
	}
	c.Text(c.Text(0, 0, "Multiplier ", theme.Plain), 0, fmt.Sprint("x", scene.Multiplier), heat)
	c.Text(c.Text(0, 1, strings.Repeat("●", scene.Multiplier), heat), 1, strings.Repeat("○", match3.MaxMultiplier-scene.Multiplier), theme.Line)
	switch {
	case scene.Finale:
	case scene.MultiplierTimeLeft == 0:
		c.Text(0, 2, "Swap quickly!", theme.Muted)
	default:
		c.Text(0, 2, fmt.Sprintf("%.1f s to keep", scene.MultiplierTimeLeft*match3.MultiplierMillis/1000), theme.Muted)
	}
}

// scoresToBeat lists the rival's score, the player's best and the record, as far as there are any.
func (t *display) scoresToBeat() (marks []namedScore) {
	other := 3 - t.view.Seat
	if t.rival != nil {
		marks = append(marks, namedScore{name: t.rival.heading(), score: t.rival.side.Points, seat: other})
	} else if level, played := levelOf(t.result, 1, other); played {
		marks = append(marks, namedScore{name: t.name(other), score: level.Score, seat: other})
	}
	return append(marks, namedScores(t.stage.Client.ToBeat(t.bests, t.name(t.view.Seat)))...)
}

// drawBlitzTerms fills the middle of the card before a Blitz.
func drawBlitzTerms(c canvas.Canvas, theme stage.Theme, view match3.View) {
	c.Centre(0, fmt.Sprintf("Score all you can in %d seconds.", view.MillisLeft/1000), theme.Strong)
	c.Middle(c.W-2, c.H).CentreWrap(1, narrate.MultiplierRule, theme.Plain)
}
