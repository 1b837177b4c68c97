package questmap

import (
	"fmt"
	"image"
	"strings"

	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/tiles"
	"tmge/cmd/tmge/internal/words/phrase"
)

// The road winds upward, in rows of perRow levels. A level takes three lines: the other players there, its number and its
// stars.
const (
	perRow     = 10
	levelRows  = 3
	levelWidth = 4
	cardWidth  = 27
)

// How a level looks once it is cleared, and while it is open.
var (
	clearedStyle = canvas.Style{FG: canvas.White, BG: canvas.Green | 0x1f8a45, Bold: true}
	openStyle    = canvas.Style{FG: stage.BoardBackground, BG: canvas.BrightYellow | 0xffd166}
)

// gridPosition returns a level's column on the road, and its row from the bottom.
func gridPosition(level int) image.Point {
	at := image.Pt((level-1)%perRow, (level-1)/perRow)
	if at.Y%2 == 1 {
		at.X = perRow - 1 - at.X
	}
	return at
}

// levelAt is the reverse of place.
func levelAt(at image.Point) int {
	if at.Y%2 == 1 {
		at.X = perRow - 1 - at.X
	}
	return at.Y*perRow + at.X + 1
}

// Draw shows the road, and beside it the level under the cursor.
func (m *Map) Draw(f *stage.Frame) {
	stars, cleared := m.progress.Totals()
	f.Title = strings.ToUpper(m.rules.Title)
	f.Subtitle = fmt.Sprintf("%s · ★ %d of %d · %d of %d levels", m.player(), stars, 3*len(m.progress), cleared, len(m.progress))
	f.Keys = stage.Hints("←↑↓→ choose", "Enter play", "n next level", "v attempts", "? rules", "q leave")

	// pitch is the way from one stop to the next, which a larger window lengthens.
	const rows = 6
	pitch := image.Pt(min(max((f.W-cardWidth-3)/perRow, levelWidth+1), 10), min(max((f.H-4)/rows, levelRows), 6))
	c := f.Middle(pitch.X*perRow+cardWidth+3, pitch.Y*rows+4)
	road, card := c.Sub(0, 0, pitch.X*perRow+1, c.H-2), c.Sub(c.W-cardWidth, 1, cardWidth, c.H-1)
	m.drawRoad(road, f.Theme, pitch)
	m.drawLegend(c.Sub(1, c.H-2, road.W-1, 1), f.Theme)
	m.drawRanking(c.Sub(1, c.H-1, road.W-1, 1), f.Theme)
	m.drawCard(card, f.Theme)
	f.Notes = c.Sub(0, 0, road.W, c.H)
}

func (m *Map) drawRoad(c canvas.Canvas, theme stage.Theme, pitch image.Point) {
	shown, scenic := (c.H-1)/pitch.Y, c.Depth == canvas.Full && !c.ASCII
	m.firstRow = max(min(m.firstRow, gridPosition(m.cursor).Y), gridPosition(m.cursor).Y-shown+1)
	first, last := m.firstRow*perRow+1, min((m.firstRow+shown)*perRow, len(m.progress))
	top := func(level int) int { return 1 + (shown-1-gridPosition(level).Y+m.firstRow)*pitch.Y }
	onLand := theme
	if scenic { // the scenery is dark on any terminal
		onLand = stage.NewTheme(c.Look, stage.Dark)
		onLand.Line = canvas.Style{FG: canvas.Grey | 0x8e8da6}
	}
	for level := first; level <= last; level += perRow {
		strip := c.Sub(0, top(level), c.W, pitch.Y)
		if scenic {
			landOf(level).paint(strip, m.progress.Furthest() >= level)
		}
		m.drawLandName(strip, onLand, level, pitch.X)
	}
	for level := first; level <= last; level++ {
		x, y := 1+gridPosition(level).X*pitch.X, top(level)+pitch.Y-levelRows
		m.drawRoadSegment(c, onLand, level, image.Pt(x, y+1), pitch)
		m.drawLevel(c.Sub(x, y, levelWidth, levelRows), onLand, level)
	}
	theme.ScrollMarks(c, last < len(m.progress), m.firstRow > 0)
}

// drawLandName writes the name of a row's land, above the first levels that no other player's marker covers.
func (m *Map) drawLandName(c canvas.Canvas, theme stage.Theme, first, pitch int) {
	land, free := landOf(first), 0
	for x := range perRow {
		free++
		if len(m.othersAt(levelAt(image.Pt(x, gridPosition(first).Y)))) > 0 {
			free = 0
		}
		if free*pitch > len(land.name)+1 {
			c.Text(2+(x-free+1)*pitch, 0, land.name, theme.Muted)
			return
		}
	}
}

// drawRoadSegment draws the road from a level, whose number is drawn at at, to the next level.
func (m *Map) drawRoadSegment(c canvas.Canvas, theme stage.Theme, level int, at, pitch image.Point) {
	if level == len(m.progress) {
		return
	}
	style := theme.Line
	if m.progress.Open(level + 1) {
		style = theme.Gold
	}
	x, corners := at.X+levelWidth, [2]string{"╯", "╮"}
	switch from, to := gridPosition(level), gridPosition(level+1); {
	case to.X > from.X:
		c.Text(x, at.Y, strings.Repeat("─", pitch.X-levelWidth), style)
		return
	case to.X < from.X:
		c.Text(x-pitch.X, at.Y, strings.Repeat("─", pitch.X-levelWidth), style)
		return
	case from.X == 0:
		x, corners = at.X-1, [2]string{"╰", "╭"}
	}
	c.Text(x, at.Y, corners[0], style)
	for up := 1; up < pitch.Y; up++ {
		c.Text(x, at.Y-up, "│", style)
	}
	c.Text(x, at.Y-pitch.Y, corners[1], style)
}

func (m *Map) drawLevel(c canvas.Canvas, theme stage.Theme, level int) {
	label, style := fmt.Sprintf("%3d ", level), theme.Line
	switch stars := m.progress.At(level).Stars; {
	case stars > 0:
		label, style = fmt.Sprintf("✓%2d ", level), clearedStyle
		c.Text(c.Text(0, 2, " "+strings.Repeat("★", stars), theme.Gold), 2, strings.Repeat("·", 3-stars), theme.Line)
	case m.progress.Open(level):
		label, style = fmt.Sprintf("▸%2d ", level), openStyle
		c.Text(1, 2, "···", theme.Muted)
	case len(m.newElements[level]) > 0:
		c.Text(1, 2, "new", theme.Accent)
	}
	if level == m.cursor {
		label, style = fmt.Sprintf("[%2d]", level), canvas.Style{FG: stage.BoardBackground, BG: canvas.White, Bold: true, Reverse: c.Depth == canvas.Mono}
	}
	c.Text(0, 1, label, style)

	if here := m.othersAt(level); len(here) == 1 {
		c.Text(0, 0, "▼"+firstCells(here[0], levelWidth-1), theme.Cool)
	} else if len(here) > 1 {
		c.Text(0, 0, "▼"+firstCells(here[0], levelWidth-2)+"+", theme.Cool)
	}
	c.OnClick(func() {
		if m.cursor == level {
			m.play()
		}
		m.cursor = level
	})
}

// drawLegend says what the marks on the road mean.
func (m *Map) drawLegend(row canvas.Canvas, theme stage.Theme) {
	x := 0
	explain := func(mark string, style canvas.Style, meaning string) {
		if x > 0 {
			x = row.Text(x, 0, " · ", theme.Muted)
		}
		x = row.Text(row.Text(x, 0, mark, style)+1, 0, meaning, theme.Muted)
	}
	explain("✓", clearedStyle, "cleared")
	explain("▸", openStyle, "open")
	explain("new", theme.Accent, "element")
	if len(m.others) > 0 {
		explain("▼", theme.Cool, "other player")
	}
}

// firstCells returns as much of a name as fits a width, with no mark of the cut.
func firstCells(name string, width int) string {
	return strings.TrimSpace(strings.TrimSuffix(canvas.Fit(name+"  ", width+1), "…"))
}

// drawRanking names the players just ahead of this one and just behind.
func (m *Map) drawRanking(c canvas.Canvas, theme stage.Theme) {
	if len(m.others) == 0 {
		return
	}
	stars, _ := m.progress.Totals()
	ahead := 0
	for ahead < len(m.others) && m.others[ahead].stars > stars {
		ahead++
	}
	x := c.Text(0, 0, fmt.Sprintf("Place %d of %d. ", ahead+1, len(m.others)+1), theme.Strong)
	if ahead == 0 {
		c.Text(x, 0, fmt.Sprintf("%s follows with ★ %d.", canvas.Fit(m.others[0].name, 12), m.others[0].stars), theme.Cool)
		return
	}
	next := m.others[ahead-1]
	c.Text(x, 0, fmt.Sprintf("%s is %s ahead.", canvas.Fit(next.name, 12), phrase.Count(next.stars-stars, "star")), theme.Cool)
}

func (m *Map) drawCard(c canvas.Canvas, theme stage.Theme) {
	level, puzzle, mine := m.cursor, m.rules.Campaign[m.cursor-1], m.progress.At(m.cursor)
	c.Text(c.Text(0, 0, fmt.Sprint(level, " "), theme.Muted), 0, puzzle.Name, theme.Accent.Strong())
	for _, element := range m.newElements[level] {
		c.Text(0, 1, "New: "+element.Name, theme.Good)
	}
	board.DrawPreview(c.Sub(0, 2, c.W, 8), puzzle.Board(), theme.Muted)
	tiles.DrawTasks(c.Below(11), theme, puzzle.Board(), m.rules.Levels[level-1].Colours)
	y := 11 + tiles.TaskRows(puzzle.Board())
	c.Centre(y, "in "+phrase.Count(puzzle.Moves, "move"), theme.Muted)

	y += 2
	switch {
	case m.unfinished[level] != 0:
		y = c.Wrap(y, "Enter goes on with your unfinished attempt.", theme.Good)
	case mine.Stars > 0:
		c.Text(c.Text(0, y, strings.Repeat("★", mine.Stars), theme.Gold), y, fmt.Sprint(" Your best: ", mine.BestScore), theme.Plain)
		y++
	case !m.progress.Open(level) && m.progress.Open(level-1):
		y = c.Wrap(y, "Locked: "+m.progress.UnlockHint(level-1)+".", theme.Muted)
	case !m.progress.Open(level):
		y = c.Wrap(y, "Locked", theme.Muted)
	case mine.Count > 0:
		y = c.Wrap(y, phrase.Count(mine.Count, "attempt")+" so far", theme.Plain)
	}
	if holder, score := m.record(level); score > mine.BestScore {
		y = c.Wrap(y, fmt.Sprintf("Record: %d, %s", score, canvas.Fit(holder, 12)), theme.Cool)
	}
	if here := m.othersAt(level); len(here) > 0 {
		c.Wrap(y, "Here now: "+strings.Join(here, ", "), theme.Cool)
	}
}
