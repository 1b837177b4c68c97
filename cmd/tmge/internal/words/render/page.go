package render

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"io/fs"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// Each section has a template named after its ID. All style sheets are joined, in the order of their names.
//
//go:embed page/*.html page/*.css
var pageFiles embed.FS

// pageSections lists what makes each section, from the top of the page. Each must bound its
// size. The players come last, and take the room that is left.
func (m *pageMaker) pageSections() []func(context.Context) error {
	return []func(context.Context) error{
		m.addEvents,
		m.addDaily,
		m.addSeason,
		m.addBoards,
		m.addCharts,
		m.addCalendar,
		m.addGrid,
		m.addRecords,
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
	Headlines []fact
	Sections  []pageSection
}

type pageSection struct {
	ID, Title string
	Body      template.HTML
}

// pageMaker gathers a page from the reports.
type pageMaker struct {
	*sheet
	page
	club
	filter    reports.Filter
	templates *template.Template
	// recent has the latest finished games.
	recent []reports.Entry
}

// HTML writes one self-contained page about the filter's games and dates. Anyone may be given
// it, so it shows no board, swap or seed, and lists no unfinished game.
func (p Printer) HTML(ctx context.Context, filter reports.Filter) error {
	p.Width, p.Colour, filter.Players = 0, false, nil
	return p.print(func(s *sheet) error {
		m := &pageMaker{sheet: s, filter: filter}
		m.Scope, m.Made = m.scope(), s.Now.In(s.Zone).Format("2 January 2006, 15:04")
		if err := m.loadFiles(); err != nil {
			return err
		}
		steps := append([]func(context.Context) error{m.findRecent, m.findClub}, m.pageSections()...)
		for _, step := range steps {
			if err := step(ctx); err != nil {
				return err
			}
		}
		return m.templates.ExecuteTemplate(s, "page.html", m.page)
	})
}

func (m *pageMaker) loadFiles() error {
	sheets, err := fs.Glob(pageFiles, "page/*.css")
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
		"badge": m.badge, "title": m.titles.of, "grouped": grouped, "count": counted, "rating": optionalRating,
		"optional": optional, "winRate": winRate, "initial": initial, "recordInWords": recordInWords,
	}).ParseFS(pageFiles, "page/*.html")
	return err
}

// section adds a section and its place in the menu. The template page/ID.html shows the data.
func (m *pageMaker) section(id, title string, data any) error {
	body, err := m.fragment(id+".html", data)
	m.Sections = append(m.Sections, pageSection{id, title, body})
	return err
}

func (m *pageMaker) fragment(name string, data any) (template.HTML, error) {
	var text bytes.Buffer
	err := m.templates.ExecuteTemplate(&text, name, data)
	return template.HTML(text.String()), err
}

func grouped(n int) string { return humanize.Comma(int64(n)) }

func counted(n int, noun string) string {
	_, noun, _ = strings.Cut(phrase.Count(n, noun), " ")
	return grouped(n) + " " + noun
}

func (s *sheet) longDay(t time.Time) string { return t.In(s.Zone).Format("2 Jan 2006") }

func (m *pageMaker) scope() string {
	text := "All games"
	if m.filter.Game != "" {
		text = m.titles.of(m.filter.Game)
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
func (m *pageMaker) covers(t time.Time) bool {
	return !t.Before(m.filter.Since) && (m.filter.Until.IsZero() || t.Before(m.filter.Until))
}
