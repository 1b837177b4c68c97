package tiles

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

// Rules returns the page that explains a match-3 game and its keys.
func Rules(s *stage.Stage, kind *kinds.Kind) stage.Screen {
	return rulesPage(s, kinds.TileRules(kind.Game, kind.Rules))
}

func rulesPage(s *stage.Stage, rules match3.Rules) stage.Screen {
	return stage.NewPage(s, "How to play "+rules.Title, func(f *stage.Frame) {
		c := f.Middle(min(f.W-2, 96), 20)
		left, right := c.Sub(0, 0, c.W/2, c.H), c.Sub(c.W/2+2, 0, c.W-c.W/2-2, c.H)
		f.Heading(left, 0, "Rules")
		drawKeys(left.Below(left.Wrap(1, strings.Join(narrate.TileRules(rules), " "), f.Plain)+1), f.Theme, rules)
		if rules.Specials {
			drawSpecials(right, f.Theme)
		} else {
			drawLevelTable(right, f.Theme, rules)
		}
	})
}

func drawKeys(c canvas.Canvas, theme stage.Theme, rules match3.Rules) {
	theme.Heading(c, 0, "Keys")
	atOnce := " or shift and a direction"
	if c.Console {
		atOnce = " or WASD, in capitals"
	}
	hints := stage.Hints("Move arrows, wasd or hjkl", "Swap Space, then a direction", atOnce,
		" or two clicks, or a drag", "Skip any key, while tiles fall", "Pause p", "Resign r", "Leave q, and resume it any day")
	if rules.Hints > 0 {
		hints = append(hints, stage.Hints("Hint i")...)
	}
	for i, hint := range hints {
		c.Text(0, i+1, hint.Key, theme.Accent.Strong())
		c.Text(7, i+1, hint.Label, theme.Plain)
	}
}

func drawSpecials(c canvas.Canvas, theme stage.Theme) {
	theme.Heading(c, 0, "Special tiles")
	y := 1
	for _, special := range narrate.Specials() {
		board.DrawSamples(c.Sub(0, y, 11, 5), "", []match3.Tile{special.Tile})
		text := c.Sub(12, y, c.W-12, 5)
		text.Text(0, 1, fmt.Sprintf("%s (%s)", bots.TileName(special.Tile), special.Tile), theme.Gold.Strong())
		text.Wrap(2, fmt.Sprintf("Made by %s. Clears %s.", special.MadeBy, special.Clears), theme.Plain)
		y += 5
	}
	c.Wrap(y+1, "Swap one to set it off. Any other that it clears goes off too.", theme.Muted)
}

func drawLevelTable(c canvas.Canvas, theme stage.Theme, rules match3.Rules) {
	theme.Heading(c, 0, "Levels")
	c.Text(0, 1, "Level  Board  Target  Limit", theme.Muted)
	for i, level := range rules.Levels {
		var limits []string
		if level.Moves > 0 {
			limits = append(limits, phrase.Count(level.Moves, "move"))
		}
		if level.Seconds > 0 {
			limits = append(limits, phrase.Count(level.Seconds, "second"))
		}
		c.Text(0, i+2, fmt.Sprintf("%3d     %dx%[2]d  %7d  %s", i+1, level.Size, level.Target, strings.Join(limits, ", ")), theme.Plain)
	}
	y, colours := len(rules.Levels)+3, rules.Levels[len(rules.Levels)-1].Colours
	theme.Heading(c, y, "Tiles")
	half := (len(colours) + 1) / 2
	board.DrawSamples(c.Sub(0, y+1, c.W, min(9, c.H-y-1)), colours, []match3.Tile(colours[:half]), []match3.Tile(colours[half:]))
}
