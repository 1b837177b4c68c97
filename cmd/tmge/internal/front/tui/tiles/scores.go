package tiles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
)

// namedScore is a score that a player's is set against.
type namedScore struct {
	name  string
	score int
	// seat is set if it was made in this game.
	seat int
}

// style returns the style of the score's bar, given the player's own points.
func (n namedScore) style(theme stage.Theme, points int) canvas.Style {
	switch {
	case n.seat != 0:
		return theme.Seat(n.seat)
	case points > n.score:
		return theme.Good
	}
	return theme.Muted
}

// namedScores lists scores that were not made in this game.
func namedScores(toBeat []narrate.ScoreToBeat) (scores []namedScore) {
	for _, other := range toBeat {
		scores = append(scores, namedScore{name: other.Name, score: other.Score})
	}
	return scores
}

// drawScoreBars draws scores as bars, the highest first, at the fraction grown of their length. It ticks those that points
// beats, and returns the rows it took.
func drawScoreBars(c canvas.Canvas, theme stage.Theme, scores []namedScore, points int, grown float64) int {
	const nameWidth, figures = 17, 6
	scores = slices.SortedStableFunc(slices.Values(scores), func(a, b namedScore) int { return b.score - a.score })
	for y, score := range scores {
		style, ink := score.style(theme, points), theme.Plain
		if score.seat != 0 {
			ink = style.Strong()
		}
		c.Text(0, y, canvas.Fit(score.name, nameWidth), ink)
		c.Sub(nameWidth, y, figures, 1).Right(0, strconv.Itoa(score.score), ink)
		length := float64((c.W-nameWidth-figures-3)*score.score) / float64(max(scores[0].score, 1)) * grown
		end := c.Text(nameWidth+figures+1, y, strings.Repeat("▆", int(length+0.5)), style)
		if score.seat == 0 && points > score.score {
			c.Text(end+1, y, "✓", theme.Good)
		}
	}
	return min(len(scores), c.H)
}

// drawScores shows the levels, what the result is set against, or both. It returns the rows it took.
func (e *endScreen) drawScores(c canvas.Canvas, theme stage.Theme, game app.Snapshot) (rows int) {
	var scores []namedScore
	points, blitz := 0, rulesOf(game).Blitz
	switch {
	case e.daily != nil:
		scores, points = namedScores(e.daily.ToBeat()), e.daily.Score
	case !blitz:
		return e.drawLevels(c, theme, game)
	case game.Seat != 0 && !game.Shared():
		scores, points = namedScores(e.stage.Client.ToBeat(e.bests, game.Own().Name)), game.Record.Result.Seats[game.Seat-1].Score
	}
	for i, side := range game.Sides {
		score := game.Record.Result.Seats[i].Score
		if side.MayMove {
			score = side.Points
		}
		scores = append(scores, namedScore{side.Name, score, i + 1})
	}
	if !blitz {
		const levelsWidth = 30
		rows = e.drawLevels(c.Sub(0, 0, levelsWidth, c.H), theme, game)
		c = c.Sub(levelsWidth+2, 0, c.W-levelsWidth-2, c.H)
	}
	return max(rows, drawScoreBars(c, theme, scores, points, e.stage.Progress(e.opened, tallyTime)))
}

// drawLevels shows each level's scores as bars, and returns the rows it took. Of more levels
// than there is room for, it shows the last.
func (e *endScreen) drawLevels(c canvas.Canvas, theme stage.Theme, game app.Snapshot) int {
	const left, figures = 14, 6
	result, levels := game.Record.Result, rulesOf(game).Levels
	rows, highest := min(len(levels), c.H-1), 1
	for _, level := range result.Levels {
		highest = max(highest, level.Score)
	}
	c.Text(0, 0, "Level Target", theme.Muted)
	for seat := 1; seat <= len(result.Seats); seat++ {
		width := (c.W - left) / len(result.Seats)
		column := c.Sub(left+(seat-1)*width, 0, width-1, c.H)
		column.Text(1, 0, game.Side(seat).Name, theme.Seat(seat).Strong())
		for row := 1; row <= rows; row++ {
			number := len(levels) - rows + row
			c.Text(2, row, strconv.Itoa(number), theme.Plain)
			c.Text(6, row, fmt.Sprintf("%6d", levels[number-1].Target), theme.Muted)
			if level, ok := levelOf(result, number, seat); ok {
				drawLevelScore(column.Sub(0, row, figures, 1), theme, level)
				length := float64((column.W-figures-1)*level.Score) / float64(highest) * e.stage.Progress(e.opened, tallyTime)
				column.Text(figures+1, row, strings.Repeat("▆", int(length+0.5)), theme.Seat(seat))
			} else if side := game.Side(seat); side.MayMove && side.Level == number && side.Points > 0 {
				column.Sub(0, row, figures, 1).Right(0, fmt.Sprint(side.Points, " ◀"), theme.Seat(seat).Strong())
			} else {
				column.Text(3, row, "·", theme.Line)
			}
		}
	}
	return rows + 1
}
