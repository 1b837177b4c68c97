package event

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/reports"
)

const (
	// countUpTime is how long new points take to count up, and gainTime how long they are pointed out.
	countUpTime = 700 * time.Millisecond
	gainTime    = 2500 * time.Millisecond
	countUpRate = time.Second / 20
	// livePollInterval is how often the moves of attempts in play are read.
	livePollInterval = time.Second
)

// sprint shows the table as a race of bars. Scores count up, and a bar that outgrows another passes it.
type sprint struct {
	stage *stage.Stage
	event reports.Event
	runs  map[int]eventview.Run
	// gains has each player's latest rise, by name, since a sprint's seeds may change.
	gains map[string]gain
	// commentary has the latest things that happened in the table, the last first.
	commentary []string
	list       stage.List
	// chosen is the name under the cursor, or "" to stay at the top.
	chosen string
}

type gain struct {
	points int
	at     time.Time
}

func (p *sprint) show(e reports.Event) {
	e.Fixtures = slices.Clone(e.Fixtures)
	p.runs, _ = p.stage.Reports.Live(p.stage.Context, &e) // on failure, the table counts only the finished levels
	if p.gains == nil {
		p.gains, p.event = map[string]gain{}, e
	}
	before := map[string]int{}
	for _, s := range p.event.Standings {
		before[p.event.Entrant(s.Seed).Name] = s.Score
	}
	for _, s := range e.Standings {
		if name := e.Entrant(s.Seed).Name; s.Score > before[name] {
			p.gains[name] = gain{s.Score - before[name], p.stage.Now}
		}
	}
	p.commentary = append(eventview.Commentary(p.event, e), p.commentary...)
	p.event, p.commentary = e, p.commentary[:min(len(p.commentary), 3)]
}

// tick returns how soon the table may look different.
func (p *sprint) tick() time.Duration {
	next := stage.NoTick
	if len(p.runs) > 0 {
		next = livePollInterval
	}
	for _, gained := range p.gains {
		if p.stage.Progress(gained.at, countUpTime) < 1 {
			return countUpRate
		} else if p.stage.Now.Sub(gained.at) < gainTime {
			next = livePollInterval
		}
	}
	return next
}

// rows returns the table as it is shown just now, with scores that are still counting up.
func (p *sprint) rows() []events.Standing {
	shown := slices.Clone(p.event.Fixtures)
	for i, f := range shown {
		gained := p.gains[p.event.Entrant(f.Seeds[0]).Name]
		if gained.points > 0 {
			shown[i].Score[0] -= int(float64(gained.points) * (1 - p.stage.Progress(gained.at, countUpTime)))
		}
	}
	rows := p.event.Rank(shown)
	p.list.At = max(slices.IndexFunc(rows, func(s events.Standing) bool { return p.event.Entrant(s.Seed).Name == p.chosen }), 0)
	return rows
}

func (p *sprint) fixture() (events.Fixture, bool) {
	rows := p.rows()
	if len(rows) == 0 {
		return events.Fixture{}, false
	}
	return p.event.Fixtures[rows[p.list.At].Seed-1], true
}

func (p *sprint) goTo(_ events.Fixture, seed int) { p.chosen = p.event.Entrant(seed).Name }

func (p *sprint) key(key stage.Key) {
	if rows := p.rows(); len(rows) > 0 && key.Scrolls() {
		p.list.Move(key, len(rows))
		p.chosen = p.event.Entrant(rows[p.list.At].Seed).Name
	}
}

func (p *sprint) draw(c canvas.Canvas, t stage.Theme, activate func()) {
	e, rows := p.event, p.rows()
	c = c.Middle(110, max(len(rows), 3)+7)
	if left := e.EndsAt.Sub(p.stage.Client.Now()); !e.Over && left > 0 {
		style := t.Gold.Strong()
		if left < time.Minute {
			style = t.Bad.Strong()
		}
		c.Centre(0, dates.Left(left)+" left", style)
	}
	if len(rows) == 0 {
		c.CentreWrap(3, eventview.ScoringRule(e), t.Plain)
		return
	}
	nameWidth, best := 6, 1
	for _, s := range rows {
		nameWidth, best = min(max(nameWidth, canvas.Width(eventview.Name(e.Event, s.Seed))), 18), max(best, s.Score)
	}
	before := p.list.At
	p.list.DrawRows(c.Sub(0, 2, c.W, c.H-6), t, len(rows), func(row canvas.Canvas, i int) { p.drawRow(row, t, rows[i], i == before, nameWidth, best) }, func() {
		if p.chosen = e.Entrant(rows[p.list.At].Seed).Name; p.list.At == before {
			activate()
		}
	})
	for i, line := range p.commentary {
		c.Centre(c.H-3+i, line, []canvas.Style{t.Accent.Strong(), t.Muted, t.Muted}[i])
	}
}

func (p *sprint) drawRow(row canvas.Canvas, t stage.Theme, s events.Standing, under bool, nameWidth, best int) {
	const figures, notes = 13, 17
	e := p.event
	run, playing := p.runs[s.Seed]
	style, bar, note := t.Plain, t.Cool, eventview.Note(e, s)
	switch {
	case s.Played == 0 || e.Withdrawn(s.Seed):
		style, bar = t.Muted, t.Muted
	case s.Rank == 1 && s.Score > 0:
		style, bar = t.Gold.Strong(), t.Gold
	case playing:
		bar = t.Good
	}
	label := row.Sub(0, 0, 7+nameWidth, 1)
	label.Text(1, 0, fmt.Sprintf("%3d  %s", s.Rank, eventview.Shorten(eventview.Name(e.Event, s.Seed), nameWidth, row.ASCII)), cursorRow(label, t, style, under, true))

	room := row.W - label.W - 1 - figures - notes
	x := row.Text(label.W+1, 0, strings.Repeat("▆", (s.Score*room+best-1)/best), bar)
	if s.Played > 0 {
		x = row.Text(x+1, 0, fmt.Sprint(s.Score), style.Strong())
	}
	if gained := p.gains[e.Entrant(s.Seed).Name]; gained.points > 0 && p.stage.Now.Sub(gained.at) < gainTime {
		row.Text(x+1, 0, fmt.Sprint("+", gained.points), t.Good.Strong())
	}
	noteStyle := t.Muted
	if playing {
		note, noteStyle = "● "+cmp.Or(run.Place(), note), t.Good
	}
	row.Right(0, note, noteStyle)
}
