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

// style is that of its bar, for a player with so many points.
func (n namedScore) style(theme stage.Theme, points int) canvas.Style {
	switch {
	case n.seat != 0:
		return theme.Seat(n.seat)
	case points > n.score:
		return theme.Good
	}
	return theme.Muted
}

// bestsOf returns a player's best score and the best of all, unless that is the same.
func bestsOf(s *stage.Stage, bests app.BestScores, player string) (scores []namedScore) {
	if len(bests) == 0 {
		return nil
	}
	record, own := "Record", "Your record"
	if s.Client.MemberID() != 0 {
		record, own = "Club best", "Your club best"
	}
	if bests[0].Player == player {
		return []namedScore{{name: own, score: bests[0].Score}}
	}
	if best := bests.Of(player); best > 0 {
		scores = append(scores, namedScore{name: "Your best", score: best})
	}
	return append(scores, namedScore{name: record + ": " + bests[0].Player, score: bests[0].Score})
}

// comparedScores lists what a daily result is set against.
func comparedScores(daily app.DailyComparison) (scores []namedScore) {
	for _, computer := range daily.Computers {
		scores = append(scores, namedScore{name: fmt.Sprint("Computer, ", computer.Bot), score: computer.Score})
	}
	if daily.Days > 0 {
		scores = append(scores, namedScore{name: fmt.Sprintf("Your %d-day best", narrate.ComparedDays), score: daily.Best})
	}
	if daily.Days > 1 {
		scores = append(scores, namedScore{name: "Your average", score: daily.Mean})
	}
	return scores
}

// drawScoreBars ranks scores as bars that have grown by a share, and returns the rows it took.
// Those below the points are ticked.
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
