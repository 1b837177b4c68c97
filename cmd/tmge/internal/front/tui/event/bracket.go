package event

import (
	"image"
	"slices"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/reports"
)

// bracket shows a knock-out, and scrolls with the cursor if it is too large for the window.
type bracket struct {
	event reports.Event
	// at is the index of the fixture under the cursor, and corner the first cell shown.
	at     int
	corner image.Point
	// drawn is the layout for laidOutFor columns.
	drawn      eventview.Bracket
	laidOutFor int
}

func (b *bracket) show(e reports.Event) { b.event, b.laidOutFor = e, 0 }

func (b *bracket) fixture() (events.Fixture, bool) { return b.event.Fixtures[b.at], true }

func (b *bracket) goTo(f events.Fixture, _ int) { b.at = eventview.Index(b.event, f.Round, f.Number) }

func (b *bracket) key(key stage.Key) {
	const page = 8
	round, number := b.event.Fixtures[b.at].Round, b.event.Fixtures[b.at].Number
	switch {
	case key.DX() < 0 && round > 1:
		round, number = round-1, 2*number-1
	case key.DX() > 0 && round < b.event.Rounds():
		round, number = round+1, (number+1)/2
	case key.Is("pgup"):
		number -= page
	case key.Is("pgdown"):
		number += page
	case key.Is("home"):
		number = 1
	case key.Is("end"):
		number = len(b.event.Fixtures)
	default:
		number += key.DY()
	}
	b.at = eventview.Index(b.event, round, min(max(number, 1), 1<<(b.event.Rounds()-round)))
}

func (b *bracket) draw(c canvas.Canvas, t stage.Theme, activate func()) {
	room := c.Sub(0, 1, c.W-1, c.H-1) // the last column is for the scroll marks
	if b.laidOutFor != room.W {
		b.layOut(room)
	}
	b.scrollToCursor(room)
	left, top := max((room.W-b.drawn.Width)/2, 0)-b.corner.X, max((room.H-b.drawn.Height)/2, 0)
	titles := c.Sub(0, top, room.W, 1).Sub(left, 0, b.drawn.Width, 1)
	for _, title := range b.drawn.Titles {
		titles.Text(title.X, 0, title.Text, t.Strong)
	}
	sheet := room.Sub(left, top-b.corner.Y, b.drawn.Width, b.drawn.Height)
	for _, span := range b.drawn.Spans {
		style := roleStyle(t, span.Role)
		if span.Fixture == b.at {
			style = t.Chosen
		}
		end := sheet.Text(span.X, span.Y, span.Text, style)
		if span.Fixture >= 0 {
			sheet.Sub(span.X, span.Y, max(end-span.X, 4), 1).OnClick(func() { b.click(span.Fixture, activate) })
		}
	}
	for _, side := range b.sides() {
		sheet.Text(side.X-1, side.Y, "▸", t.Accent.Strong()) // which shows also where there is no name yet
	}
	if upper, lower := b.sides()[0], b.sides()[1]; lower.Y-upper.Y >= room.H { // the sides are too far apart to be on screen, so mark where their lines join
		sheet.Text(b.drawn.Titles[b.event.Fixtures[b.at].Round].X-1, (upper.Y+lower.Y)/2, "▸", t.Accent.Strong())
	}
	t.ScrollMarks(c.Below(1), b.corner.Y > 0, b.corner.Y+room.H < b.drawn.Height)
	if b.corner.X > 0 {
		c.Text(0, 0, "←", t.Accent)
	}
	if b.corner.X+room.W < b.drawn.Width {
		c.Right(0, "→", t.Accent)
	}
}

// layOut shortens names until the bracket fits. If it must scroll anyway, it keeps them longer.
func (b *bracket) layOut(room canvas.Canvas) {
	const roomyColumn = 21
	whole := eventview.Whole(b.event)
	b.drawn, b.laidOutFor = eventview.Layout(b.event, whole, room.W, room.ASCII), room.W
	if b.drawn.Width > room.W || b.drawn.Height > room.H {
		b.drawn = eventview.Layout(b.event, whole, max(room.W, roomyColumn*len(b.drawn.Titles)), room.ASCII)
	}
}

func (b *bracket) click(fixture int, activate func()) {
	if b.at == fixture {
		activate()
	}
	b.at = fixture
}

// sides returns the spans that name the two sides of the fixture under the cursor.
func (b *bracket) sides() [2]eventview.Span {
	spans := b.drawn.Spans
	upper := spans[slices.IndexFunc(spans, func(span eventview.Span) bool { return span.Fixture == b.at })]
	lower := spans[slices.IndexFunc(spans, func(span eventview.Span) bool { return span.Fixture == b.at && span.Y > upper.Y })]
	return [2]eventview.Span{upper, lower}
}

// scrollToCursor scrolls as little as needed to show the selected fixture and the round after it.
func (b *bracket) scrollToCursor(room canvas.Canvas) {
	upper, lower := b.sides()[0], b.sides()[1]
	round, titles := b.event.Fixtures[b.at].Round, b.drawn.Titles
	start, end := 0, b.drawn.Width
	if round > 1 {
		start = titles[round-1].X - 2
	}
	if round+1 < len(titles) {
		end = titles[round+1].X
	}
	b.corner.X = max(min(b.corner.X, start, b.drawn.Width-room.W), end-room.W, 0)
	if next := slices.IndexFunc(titles, func(title eventview.Span) bool { return title.X-2 >= b.corner.X }); b.corner.X > 0 && next >= 0 {
		b.corner.X = titles[max(next, 1)].X - 2 // so that no name is cut at the left edge
	}
	b.corner.Y = max(min(max(b.corner.Y, lower.Y+1-room.H), upper.Y, b.drawn.Height-room.H), 0)
	if lower.Y-upper.Y >= room.H {
		b.corner.Y = (upper.Y + lower.Y - room.H) / 2
	}
}

func roleStyle(t stage.Theme, role eventview.Role) canvas.Style {
	switch role {
	case eventview.Line:
		return t.Line
	case eventview.Won:
		return t.Strong
	case eventview.Lost:
		return t.Muted
	case eventview.Due:
		return t.Good
	case eventview.Champion:
		return t.Gold.Strong()
	}
	return t.Plain
}
