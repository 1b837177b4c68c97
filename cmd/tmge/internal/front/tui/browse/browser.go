// Package browse shows every report on the full screen, with its filters.
package browse

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/reports"
)

const widest = 120

// Browser is the screen of the reports.
type Browser struct {
	stage *stage.Stage
	// chosen is the query that the player has selected, and requested the one last sent to the ledger.
	chosen, requested query
	// playerNames lists the players' names. The first two are the defaults of a personal report.
	playerNames []string
	stop        context.CancelFunc

	page    page
	failure error
	shown   query
	// cursor is on an entry of the history, or else on the top line.
	cursor stage.List
	height int
}

// New returns a browser that opens on a report. Those named come first wherever a player is chosen.
func New(s *stage.Stage, report Report, named ...string) *Browser {
	everybody := append(app.Names(s.Client.People()), players.Easy.Name(), players.Medium.Name(), players.Hard.Name())
	rest := slices.DeleteFunc(everybody, func(name string) bool { return slices.Contains(named, name) })
	return &Browser{stage: s, chosen: query{report: report, limit: firstPage}, playerNames: slices.Concat(named, rest), stop: func() {}}
}

// Printer returns a printer for text that is shown on a stage.
func Printer(s *stage.Stage) render.Printer {
	return render.Printer{
		Source: s.Reports, Colour: true, ASCII: s.ASCII, InMenu: true, Zone: s.Zone(), Now: s.Client.Now(),
	}
}

// Tick reads the report again if the choices or the window have changed.
func (b *Browser) Tick() time.Duration {
	if b.page.more && b.shown == b.requested && b.cursor.At >= b.rows()-1 {
		b.chosen.limit = 2 * b.shown.limit
	}
	q := b.completedQuery()
	if q == b.requested {
		return stage.NoTick
	}
	b.stop()
	ctx, stop := context.WithCancel(b.stage.Context)
	b.requested, b.stop = q, stop
	printer := Printer(b.stage)
	b.stage.Go(func() func() {
		page, err := q.read(ctx, printer)
		return func() {
			if ctx.Err() == nil {
				b.page, b.failure, b.shown = page, err, q
			}
		}
	})
	return stage.NoTick
}

// Close gives up a report that is being read.
func (b *Browser) Close() { b.stop() }

// rows returns the number of cursor positions.
func (b *Browser) rows() int {
	if len(b.page.entries) > 0 {
		return len(b.page.entries)
	}
	return max(len(b.page.lines)-b.height+1, 1)
}

// Key scrolls, changes the report or a filter, or opens a game of the history.
func (b *Browser) Key(key stage.Key) {
	before := b.chosen
	switch {
	case key.Leaves():
		b.stage.Pop()
	case key.DX() > 0:
		b.chosen.report = (b.chosen.report + 1) % reportCount
	case key.DX() < 0:
		b.chosen.report = (b.chosen.report + reportCount - 1) % reportCount
	case key.Is("tab"):
		b.chosen.report = firstOfTab(before.report.tab() + 1)
	case key.Is("shift+tab"):
		b.chosen.report = firstOfTab(before.report.tab() - 1)
	case key.Digit() > 0 && key.Digit() <= len(tabs()):
		b.chosen.report = firstOfTab(key.Digit() - 1)
	case key.Is("enter", "r") && len(b.page.entries) > 0 && b.shown.report == b.chosen.report:
		Open(b.stage, b.page.entries[b.cursor.At], key.Is("r"))
	case key.Is("space"):
		b.cursor.Move(stage.Key{Name: "pgdown"}, b.rows())
	case key.Scrolls():
		b.cursor.Move(key, b.rows())
	default:
		b.changeFilter(key)
	}
	if b.chosen != before {
		b.rewind()
	}
}

func (b *Browser) rewind() { b.cursor.At, b.chosen.limit, b.page.more = 0, firstPage, false }

// Open shows the replay or the review of an entry of the history. Of several attempts, it asks which.
func Open(s *stage.Stage, entry reports.Entry, review bool) {
	runs := [][2]int64{{entry.ID, entry.ID}}
	if entry.Sitting != nil {
		runs = entry.Sitting.IDs
	}
	var recordings []kinds.Recording
	for _, run := range runs {
		for id := run[0]; id <= run[1]; id++ {
			recording, err := s.Client.Recording(id)
			if err != nil {
				s.ShowError(err)
				return
			}
			recordings = append(recordings, recording)
		}
	}
	if entry.Campaign != nil && len(recordings) > 1 {
		s.Push(replay.Attempts(s, recordings, func(attempt kinds.Recording, review bool) { show(s, review, attempt) }))
		return
	}
	show(s, review, recordings...)
}

func show(s *stage.Stage, review bool, recordings ...kinds.Recording) {
	if review {
		s.PushOrShowError(launch.Review(s, recordings[0]))
	} else {
		s.Push(launch.Replay(s, recordings...))
	}
}

// Draw shows the tabs, the filters and the report.
func (b *Browser) Draw(f *stage.Frame) {
	f.Title, f.Keys = "Reports", stage.Hints("←→ report", "Tab next tab", "↑↓ scroll", "PgDown page", "q back")
	c := f.Middle(min(f.W-2, widest), f.H)
	b.drawTabs(c, f.Theme)
	x := 1
	for _, filter := range b.filters() {
		x = f.Toggle(c.Row(2), x, b, filter) + 2
	}
	c.Rule(x-1, 2, f.Line)
	if b.shown != b.requested {
		f.Subtitle = "Reading…"
	}

	c = c.Below(3)
	switch {
	case b.shown.report != b.chosen.report:
	case b.failure != nil:
		c.Wrap(1, b.stage.Reason(b.failure), f.Bad)
	case len(b.page.entries) > 0:
		f.Keys = stage.Hints("←→ report", "Tab next tab", "↑↓ choose", "Enter replay", "r review", "q back")
		b.drawHistory(c, f.Theme)
		// A narrow table has no room for dates.
		f.Subtitle = cmp.Or(f.Subtitle, b.page.entries[b.cursor.At].At.In(b.stage.Zone()).Format("Played Monday 2 January 2006, 15:04"))
	default:
		b.drawLines(c, f.Theme)
	}
}

func (b *Browser) drawHistory(c canvas.Canvas, theme stage.Theme) {
	drawLine(c, theme, 2, b.page.lines[0])
	was := b.cursor.At
	b.cursor.DrawRows(c.Below(1), theme, len(b.page.entries), func(row canvas.Canvas, i int) {
		if line := b.page.lines[i+1]; i == b.cursor.At {
			row.Fill(theme.Chosen)
			row.Text(0, 0, "▸ "+ansi.Strip(line), theme.Chosen)
		} else {
			drawLine(row, theme, 2, line)
		}
	}, func() {
		if b.cursor.At == was {
			b.Key(stage.Key{Name: "enter"})
		}
	})
}

func (b *Browser) drawLines(c canvas.Canvas, theme stage.Theme) {
	b.height, b.cursor.Page = c.H, c.H-1
	b.cursor.At = min(b.cursor.At, b.rows()-1)
	lines := b.page.lines[min(b.cursor.At, len(b.page.lines)):]
	for y, line := range lines[:min(len(lines), c.H)] {
		drawLine(c.Row(y), theme, 1, line)
	}
	theme.ScrollMarks(c, b.cursor.At > 0, len(lines) > c.H)
}
