// Package page renders the reports as HTML: one page with all of them, which is also the file of `tmge report html`, and a
// server's pages about one member, event, game or pair of rivals. Both are made of the same sections.
package page

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"math"
	"time"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

// frameStyle is the CSS of the whole report's page, around its sections.
//
//go:embed frame.css
var frameStyle string

// Section is a part of a page under an h2 heading.
type Section struct {
	ID, Title string
	Body      template.HTML
}

// builder builds a page's sections from the reports.
type builder struct {
	Site
	playerIndex
	filter reports.Filter
	// all removes the limits on the lengths of lists.
	all       bool
	templates *template.Template
	// anchors is the set of anchors that exist in the one-file report.
	anchors   map[string]bool
	sections  []Section
	headlines []render.Fact
	// recent has the latest finished games, and earlier is the time of the one before them, or zero.
	recent  []reports.Entry
	earlier time.Time
	// achievements has those that each player has earned.
	achievements map[string][]reports.Achievement
}

// build runs steps that add sections.
func (m *builder) build(ctx context.Context, steps ...func(context.Context) error) error {
	m.templates = templatePool.Get().(*template.Template).Funcs(m.funcs())
	defer templatePool.Put(m.templates)
	m.anchors, m.byName = map[string]bool{}, map[string]players.Player{}
	err := m.Ledger.View(ctx, func(r *repo.Reader) (err error) {
		m.everyone, err = r.Players()
		return err
	})
	for _, player := range m.everyone {
		m.byName[player.Name] = player
	}
	for i := 0; i < len(steps) && err == nil; i++ {
		err = steps[i](ctx)
	}
	return err
}

// Write writes the whole report as one page, for the filter's games and dates, to the printer's Out. Each section must limit
// its own size. The players' sections come last, and use the bytes that are left.
func (s Site) Write(ctx context.Context, filter reports.Filter) error {
	filter.Players = nil
	m := &builder{Site: s, filter: filter}
	m.Printer = render.Printer{Source: s.Source, Out: s.Out, Zone: s.Zone, Now: s.Now} // not the terminal's width or colours
	return m.build(ctx, m.findRecent, m.loadPlayers, m.findRivals, m.addEvents, m.addDaily, m.addSeason, m.addBoards, m.addCharts,
		m.addCalendar, m.addGrid, m.addRecords, m.addAchievements, m.addRecent, m.addPeople, m.writePage)
}

func (m *builder) writePage(ctx context.Context) error {
	page := struct {
		// Nothing is the message to show if there are no games.
		Name, Notice, Scope, Made, Nothing string
		Served                             bool
		Style                              template.CSS
		Headlines                          []render.Fact
		Sections                           []Section
	}{
		Name: "The tmge ledger", Scope: m.scope(), Made: m.Now.In(m.Zone).Format("2 January 2006, 15:04"), Served: m.Served,
		Style: template.CSS(frameStyle + string(Style())), Headlines: m.headlines, Sections: m.sections,
	}
	err := m.Ledger.View(ctx, func(r *repo.Reader) error {
		info, err := members.ReadClubInfo(r)
		page.Name, page.Notice = cmp.Or(info.Name, page.Name), info.Notice
		return err
	})
	if err != nil {
		return err
	}
	if len(m.recent) == 0 {
		latest, _, err := m.Latest(ctx, reports.Filter{}, 1)
		if err != nil {
			return err
		}
		page.Nothing = "No games here yet. Start with tmge, and they will show here."
		if len(latest) > 0 {
			page.Nothing = "No finished games match."
		}
	}
	out := bufio.NewWriter(m.Out)
	return cmp.Or(m.templates.ExecuteTemplate(out, "page.html", page), out.Flush())
}

// section adds a section, whose data the template templates/ID.html shows.
func (m *builder) section(id, title string, data any) error {
	body, err := m.fragment(id+".html", data)
	m.sections = append(m.sections, Section{id, title, body})
	return err
}

// rowLimit returns a list's row limit: usually, unless all rows were asked for.
func (m *builder) rowLimit(usually int) int {
	if m.all {
		return math.MaxInt32
	}
	return usually
}

func (m *builder) dateTime(t time.Time) string { return t.In(m.Zone).Format("Mon 2 Jan 2006, 15:04") }

func (m *builder) longDay(t time.Time) string { return t.In(m.Zone).Format("2 Jan 2006") }

func (m *builder) scope() string {
	text := "All games"
	if m.filter.Game != "" {
		text = m.Title(m.filter.Game)
	}
	if !m.filter.Since.IsZero() {
		text += " from " + m.longDay(m.filter.Since)
	}
	if !m.filter.Until.IsZero() {
		text += " up to " + m.longDay(m.filter.Until.Add(-time.Millisecond))
	}
	return text
}

// covers reports whether the page's dates include an instant.
func (m *builder) covers(t time.Time) bool {
	return !t.Before(m.filter.Since) && (m.filter.Until.IsZero() || t.Before(m.filter.Until))
}
