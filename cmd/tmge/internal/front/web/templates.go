package web

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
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
		"static":  s.staticURL,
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
	// Member is "" for a visitor.
	Member string
	Page   any
}

// render answers with the page of templates/NAME.html.
func (r *request) render(name string, page any) error {
	return r.renderStatus(http.StatusOK, name, page)
}

func (r *request) renderStatus(status int, name string, page any) error {
	var html bytes.Buffer
	if err := r.server.templates[name].Execute(&html, layout{r.key.Player.Name, page}); err != nil {
		return err
	}
	r.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.w.WriteHeader(status)
	r.w.Write(html.Bytes())
	return nil
}
