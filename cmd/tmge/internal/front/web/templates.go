package web

import (
	"bytes"
	"crypto/rand"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/page"
)

//go:embed templates
var templateFolder embed.FS

// parseTemplates returns each file of templates/ by its name, inside layout.html. A page defines "title" and "main".
func (s *server) parseTemplates() map[string]*template.Template {
	layout := template.Must(template.New("layout.html").Funcs(template.FuncMap{
		// url "play/game/" KEY is the address of a path, with each further part escaped.
		"url": func(path string, parts ...any) string {
			for _, part := range parts {
				path += url.PathEscape(fmt.Sprint(part))
			}
			return s.url(path)
		},
		"static": s.staticURL,
		// token is for a form that joins. If that is sent twice, as by a double tap, both answers give the same device.
		"token":   rand.Text,
		"text":    page.Text,
		"badge":   page.BadgeOf,
		"day":     func(t time.Time) string { return t.In(s.Process.Now().Location()).Format("2 Jan 2006") },
		"icon":    func(game string) template.HTML { return icons()[game] },
		"list":    func(items ...string) []string { return items },
		"modules": func() []string { return s.static.modules },
	}).ParseFS(templateFolder, "templates/layout.html"))
	pages := map[string]*template.Template{}
	files, _ := fs.Glob(templateFolder, "templates/*.html")
	for _, file := range files {
		pages[strings.TrimSuffix(path.Base(file), ".html")] = template.Must(template.Must(layout.Clone()).ParseFS(templateFolder, file))
	}
	return pages
}

// layout is what layout.html is given. A page's own templates get Page.
type layout struct {
	// Name is the club's, and Done says what the form before this page did.
	Name, Done string
	// Member has no ID for a visitor. MayRead says that the results are open to whoever it is.
	Member  page.Badge
	MayRead bool
	Page    any
}

// render answers with the page of templates/NAME.html.
func (r *request) render(name string, data any) error {
	return r.renderStatus(http.StatusOK, name, data)
}

func (r *request) renderStatus(status int, name string, data any) error {
	around := layout{Name: "tmge", Member: page.BadgeOf(r.key.Player), MayRead: r.key.Player.ID != 0 || !r.server.MembersOnly, Page: data}
	if info, _ := r.server.Process.ClubInfo(r.Context()); info.Name != "" {
		around.Name = info.Name
	}
	if r.device != nil && r.URL.Query().Has("done") {
		around.Done, _ = r.device.lastResult.Load().(string)
	}
	var html bytes.Buffer
	if err := r.server.templates[name].Execute(&html, around); err != nil {
		return err
	}
	return r.answer(status, "text/html; charset=utf-8", html.Bytes())
}
