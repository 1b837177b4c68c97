package tiles

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

const cardWidth = 48

// choices returns the answers to the card that is showing.
func (g *Game) choices() []stage.Hint {
	switch {
	case g.phase == paused:
		return stage.Hints("Enter go on")
	case g.phase == resigning && narrate.RivalResigned(g.Seat.Snapshot()):
		return stage.Hints("n play on", "y take the win")
	case g.phase == resigning:
		return stage.Hints("n play on", "y resign")
	case g.phase == aborted:
		return stage.Hints("Enter leave")
	case g.computersSeat():
		return stage.Hints("Enter watch", "Tab skip")
	}
	return stage.Hints("Enter start")
}

func (g *Game) answerCard(key stage.Key) {
	switch {
	case g.phase == paused && (key.Confirms() || key.Is("p", "esc")),
		g.phase == resigning && key.Is("n", "esc", "enter"):
		g.phase = playing
	case g.phase == resigning && key.Is("y"):
		g.phase = playing
		g.play(match3.MoveResign)
	case g.phase == handOver && key.Confirms():
		g.begin()
	case g.phase == handOver && key.Is("tab") && g.computersSeat():
		g.phase, g.skipping = playing, true
	case g.phase == handOver && key.Is("esc"), g.phase == aborted && key.Is("enter", "esc"):
		g.stage.Pop()
	}
}

// drawCard draws the card or banner, if any, that covers the board.
func (g *Game) drawCard(room canvas.Canvas, theme stage.Theme) {
	ask := func(title, text string) {
		card := room.Middle(cardWidth, 11).Box(theme.Line)
		card.Centre(1, title, theme.Accent.Strong())
		card.Sub(2, 0, card.W-4, card.H).CentreWrap(3, text, theme.Plain)
		theme.Buttons(card.Row(card.H-2), g, g.choices()...)
	}
	switch g.phase {
	case handOver:
		if g.hasGoals() {
			g.drawIntroduction(room, theme)
		} else {
			g.drawHandOver(room, theme)
		}
	case playing:
		switch scene, _ := g.scene(); {
		case g.animating == nil || g.animating.Ended == nil || g.motion == nil:
		case g.animating.Ended.Stars > 0:
			if scene.Cheering {
				drawBanner(room, "Every goal is met!", theme.Chosen)
			}
		case g.view.Rules.Blitz:
		case g.motion.Span()-g.stage.Now.Sub(g.began) > bannerSpan:
		case g.animating.Ended.Cleared:
			drawBanner(room, "Target reached!", theme.Chosen)
		default:
			drawBanner(room, "Out of moves", theme.Alarm)
		}
	case timeUp:
		if scene, moving := g.scene(); !moving || scene.Cheering {
			drawBanner(room, "Time's up!", theme.Alarm)
		}
	case paused:
		ask(pause(g.view))
	case resigning:
		ask(resignation(g.Seat.Snapshot()))
	case aborted:
		ask("This game cannot go on here", g.message)
	}
}

func pause(view match3.View) (title, text string) {
	if view.MillisAllowed == 0 {
		return "Paused", "Take your time: no clock runs."
	}
	return "Paused", "The clock is stopped."
}

func resignation(game app.Snapshot) (title, text string) {
	switch {
	case narrate.RivalResigned(game):
		return "Stop here?", narrate.RivalRun(game) + " You win the race whether you stop or play on."
	case game.NoPause && game.Own().Running && game.Record.Setup.Race:
		return "Resign?", "You lose the race. The clock is still running."
	case game.NoPause && game.Own().Running:
		return "Resign?", "The game ends. The clock is still running."
	case game.Record.Setup.Race:
		return "Resign?", "Your run ends, and that loses the race. To go on another day, leave with q instead."
	}
	return "Resign?", "The level fails and the game ends. To go on another day, leave with q instead."
}

func drawBanner(room canvas.Canvas, text string, style canvas.Style) {
	banner := room.Middle(len(text)+12, 3)
	banner.Fill(style)
	banner.Centre(1, text, style)
}

func (g *Game) drawHandOver(room canvas.Canvas, theme stage.Theme) {
	const resultRows, turnRows, controlRows, samples = 5, 13, 3, 6
	view, height := g.view, turnRows
	// Controls cannot be learnt while a clock runs.
	withControls := view.MillisAllowed > 0 && !g.computersSeat()
	if withControls {
		height += controlRows
	}
	if g.ended != nil {
		height += resultRows
	}
	c := room.Middle(cardWidth, height)
	if g.ended != nil {
		style := theme.Bad
		if g.ended.Cleared {
			style = theme.Good
		}
		text := breakAtClause(narrate.LevelEnd(g.name(g.ended.Seat), *g.ended), c.W-4)
		lines := min(len(canvas.Lines(text, c.W-4)), resultRows-2)
		box := c.Sub(0, resultRows-2-lines, c.W, lines+2).Box(style)
		box.Sub(1, 0, box.W-2, box.H).CentreWrap(0, text, style.Strong())
		c = c.Below(resultRows)
	}

	c = c.Box(theme.Seat(view.Seat))
	board.DrawSamples(c.Sub(0, 0, c.W, 4), view.Spec.Colours, []match3.Tile(view.Spec.Colours[:min(len(view.Spec.Colours), samples)]))
	if view.Rules.Blitz {
		c.Centre(4, narrate.PlayerTurn+g.name(view.Seat), theme.Seat(view.Seat).Strong())
		drawBlitzTerms(c.Sub(0, 6, c.W, 3), theme, view)
	} else {
		c.Centre(4, fmt.Sprintf("LEVEL %d of %d", view.Level, len(view.Rules.Levels)), theme.Muted)
		c.Centre(5, narrate.PlayerTurn+g.name(view.Seat), theme.Seat(view.Seat).Strong())
		view.Spec.Moves, view.MillisAllowed = view.MovesLeft, view.MillisLeft // less in a resumed level
		for i, term := range narrate.LevelTerms(view) {
			c.Centre(7+i, term, theme.Plain)
		}
	}
	if withControls {
		drawControls(c.Sub(1, c.H-1-controlRows, c.W-1, controlRows), theme)
	}
	theme.Buttons(c.Row(c.H-1), g, g.choices()...)
}

func drawControls(c canvas.Canvas, theme stage.Theme) {
	atOnce := "Shift+arrow"
	if c.Console {
		atOnce = "WASD"
	}
	for y, control := range []stage.Hint{{Key: "Move", Label: "arrows, wasd or hjkl"}, {Key: "Swap", Label: atOnce + ", Space then arrow, or drag"}} {
		c.Text(c.Text(0, y, control.Key, theme.Accent.Strong())+2, y, control.Label, theme.Plain)
	}
}

// breakAtClause breaks a sentence that is too long for a line at the last punctuation that fits.
func breakAtClause(text string, width int) string {
	first := canvas.Lines(text, width)[0]
	if at := strings.LastIndexAny(first, ".,:!"); first != text && at > 0 && strings.HasPrefix(text[at+1:], " ") {
		return text[:at+1] + "\n" + text[at+2:]
	}
	return text
}
