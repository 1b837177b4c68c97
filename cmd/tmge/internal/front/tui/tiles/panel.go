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
	"tmge/games"
	"tmge/players"
)

const (
	// tallPanel is the height at which the score is shown in large figures.
	tallPanel    = 28
	messageLines = 4
	lowTime      = 5 * time.Second
	fewMoves     = 2
)

// drawPanel shows whose turn it is, how the level stands, the scores and the message.
func (t *display) drawPanel(c canvas.Canvas, theme stage.Theme, scene board.Scene, timeLeft time.Duration) {
	if t.hasGoals() {
		t.drawGoalPanel(c, theme, scene)
		return
	}
	if t.view.Rules.Blitz {
		t.drawBlitzPanel(c, theme, scene, timeLeft)
		return
	}
	view, points, roomy := t.view, t.view.Points+scene.Points, c.H >= tallPanel
	c.Text(c.Text(0, 0, narrate.PlayerTurn, theme.Muted), 0, t.name(view.Seat), theme.Seat(view.Seat).Strong())

	y, progress := 2, theme.Accent
	if points >= view.Spec.Target {
		progress = theme.Good
	}
	if roomy && !c.ASCII {
		c.Picture(0, y, canvas.Number(points, progress.FG))
		y += 3
	}
	gauge := func(label string, value int, aside string, share float64, style canvas.Style) {
		c.Text(c.Text(0, y, label, theme.Plain), y, strconv.Itoa(value), style.Strong())
		c.Right(y, aside, theme.Muted)
		c.Bar(y+1, share, style, theme.Line)
		y += 2
		if roomy {
			y++
		}
	}
	gauge("Current Score: ", points, fmt.Sprint("/", view.Spec.Target), float64(points)/float64(view.Spec.Target), progress)
	if allowed := time.Duration(view.MillisAllowed) * time.Millisecond; allowed > 0 {
		gauge("Time Left: ", int(timeLeft.Seconds()), "", float64(timeLeft)/float64(allowed), urgency(theme, timeLeft < lowTime))
	}
	if view.Spec.Moves > 0 {
		share := float64(view.MovesLeft) / float64(view.Spec.Moves)
		gauge("Moves left: ", view.MovesLeft, "", share, urgency(theme, view.MovesLeft <= fewMoves))
	}
	if view.Rules.Hints > 0 {
		t.drawHints(c.Row(y), theme)
		y++
	}
	y += 2 + t.drawScores(c.Sub(0, y+1, c.W, c.H-y-2-messageLines), theme, points)
	if t.rival != nil {
		t.rival.draw(c.Sub(0, y-1, c.W, 2), theme)
		y++
	}
	t.drawMessage(c.Below(y), theme, scene)
}

func (t *display) drawHints(row canvas.Canvas, theme stage.Theme) {
	left := t.view.HintsLeft
	row.Text(row.Text(0, 0, "Hints: ", theme.Plain), 0, strconv.Itoa(left), theme.Good.Strong())
	row.Right(0, strings.Repeat(" ●", left)+strings.Repeat(" ○", t.view.Rules.Hints-left), theme.Good)
}

func urgency(theme stage.Theme, urgent bool) canvas.Style {
	if urgent {
		return theme.Bad
	}
	return theme.Cool
}

func (t *display) drawMessage(c canvas.Canvas, theme stage.Theme, scene board.Scene) {
	switch {
	case scene.Step > 1 && scene.Multiplier > 0:
		c.Text(0, 0, fmt.Sprintf("+%d  Cascade of %d!", scene.Points, scene.Step), theme.Gold.Strong()) // "x2" would read as the multiplier
	case scene.Step > 1:
		c.Text(0, 0, fmt.Sprintf("+%d  Cascade x%d!", scene.Points, scene.Step), theme.Gold.Strong())
	case scene.Step == 1:
		c.Text(0, 0, fmt.Sprint("+", scene.Points), theme.Strong)
	case t.isError:
		c.Wrap(0, t.message, theme.Bad)
	default:
		c.Wrap(0, t.message, theme.Plain)
	}
}

// drawScores shows each seat's score by level, as far as there is room, and returns the rows it took.
func (t *display) drawScores(c canvas.Canvas, theme stage.Theme, points int) int {
	const labelWidth = 5
	levels := len(t.view.Rules.Levels)
	rows := min(levels, max(c.H-2, 1))
	first := min(max(t.view.Level-rows/2, 1), levels-rows+1)
	c.Text(0, 0, "Level", theme.Muted)
	c.Text(0, rows+1, "Total", theme.Strong)
	for seat := 1; seat <= len(t.names); seat++ {
		width := (c.W - labelWidth) / len(t.names)
		column := c.Sub(c.W-width*(len(t.names)-seat+1), 0, width, c.H)
		result, playing, points := t.result, 0, points
		if seat == t.view.Seat {
			playing = t.view.Level
		} else if t.rival != nil {
			result, playing, points = t.rival.game, t.rival.playing(), t.rival.side.Points
		}
		total := result.Seats[seat-1].Score
		column.Right(0, shortName(t.name(seat), width-1), theme.Seat(seat))
		for row := 1; row <= rows; row++ {
			level := first + row - 1
			c.Text(2, row, strconv.Itoa(level), theme.Muted)
			if ended, ok := levelOf(result, level, seat); ok {
				drawLevelScore(column.Row(row), theme, ended)
			} else if level == playing {
				column.Right(row, fmt.Sprint(points, " ◀"), theme.Seat(seat).Strong())
				total += points
			} else {
				column.Right(row, "·  ", theme.Line)
			}
		}
		column.Right(rows+1, fmt.Sprint(total, "  "), theme.Strong)
	}
	return rows + 2
}

// shortName fits a name to a width. It drops a computer player's strength before it truncates.
func shortName(name string, width int) string {
	if len(name) <= width {
		return name
	}
	if _, isBot := players.BotNamed(name); isBot {
		name = players.Easy.Name()
	}
	return canvas.Fit(name, width)
}

func drawLevelScore(row canvas.Canvas, theme stage.Theme, level games.LevelResult) {
	row.Right(0, fmt.Sprint(level.Score, "  "), theme.Plain)
	if level.Cleared {
		row.Right(0, "✓", theme.Good)
	} else {
		row.Right(0, "✗", theme.Bad)
	}
}
