// Package page makes HTML of the reports: the one page that has them all, and for a server the
// parts about one member, event, game or pair of rivals. Both are put together from the same sections.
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

// frameStyle is that of the one page around its sections.
//
//go:embed frame.css
var frameStyle string

// Section is a piece of a page under a heading of the second level.
type Section struct {
	ID, Title string
	Body      template.HTML
}

// maker gathers sections from the reports.
type maker struct {
	Site
	club
	filter reports.Filter
	// all lifts the bounds of the lists.
	all       bool
	templates *template.Template
	// anchors has those that the one file has.
	anchors   map[string]bool
	sections  []Section
	headlines []render.Fact
	// recent has the latest finished games, and earlier is the time of the one before them, or zero.
	recent  []reports.Entry
	earlier time.Time
	// achievements has those that each player has earned.
	achievements map[string][]reports.Achievement
}

// make runs steps that add sections.
func (m *maker) make(ctx context.Context, steps ...func(context.Context) error) error {
	m.templates = parsed.Get().(*template.Template).Funcs(m.funcs())
	defer parsed.Put(m.templates)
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

// Write writes the one page, about the filter's games and dates, to the printer's Out. Each section
// must bound its size. The players come last, and take the room that is left.
func (s Site) Write(ctx context.Context, filter reports.Filter) error {
	filter.Players = nil
	m := &maker{Site: s, filter: filter}
	m.Printer = render.Printer{Source: s.Source, Out: s.Out, Zone: s.Zone, Now: s.Now} // not the terminal's width or colours
	return m.make(ctx, m.findRecent, m.findClub, m.findRivals, m.addEvents, m.addDaily, m.addSeason, m.addBoards, m.addCharts,
		m.addCalendar, m.addGrid, m.addRecords, m.addAchievements, m.addRecent, m.addPeople, m.writePage)
}

func (m *maker) writePage(ctx context.Context) error {
	page := struct {
		// Nothing says why there are no games, if there are none.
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
func (m *maker) section(id, title string, data any) error {
	body, err := m.fragment(id+".html", data)
	m.sections = append(m.sections, Section{id, title, body})
	return err
}

// bound returns the most rows that a list may have.
func (m *maker) bound(usually int) int {
	if m.all {
		return math.MaxInt32
	}
	return usually
}

func (m *maker) moment(t time.Time) string { return t.In(m.Zone).Format("Mon 2 Jan 2006, 15:04") }

func (m *maker) longDay(t time.Time) string { return t.In(m.Zone).Format("2 Jan 2006") }

func (m *maker) scope() string {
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
func (m *maker) covers(t time.Time) bool {
	return !t.Before(m.filter.Since) && (m.filter.Until.IsZero() || t.Before(m.filter.Until))
}
