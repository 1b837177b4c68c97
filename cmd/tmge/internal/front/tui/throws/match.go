package throws

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
)

// drawMatch shows, under the hands, who is to throw and how the match stands.
func (g *Game) drawMatch(f *stage.Frame, c canvas.Canvas, game app.Snapshot) {
	revealed := g.shakeProgress() == 1
	score := g.after
	if !revealed {
		score = g.before
	}
	drawScore(c.Row(5), f.Theme, score)
	if game.Ended != nil {
		f.Keys = stage.Hints("q leave")
	}
	switch {
	case !revealed:
	case g.phase == showingSummary:
		g.stage.Celebrate(game)
		f.Subtitle, f.Keys = "Match over", append(g.EndKeys(), stage.Hints("? rules")...)
		c.Centre(1, stage.ShortenNames(narrate.MatchVerdict(g.after), game), f.Accent.Strong())
		g.AskAgain(c.Row(3), f.Theme, g)
		y := 6
		for _, rating := range g.ratings {
			y = c.CentreWrap(y, stage.ShortenNames(rating, game), f.Gold)
		}
	case game.Ended != nil:
		c.CentreWrap(1, phrase.Reason(game.Ended), f.Bad)
	case game.Own().MayMove:
		c.Centre(0, stage.ShortenNames(throwPrompt(game), game), f.Seat(game.Seat).Strong())
		g.drawThrows(c.Below(1), f.Theme)
		c.Centre(7, stage.ShortenNames(narrate.WaitingText(game), game), f.Muted)
	default:
		c.Centre(2, stage.ShortenNames(narrate.WaitingText(game), game), f.Muted)
	}
}

func throwPrompt(game app.Snapshot) string {
	switch {
	case game.Shared() && game.Seat == 1:
		return fmt.Sprintf("%s throws first, unseen. %s", game.Own().Name, narrate.EnterThrow)
	case game.Shared():
		return fmt.Sprintf("%s has thrown. Now %s. %s", game.Rival().Name, game.Own().Name, narrate.EnterThrow)
	}
	return narrate.EnterThrow
}

// drawScore shows each side's wins, with a lamp for each one needed if there is room.
func drawScore(row canvas.Canvas, theme stage.Theme, game app.Snapshot) {
	const mostLamps = 5
	goal := fmt.Sprint("  first to ", game.Record.Wins, "  ")
	half := (row.W - len(goal)) / 2
	row.Text(half, 0, goal, theme.Muted)
	for i, side := range game.Sides {
		lit, unlit := "", ""
		if game.Record.Wins <= mostLamps {
			lit, unlit = strings.Repeat(" ●", side.Wins), strings.Repeat(" ○", max(game.Record.Wins-side.Wins, 0))
		}
		text := fmt.Sprintf("%s %d%s%s", canvas.Fit(side.Name, stage.LongestName), side.Wins, lit, unlit)
		if i == 0 {
			row.Sub(0, 0, half, 1).Right(0, text, theme.Seat(1).Strong())
		} else {
			row.Text(half+len(goal), 0, text, theme.Seat(2).Strong())
		}
	}
}
