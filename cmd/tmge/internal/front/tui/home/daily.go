package home

import (
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/browse"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/cmd/tmge/internal/words/today"
)

// dailyScreen chooses the game of a daily challenge, and shows today's ranking and the season of each.
type dailyScreen struct {
	home  *Home
	games []*kinds.Kind
	list  stage.List
	// tables is by game, and nil until it has been read.
	tables map[string]render.DailyTables
	today  time.Time
}

func (h *Home) daily() {
	d := &dailyScreen{home: h}
	for _, challenge := range h.today.Dailies {
		d.games = append(d.games, challenge.Kind)
	}
	d.list.At = max(slices.IndexFunc(h.today.Dailies, func(c app.TodaysChallenge) bool { return !c.Finished }), 0)
	h.stage.Push(d)
	d.Refresh()
}

// Refresh reads the rankings.
func (d *dailyScreen) Refresh() {
	s, printer := d.home.stage, browse.Printer(d.home.stage)
	d.today = printer.Now.In(printer.Zone)
	s.Go(func() func() {
		tables, err := printer.DailyTables(s.Context)
		return func() {
			d.tables = tables
			s.ShowError(err)
		}
	})
}

// Key chooses a game, or opens the whole season.
func (d *dailyScreen) Key(key stage.Key) {
	switch s := d.home.stage; {
	case key.Leaves():
		s.Pop()
	case key.Confirms():
		s.Pop()
		d.home.setUp(d.games[d.list.At], true)
	case key.Is("b"):
		s.Push(browse.New(s, browse.Season))
	default:
		d.list.Move(key, len(d.games))
	}
}

// Draw shows the games, and below them the two rankings of the chosen one.
func (d *dailyScreen) Draw(f *stage.Frame) {
	f.Title, f.Subtitle = "Daily challenge", d.today.Format("Monday 2 January")
	f.Keys = stage.Hints("↑↓ game", "Enter play", "b whole season", "Esc back")
	c := f.Middle(min(f.W-2, 76), min(f.H, 24))
	c.Text(0, 1, "Daily challenge: which game?", f.Strong)
	var titles []string
	for _, challenge := range d.home.today.Dailies {
		titles = append(titles, fmt.Sprintf("%-12s %s", challenge.Kind.Title, today.Challenge(challenge)))
	}
	d.list.Draw(c.Sub(0, 2, 30, len(titles)), f.Theme, titles, true, func() { d.Key(stage.Key{Name: "enter"}) })
	c.Sub(34, 1, c.W-34, 3).Wrap(0, "Everyone gets the same boards. Your first attempt counts, and finishing it today earns points for the month.", f.Muted)
	if d.tables == nil {
		return
	}
	tables := d.tables[d.games[d.list.At].ID]
	var day, season []rankedRow
	for _, a := range tables.Today {
		figure := fmt.Sprint(a.Score)
		if !a.Finished {
			figure = "unfinished " + figure
		} else if a.Relaxed {
			figure = "relaxed " + figure
		}
		day = append(day, rankedRow{a.Rank, a.Player, figure})
	}
	for _, row := range tables.Season {
		season = append(season, rankedRow{row.Rank, row.Player, fmt.Sprint(row.Points)})
	}
	c = c.Below(max(len(titles), 2) + 3)
	half := (c.W - 4) / 2
	d.drawRanking(c.Sub(0, 0, half, c.H), f.Theme, "Today", day, "Nobody has played yet. Be the first!")
	d.drawRanking(c.Sub(half+4, 0, half, c.H), f.Theme, d.today.Format("Season: January"), season, "No points yet. A day's win gives 10.")
}

type rankedRow struct {
	rank           int
	player, figure string
}

// drawRanking shows the top of a ranking. Whoever is playing keeps a row, however low their place.
func (d *dailyScreen) drawRanking(c canvas.Canvas, theme stage.Theme, title string, rows []rankedRow, none string) {
	theme.Heading(c, 0, title)
	c = c.Below(1)
	if len(rows) == 0 {
		c.Wrap(0, none, theme.Muted)
	}
	playing := app.Names(d.home.options.People)
	isPlaying := func(row rankedRow) bool { return slices.Contains(playing, row.player) }
	if own := slices.IndexFunc(rows, isPlaying); own >= c.H && c.H > 0 {
		rows[c.H-1] = rows[own]
	}
	for y, row := range rows[:min(len(rows), c.H)] {
		style := theme.Plain
		if isPlaying(row) {
			style = theme.Accent.Strong()
		}
		c.Text(0, y, fmt.Sprintf("%3d %s", row.rank, canvas.Fit(phrase.Sanitize(row.player), c.W-len(row.figure)-5)), style)
		c.Right(y, row.figure, style)
	}
}
