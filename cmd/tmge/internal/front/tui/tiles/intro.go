package tiles

import (
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

const (
	// A demonstration is shown demoRounds times, at a pace slower than play, with a pause around each swap.
	demoRounds, demoSlowness = 3, 2
	demoPause                = 500 * time.Millisecond
	demoRows                 = 11
)

// elementDemo demonstrates, on a small board, an element that first appears in a level.
type elementDemo struct {
	narrate.Element
	// first is the demonstration's first swap, which is marked on the board at rest.
	first   match3.Event
	motion  board.Motion
	began   time.Time
	painter board.Painter
}

// newElementDemo returns nil for a level with nothing new.
func newElementDemo(s *stage.Stage, view match3.View) *elementDemo {
	for _, element := range narrate.NewElements(view.Rules.Campaign[:view.Level])[view.Level] {
		events, err := element.Demonstrate()
		if err != nil {
			continue
		}
		var round board.Motion
		for _, event := range events {
			marked := board.Hold(event.Before, 0, demoPause, board.MarkSwap(board.Picked, event.Swap)...)
			round = slices.Concat(round, marked, board.AnimateMove(event), board.Hold(event.After, 0, demoPause))
		}
		n := &elementDemo{Element: element, first: events[0], began: s.Now}
		if s.Animate {
			n.motion = slices.Repeat(round, demoRounds)
		}
		return n
	}
	return nil
}

func (n *elementDemo) moving(now time.Time) bool {
	return n != nil && now.Sub(n.began)/demoSlowness < n.motion.Span()
}

func (n *elementDemo) drawBoard(c canvas.Canvas, now time.Time) {
	scene, moving := n.motion.At(now.Sub(n.began) / demoSlowness)
	if !moving {
		scene = board.Still(n.first.Before)
		scene.Marks = board.MarkSwap(board.Picked, n.first.Swap)
	}
	n.painter = n.painter.For(board.Fit(c, n.first.Before.Size()), narrate.DemoColours)
	n.painter.Draw(n.painter.In(c), scene)
}

// drawIntroduction is the card before a level with goals.
func (g *Game) drawIntroduction(room canvas.Canvas, theme stage.Theme) {
	const width = cardWidth - 4
	view, goalRows := g.view, TaskRows(g.view.Board)
	height := 10 + len(canvas.Lines(view.Puzzle.Idea, width)) + goalRows
	if g.demo != nil {
		height = demoRows + 10
	}
	c := room.Middle(cardWidth, height).Box(theme.Accent)
	c = c.Sub(1, 0, width, c.H)
	theme.Buttons(c.Row(c.H-1), g, g.choices()...)

	if g.demo != nil { // the panel has the name and the goals
		c.Centre(0, "New: "+g.demo.Name, theme.Good.Strong())
		g.demo.drawBoard(c.Sub(0, 1, c.W, demoRows), g.stage.Now)
		y := c.CentreWrap(1+demoRows, g.demo.Rule, theme.Strong)
		c.CentreWrap(y+1, view.Puzzle.Idea, theme.Plain)
		return
	}
	c.Centre(0, fmt.Sprintf("LEVEL %d of %d", view.Level, len(view.Rules.Campaign)), theme.Muted)
	c.Centre(1, view.Puzzle.Name, theme.Accent.Strong())
	y := c.CentreWrap(3, view.Puzzle.Idea, theme.Plain) + 1
	DrawTasks(c.Below(y), theme, view.Board, view.Spec.Colours)
	c.Centre(y+goalRows+1, narrate.StarThresholds(view.Puzzle), theme.Gold)
}
