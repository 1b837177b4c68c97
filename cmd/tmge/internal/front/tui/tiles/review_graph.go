package tiles

import (
	"fmt"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// graphLoss is the loss that fills a graph's height. It is fixed, so that games compare at a glance.
const graphLoss = 24

// captionAndAxis is the rows of a graph besides its bars.
const captionAndAxis = 2

// drawGraphs shows each player's accuracy over a graph of their swaps, and returns the rows it took.
// It keeps within so many rows by lowering the bars.
func (r *review) drawGraphs(c canvas.Canvas, theme stage.Theme, rows int) (y int) {
	height := 4 / len(r.runs)
	if c.H >= tallPanel {
		height++
	}
	height = max(min(height, rows/len(r.runs)-captionAndAxis), 0)
	for i, run := range r.runs {
		style := theme.Seat(run.Seat)
		style.Bold = i == r.run
		accuracy := fmt.Sprintf("accuracy %.0f%%", run.Accuracy)
		if r.numbers {
			accuracy = fmt.Sprintf("accuracy %.1f%%", run.Accuracy)
		}
		c.Text(0, y, shortName(r.name(run.Seat), c.W-len(accuracy)-1), style)
		c.Right(y, accuracy, canvas.Style{Bold: style.Bold})
		r.drawGraph(c.Sub(0, y+1, c.W, height+1), theme, i)
		y += height + captionAndAxis
	}
	return y
}

// drawGraph has a bar for each swap, or for the costliest of the few that share a column. Its
// last row is the axis, which marks where each level begins and which swap is on show.
func (r *review) drawGraph(c canvas.Canvas, theme stage.Theme, which int) {
	const widestBar = 3
	run, rows := &r.runs[which], c.H-1
	count := len(run.swaps)
	columns := c.W
	if count < c.W {
		columns = count * min(c.W/count, widestBar)
	}
	level := 0
	for x := range columns {
		first := x * count / columns
		last := max((x+1)*count/columns-1, first)
		worst := first
		for at := first; at <= last; at++ {
			if run.swaps[at].Loss > run.swaps[worst].Loss {
				worst = at
			}
		}
		swap := run.swaps[worst]
		c.Sub(x, 0, 1, rows).Column(swap.Loss/graphLoss, lossStyle(theme, swap.Verdict))
		begins := run.swaps[last].View.Level
		// A campaign's attempt has one level, and the axis has room for one digit.
		numbered := len(swap.View.Rules.Levels) > 1 && swap.View.Puzzle.Name == "" && begins < 10
		switch {
		case which == r.run && first <= run.at && run.at <= last:
			c.Text(x, rows, "▲", theme.Accent.Strong())
		case begins != level && numbered:
			c.Text(x, rows, fmt.Sprint(begins), theme.Muted)
		default:
			c.Text(x, rows, "─", theme.Line)
		}
		level = run.swaps[last].View.Level
		c.Sub(x, 0, 1, c.H).OnClick(func() { r.run, run.at, r.motion = which, worst, nil })
	}
}
