package page

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

// Each section has a template named after its ID.
//
//go:embed templates
var files embed.FS

// Style returns the style sheet of the sections. A page around them gives the colours, the font and the look of a card.
func Style() []byte {
	names, _ := fs.Glob(files, "templates/*.css")
	var style []byte
	for _, name := range names {
		sheet, _ := files.ReadFile(name) // an embedded file that was listed can be read
		style = append(style, sheet...)
	}
	return style
}

// templatePool pools the parsed templates, since parsing takes longer than rendering a member's page.
var templatePool = sync.Pool{New: func() any {
	return template.Must(template.New("").Funcs(new(builder).funcs()).ParseFS(files, "templates/*.html"))
}}

func (m *builder) funcs() template.FuncMap {
	return template.FuncMap{
		"badge": m.badge, "title": func(game string) string { return m.Title(game) }, "url": m.url, "text": Text,
		"grouped": withCommas, "count": countWithCommas, "rating": render.OptionalRating, "optional": render.Optional,
		"winRate": render.WinRate, "initial": render.Initial, "recordInWords": render.RecordInWords,
		"medal": render.Medal, "towards": render.ProgressText, "day": m.longDay,
		"icon": func(game string) template.HTML { return m.Icons[game] },
	}
}

func (m *builder) fragment(name string, data any) (template.HTML, error) {
	var text bytes.Buffer
	err := m.templates.ExecuteTemplate(&text, name, data)
	return template.HTML(text.String()), err
}

func withCommas(n int) string { return humanize.Comma(int64(n)) }

func countWithCommas(n int, noun string) string {
	_, noun, _ = strings.Cut(phrase.Count(n, noun), " ")
	return withCommas(n) + " " + noun
}

func convert[From, To any](list []From, one func(From) To) (converted []To) {
	for _, item := range list {
		converted = append(converted, one(item))
	}
	return converted
}
