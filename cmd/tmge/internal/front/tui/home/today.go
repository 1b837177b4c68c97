package home

import (
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/browse"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/cmd/tmge/internal/words/today"
)

// todayRows is the height of the Today summary, with its heading.
const todayRows = 6

// taskWidth is the room that the next achievement has at 80 columns.
const taskWidth = 39

// todayLine is a line of the Today summary: an entry's label, and then its items.
type todayLine struct {
	entry
	items []todayItem
}

// todayItem is an item of the Today summary, such as one daily challenge.
type todayItem struct {
	text string
	done bool
}

// readToday loads the Today summary of Player 1.
func (h *Home) readToday() {
	var person app.Person
	if len(h.options.People) > 0 {
		person = h.options.People[0]
	}
	h.today, _ = h.stage.Client.Today(h.stage.Context, person) // Refresh reports a ledger that cannot be read
}

func (h *Home) todayLines() []todayLine {
	s, day := h.stage, h.today
	daily := todayLine{entry: entry{"c", "Daily", h.daily}}
	for _, challenge := range day.Dailies {
		daily.items = append(daily.items, tickBox(challenge.Kind.Title+"  ", challenge.Finished))
	}
	lines := []todayLine{daily, {
		entry{"z", "Puzzle", func() { s.Push(Puzzles(s, h.options.People)) }},
		[]todayItem{tickBox(today.Puzzle(day.Puzzles), day.Puzzles.SolvedToday)},
	}}
	for _, next := range day.Campaigns {
		level := entry{h.cards[cardOf(h.cards, next.Kind)].key, next.Kind.Title, func() { h.play(next.Kind) }}
		if next.Kind.Ladder != nil {
			level.key, level.open = "f", func() { h.openLadder(next.Kind) }
		}
		lines = append(lines, todayLine{level, []todayItem{{text: today.Level(next)}}})
	}
	aim := todayItem{"Every achievement is yours!", true}
	if day.Next != nil {
		if aim = (todayItem{text: render.TaskWithProgress(*day.Next)}); canvas.Width(aim.text) > taskWidth {
			aim.text = day.Next.Description
		}
	}
	return append(lines, todayLine{entry{"i", fmt.Sprintf("★ %d/%d", day.Earned, day.Achievements), h.report(browse.Overview)}, []todayItem{aim}})
}

// openLadder opens a game's ladder, and skips the choice of opponent if the player is known.
func (h *Home) openLadder(kind *kinds.Kind) {
	h.play(kind)
	if seats, asks := h.stage.Top().(*seatingScreen); asks && seats.firstSeatKnown {
		seats.start()
	}
}

func tickBox(text string, done bool) todayItem {
	if done {
		return todayItem{"✓ " + text, true}
	}
	return todayItem{"○ " + text, false}
}

func (h *Home) drawToday(c canvas.Canvas, theme stage.Theme) {
	const labelWidth = 10
	title := "Today"
	if len(h.options.People) == 2 {
		title = canvas.Fit(h.today.Player, 8)
	}
	theme.Heading(c, 0, title)
	style := theme.Muted
	if h.today.Run > 0 {
		style = theme.Gold.Strong()
	}
	c.Right(0, " "+today.Streak(h.today), style)
	for i, line := range h.todayLines() {
		row := c.Row(i + 1)
		drawEntry(row.Sub(0, 0, labelWidth, 1), theme, line.entry, 0, h.row == len(h.entries())+i)
		row.OnClick(line.open)
		x := labelWidth
		for _, piece := range line.items {
			style := theme.Plain
			if piece.done {
				style = theme.Good
			}
			x = row.Text(x, 0, canvas.Fit(piece.text, row.W-labelWidth), style)
		}
	}
}
