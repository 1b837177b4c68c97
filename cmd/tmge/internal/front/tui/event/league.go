package event

import (
	"fmt"
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/reports"
)

// league shows the table, and beside it the fixtures of the player under the cursor.
type league struct {
	stage              *stage.Stage
	event              reports.Event
	table, fixtureList stage.List
	// seed is the player under the table's cursor, and fixtures are theirs, the open ones first.
	seed     int
	fixtures []events.Fixture
	// inFixtures is true if the list of fixtures has the focus.
	inFixtures bool
}

// show keeps the cursor on its player, wherever new results have moved them.
func (l *league) show(e reports.Event) {
	l.event = e
	l.choose(max(l.rowOf(l.seed), 0))
}

func (l *league) rowOf(seed int) int {
	return slices.IndexFunc(l.event.Standings, func(s events.Standing) bool { return s.Seed == seed })
}

func (l *league) choose(row int) {
	l.table.At = row
	if seed := l.event.Standings[row].Seed; seed != l.seed {
		l.seed, l.fixtureList.At = seed, 0
	}
	l.fixtures = slices.DeleteFunc(slices.Concat(eventview.Playable(l.event), eventview.Results(l.event)), func(f events.Fixture) bool { return !f.Has(l.seed) })
	l.fixtureList.At = max(min(l.fixtureList.At, len(l.fixtures)-1), 0)
}

func (l *league) fixture() (events.Fixture, bool) {
	if len(l.fixtures) == 0 {
		return events.Fixture{}, false
	}
	return l.fixtures[l.fixtureList.At], true
}

func (l *league) goTo(f events.Fixture, seed int) {
	l.choose(l.rowOf(seed))
	l.fixtureList.At = max(slices.IndexFunc(l.fixtures, func(other events.Fixture) bool { return other.Pair() == f.Pair() }), 0)
}

func (l *league) key(key stage.Key) {
	switch {
	case key.DX() != 0:
		l.inFixtures = key.DX() > 0
	case key.Is("tab"):
		l.inFixtures = !l.inFixtures
	case l.inFixtures:
		l.fixtureList.Move(key, len(l.fixtures))
	case key.Scrolls():
		l.table.Move(key, len(l.event.Standings))
		l.choose(l.table.At)
	}
}

const (
	leagueFigures = "%4s%4s%4s%5s%4s%10s"
	figuresWidth  = 31
)

func (l *league) draw(c canvas.Canvas, t stage.Theme, activate func()) {
	rule := canvas.Lines(eventview.ScoringRule(l.event), min(c.W, 110)-2)
	c = c.Middle(110, len(l.event.Standings)+len(rule)+3)
	for i, line := range rule {
		c.Text(1, c.H-len(rule)+i, line, t.Muted)
	}
	c = c.Sub(0, 0, c.W, c.H-len(rule)-1)
	table := c.Sub(0, 0, c.W*64/100, c.H)
	table.Text(6, 0, "Player", t.Strong)
	table.Sub(0, 0, table.W-1, 1).Right(0, fmt.Sprintf(leagueFigures, "Pld", "Won", "Tie", "Lost", "Pts", eventview.TieBreak), t.Strong)
	l.table.DrawRows(table.Below(1), t, len(l.event.Standings), func(row canvas.Canvas, i int) { l.drawStanding(row, t, i) }, func() {
		l.inFixtures = false
		l.choose(l.table.At)
	})

	side := c.Sub(table.W+1, 0, c.W-table.W-1, c.H)
	side.Text(2, 0, eventview.Shorten(eventview.Name(l.event.Event, l.seed), side.W-12, c.ASCII)+" against", t.Strong)
	before := l.fixtureList.At
	l.fixtureList.DrawRows(side.Below(1), t, len(l.fixtures), func(row canvas.Canvas, i int) { l.drawFixture(row, t, i) }, func() {
		if l.inFixtures && l.fixtureList.At == before {
			activate()
		}
		l.inFixtures = true
	})
}

// cursorRow prepares a row of a list, and returns the style for its text.
func cursorRow(row canvas.Canvas, t stage.Theme, style canvas.Style, under, focused bool) canvas.Style {
	if !under {
		return style
	}
	if focused {
		style = t.Chosen
	}
	row.Fill(style)
	row.Text(0, 0, "▸", style)
	return style
}

func (l *league) drawStanding(row canvas.Canvas, t stage.Theme, i int) {
	s, style, mark := l.event.Standings[i], t.Plain, ""
	if slices.Contains(l.event.Champions, s.Seed) {
		style, mark = t.Gold.Strong(), " ★"
	} else if l.event.Entrant(s.Seed).Disqualified {
		style, mark = t.Muted, " (disq.)"
	} else if l.event.Withdrawn(s.Seed) {
		style, mark = t.Muted, " (left)"
	}
	style = cursorRow(row, t, style, i == l.table.At, !l.inFixtures)
	name := eventview.Shorten(eventview.Name(l.event.Event, s.Seed), row.W-figuresWidth-6-canvas.Width(mark), row.ASCII)
	row.Text(1, 0, fmt.Sprintf("%3d  %s%s", s.Rank, name, mark), style)
	figure := strconv.Itoa
	row.Right(0, fmt.Sprintf(leagueFigures, figure(s.Played), figure(s.Wins), figure(s.Ties), figure(s.Losses), figure(s.Points), eventview.TieBreakPoints(s)), style)
}

func (l *league) drawFixture(row canvas.Canvas, t stage.Theme, i int) {
	f := l.fixtures[i]
	how, style := string(f.Status), t.Plain
	switch {
	case f.Status.Playable() && !f.DueAt.IsZero():
		now := l.stage.Client.Now()
		how, style = "by "+dates.Near(f.DueAt, now), urgency(t, f, now)
	case f.Status.Playable():
	case f.Status == events.Lapsed:
		style = t.Muted
	case f.Winner == l.seed:
		how, style = "won", t.Good
	case f.Winner == 0:
		how = "tied"
	default:
		how, style = "lost", t.Muted
	}
	if eventview.Scored(l.event.Event, f) {
		how += " " + eventview.Score(f, l.seed)
	} else if f.Status == events.Awarded && f.Winner != 0 {
		how += " by award"
	}
	style = cursorRow(row, t, style, i == l.fixtureList.At, l.inFixtures)
	row.Text(2, 0, eventview.Shorten(eventview.Name(l.event.Event, f.Opponent(l.seed)), max(row.W-len(how)-3, 3), row.ASCII), style)
	row.Right(0, how, style)
}
