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

// todayRows is the height of the player's day, with its heading.
const todayRows = 6

// taskWidth is the room that the next achievement has at 80 columns.
const taskWidth = 39

// dayLine is a line of the player's day. Its entry's label is followed by the pieces.
type dayLine struct {
	entry
	pieces []piece
}

// piece is something to do, or that is done.
type piece struct {
	text string
	done bool
}

// readToday reads the day of whoever has the first seat.
func (h *Home) readToday() {
	var person app.Person
	if len(h.options.People) > 0 {
		person = h.options.People[0]
	}
	h.today, _ = h.stage.Client.Today(h.stage.Context, person) // the latest results tell of a ledger that cannot be read
}

func (h *Home) dayLines() []dayLine {
	s, day := h.stage, h.today
	daily := dayLine{entry: entry{"c", "Daily", h.daily}}
	for _, challenge := range day.Dailies {
		daily.pieces = append(daily.pieces, tickBox(challenge.Kind.Title+"  ", challenge.Finished))
	}
	lines := []dayLine{daily, {
		entry{"z", "Puzzle", func() { s.Push(Puzzles(s, h.options.People)) }},
		[]piece{tickBox(today.Puzzle(day.Puzzles), day.Puzzles.SolvedToday)},
	}}
	for _, next := range day.Campaigns {
		level := entry{h.cards[cardOf(h.cards, next.Kind)].key, next.Kind.Title, func() { h.play(next.Kind) }}
		if next.Kind.Ladder != nil {
			level.key, level.open = "f", func() { h.climb(next.Kind) }
		}
		lines = append(lines, dayLine{level, []piece{{text: today.Level(next)}}})
	}
	aim := piece{"Every achievement is yours!", true}
	if day.Next != nil {
		if aim = (piece{text: render.TaskLeft(*day.Next)}); canvas.Width(aim.text) > taskWidth {
			aim.text = day.Next.Description
		}
	}
	return append(lines, dayLine{entry{"i", fmt.Sprintf("★ %d/%d", day.Earned, day.Achievements), h.report(browse.Overview)}, []piece{aim}})
}

// climb opens a ladder. It is the first opponent on offer, so only who plays may need asking.
func (h *Home) climb(kind *kinds.Kind) {
	h.play(kind)
	if seats, asks := h.stage.Top().(*seats); asks && seats.known {
		seats.start()
	}
}

func tickBox(text string, done bool) piece {
	if done {
		return piece{"✓ " + text, true}
	}
	return piece{"○ " + text, false}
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
	c.Right(0, " "+today.Run(h.today), style)
	for i, line := range h.dayLines() {
		row := c.Row(i + 1)
		drawEntry(row.Sub(0, 0, labelWidth, 1), theme, line.entry, 0, h.row == len(h.entries())+i)
		row.OnClick(line.open)
		x := labelWidth
		for _, piece := range line.pieces {
			style := theme.Plain
			if piece.done {
				style = theme.Good
			}
			x = row.Text(x, 0, canvas.Fit(piece.text, row.W-labelWidth), style)
		}
	}
}
