// Package page writes the reports as one HTML page.
package page

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"embed"
	"html/template"
	"io/fs"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
	"tmge/reports"
)

// Each section has a template named after its ID. All style sheets are joined, in the order of their names.
//
//go:embed templates
var pageFiles embed.FS

// pageSections lists what makes each section, from the top of the page. Each must bound its
// size. The players come last, and take the room that is left.
func (m *maker) pageSections() []func(context.Context) error {
	return []func(context.Context) error{
		m.addEvents,
		m.addDaily,
		m.addSeason,
		m.addBoards,
		m.addCharts,
		m.addCalendar,
		m.addGrid,
		m.addRecords,
		m.addAchievements,
		m.addRecent,
		m.addPeople,
	}
}

// page is all that the HTML report shows.
type page struct {
	// Scope words the filter, and Made the time of writing.
	Scope, Made string
	Style       template.CSS
	// Nothing says why there are no games, if there are none.
	Nothing   string
	Headlines []render.Fact
	Sections  []pageSection
}

type pageSection struct {
	ID, Title string
	Body      template.HTML
}

// maker gathers a page from the reports.
type maker struct {
	render.Printer
	page
	club
	ledger    *repo.Ledger
	filter    reports.Filter
	templates *template.Template
	// recent has the latest finished games.
	recent []reports.Entry
	// achievements has the titles of those that each player has earned.
	achievements map[string][]string
}

// Write writes one self-contained page about the filter's games and dates to the printer's Out,
// in its Zone and as of its Now. Anyone may be given the page, so it shows no board, swap or
// seed, and lists no unfinished game.
func Write(ctx context.Context, ledger *repo.Ledger, p render.Printer, filter reports.Filter) error {
	filter.Players = nil
	m := &maker{Printer: render.Printer{Source: p.Source, Zone: p.Zone, Now: p.Now}, ledger: ledger, filter: filter}
	m.Scope, m.Made = m.scope(), m.Now.In(m.Zone).Format("2 January 2006, 15:04")
	if err := m.loadFiles(); err != nil {
		return err
	}
	steps := append([]func(context.Context) error{m.findRecent, m.findClub}, m.pageSections()...)
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	out := bufio.NewWriter(p.Out)
	return cmp.Or(m.templates.ExecuteTemplate(out, "page.html", m.page), out.Flush())
}

func (m *maker) loadFiles() error {
	sheets, err := fs.Glob(pageFiles, "templates/*.css")
	if err != nil {
		return err
	}
	for _, name := range sheets {
		style, err := pageFiles.ReadFile(name)
		if err != nil {
			return err
		}
		m.Style += template.CSS(style)
	}
	m.templates, err = template.New("").Funcs(template.FuncMap{
		"badge": m.badge, "title": m.Title, "grouped": grouped, "count": counted, "rating": render.OptionalRating,
		"optional": render.Optional, "winRate": render.WinRate, "initial": render.Initial, "recordInWords": render.RecordInWords,
	}).ParseFS(pageFiles, "templates/*.html")
	return err
}

// section adds a section and its place in the menu. The template templates/ID.html shows the data.
func (m *maker) section(id, title string, data any) error {
	body, err := m.fragment(id+".html", data)
	m.Sections = append(m.Sections, pageSection{id, title, body})
	return err
}

func (m *maker) fragment(name string, data any) (template.HTML, error) {
	var text bytes.Buffer
	err := m.templates.ExecuteTemplate(&text, name, data)
	return template.HTML(text.String()), err
}

func grouped(n int) string { return humanize.Comma(int64(n)) }

func counted(n int, noun string) string {
	_, noun, _ = strings.Cut(phrase.Count(n, noun), " ")
	return grouped(n) + " " + noun
}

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

// covers says that the page's dates include an instant.
func (m *maker) covers(t time.Time) bool {
	return !t.Before(m.filter.Since) && (m.filter.Until.IsZero() || t.Before(m.filter.Until))
}

// sanitized makes stored text fit to show, even if it was edited in another program.
func sanitized(text string) string { return phrase.Sanitize(strings.ReplaceAll(text, "\t", " ")) }

func convert[From, To any](list []From, one func(From) To) (converted []To) {
	for _, item := range list {
		converted = append(converted, one(item))
	}
	return converted
}
