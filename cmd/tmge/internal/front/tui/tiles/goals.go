package tiles

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

// hasGoals reports whether the level is one of a campaign.
func (t *display) hasGoals() bool { return len(t.view.Rules.Campaign) > 0 }

// drawGoalPanel is the panel of a level with goals, which count down step by step.
func (t *display) drawGoalPanel(c canvas.Canvas, theme stage.Theme, scene board.Scene) {
	view, movesLeft := t.view, max(t.view.MovesLeft-scene.RocketsMade, 0)
	c.Text(0, 0, view.Puzzle.Name, theme.Accent.Strong())
	y, pace := 2, urgency(theme, movesLeft <= fewMoves && !scene.Finale)
	if c.H >= tallPanel && !c.ASCII {
		c.Picture(0, y, canvas.Number(movesLeft, pace.FG))
		y += 3
	}
	c.Text(c.Text(0, y, "Moves left: ", theme.Plain), y, strconv.Itoa(movesLeft), pace.Strong())
	c.Right(y, starsInReach(view, scene.Finale), theme.Gold)
	c.Bar(y+1, float64(movesLeft)/float64(view.Spec.Moves), pace, theme.Line)
	y += 3

	y += DrawGoals(c.Sub(0, y, c.W, c.H-y-4-messageLines), theme, cmp.Or(scene.Board, view.Board), view.Spec.Colours)

	y++
	c.Text(c.Text(0, y, "Current Score: ", theme.Plain), y, strconv.Itoa(view.Points+scene.Points+scene.RocketsMade*view.Rules.MoveBonus), theme.Strong)
	t.drawHints(c.Row(y+1), theme)
	if scene.Finale {
		c.Text(0, y+3, "Fireworks!", theme.Gold.Strong())
		return
	}
	t.drawMessage(c.Below(y+3), theme, scene)
}

// DrawGoals shows what is left of each goal on a board, and returns the rows it took.
func DrawGoals(c canvas.Canvas, theme stage.Theme, b match3.Board, colours string) (y int) {
	pitch := min(max((c.H+1)/max(len(b.Goals()), 1), 2), 3)
	for _, goal := range b.Goals() {
		board.DrawGoalIcon(c.Below(y), goal.Of, colours)
		beside, name := c.Sub(board.GoalIconWidth+1, y, c.W-board.GoalIconWidth-1, 2), narrate.GoalName(goal.Of)
		if narrate.IsColour(goal.Of) {
			name = "To clear" // the tile says which
		}
		x := beside.Text(0, 0, name+": ", theme.Plain)
		if goal.Left == 0 {
			beside.Text(x, 0, "done ✓", theme.Good.Strong())
		} else {
			beside.Text(x, 0, strconv.Itoa(goal.Left), theme.Strong)
		}
		beside.Bar(1, float64(goal.Left)/float64(goal.Total), canvas.Style{FG: board.Colour(goal.Of, colours)}, theme.Line)
		y += pitch
	}
	return y - pitch + 2
}

// TaskRows is the height of [DrawTasks].
func TaskRows(b match3.Board) (rows int) {
	orders, others := splitGoals(b)
	return 2*min(len(orders), 1) + len(others)
}

func splitGoals(b match3.Board) (orders, others []match3.Goal) {
	for _, goal := range b.Goals() {
		if narrate.IsColour(goal.Of) {
			orders = append(orders, goal)
		} else {
			others = append(others, goal)
		}
	}
	return orders, others
}

// DrawTasks states a level's goals in the middle of c: the colours as tiles with their numbers, and the rest in words.
func DrawTasks(c canvas.Canvas, theme stage.Theme, b match3.Board, colours string) {
	orders, others := splitGoals(b)
	width := min(c.W/max(len(orders), 1), board.GoalIconWidth+8)
	row := c.Sub(0, 0, c.W, 2).Middle(width*len(orders), 2)
	for i, order := range orders {
		board.DrawGoalIcon(row.Sub(i*width, 0, width, 2), order.Of, colours)
		if x := i*width + board.GoalIconWidth; width > board.GoalIconWidth+6 {
			row.Text(x+1, 0, "Clear", theme.Plain)
			row.Text(x+1, 1, strconv.Itoa(order.Total), theme.Strong)
		} else {
			row.Text(x, 1, fmt.Sprint("×", order.Total), theme.Strong)
		}
	}
	for i, goal := range others {
		c.Centre(2*min(len(orders), 1)+i, narrate.Goal(goal), theme.Strong)
	}
}

// hasColourGoal reports whether a goal is one of a colour, whose letter a board of pictures does not show.
func hasColourGoal(view match3.View) bool {
	orders, _ := splitGoals(view.Board)
	return len(orders) > 0
}

// statusRows is the height of [drawStatus].
func statusRows(view match3.View, width int) int {
	if hasColourGoal(view) {
		return 3
	}
	return len(canvas.Lines(narrate.LevelStatus(view), width))
}

// drawStatus shows how a level stands, from row y on, and returns the row below.
func drawStatus(c canvas.Canvas, y int, view match3.View, style canvas.Style) int {
	if !hasColourGoal(view) {
		return c.Wrap(y, narrate.LevelStatus(view), style)
	}
	c.Text(0, y, phrase.Count(view.MovesLeft, "move")+" left, to clear:", style)
	goals := slices.DeleteFunc(slices.Clone(view.Board.Goals()), func(goal match3.Goal) bool { return goal.Left == 0 })
	width := min(c.W/max(len(goals), 1), board.GoalIconWidth+5)
	for i, goal := range goals {
		board.DrawGoalIcon(c.Sub(i*width, y+1, width, 2), goal.Of, view.Spec.Colours)
		c.Text(i*width+board.GoalIconWidth, y+2, strconv.Itoa(goal.Left), style)
	}
	return y + statusRows(view, c.W)
}

// starsInReach shows the stars that clearing the level with the next swap would earn, or that it has.
func starsInReach(view match3.View, cleared bool) string {
	spare := view.MovesLeft - 1
	if cleared || narrate.GoalsLeft(view.Board) == "" {
		spare = view.MovesLeft
	}
	stars := 0
	for _, needed := range []int{0, view.Puzzle.Stars[0], view.Puzzle.Stars[1]} {
		if spare >= needed {
			stars++
		}
	}
	return strings.Repeat("★", stars) + strings.Repeat("·", 3-stars)
}

// helpPage explains the elements of the level in play, and leads on to the rules and keys.
type helpPage struct {
	stage *stage.Stage
	view  match3.View
}

// help returns the page for the ? key.
func help(s *stage.Stage, view match3.View) stage.Screen {
	if len(narrate.Elements(view.Puzzle)) == 0 {
		return rulesPage(s, view.Rules)
	}
	return &helpPage{s, view}
}

func (p *helpPage) Key(key stage.Key) {
	switch {
	case key.Is("?"):
		p.stage.Replace(rulesPage(p.stage, p.view.Rules))
	case !key.Is(stage.WheelUp, stage.WheelDown):
		p.stage.Pop()
	}
}

func (p *helpPage) Draw(f *stage.Frame) {
	const rows, sample = 5, 10
	f.Title, f.Keys = "In this level", stage.Hints("Esc back", "? rules and keys")
	f.OnClick(p.stage.Pop)
	elements := narrate.Elements(p.view.Puzzle)
	c := f.Middle(78, (len(elements)+1)/2*rows)
	for i, element := range elements {
		cell := c.Sub(i%2*c.W/2, i/2*rows, c.W/2-1, rows)
		board.DrawSpots(cell.Sub(0, 0, sample, rows-1), p.view.Spec.Colours, element.Samples[len(element.Samples)/2])
		text := cell.Sub(sample+1, 0, cell.W-sample-1, rows)
		text.Text(0, 0, element.Name, f.Gold.Strong())
		text.Wrap(1, element.Rule, f.Plain)
	}
}
