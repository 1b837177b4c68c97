package web

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"

	"tmge/cmd/tmge/internal/words/page"
)

//go:embed static
var staticFolder embed.FS

// staticFiles are the script, the styles and the pictures. Their addresses hold a hash of them all,
// so a browser keeps them for good, and an open page can tell that the server was upgraded.
type staticFiles struct {
	build string
	// modules lists the script's files, which a game's page asks for all at once.
	modules []string
}

func readStatic() (static staticFiles) {
	hash := sha256.New()
	names, _ := fs.Glob(staticFolder, "static/*")
	for _, name := range names {
		content, _ := staticFolder.ReadFile(name) // an embedded file that was listed can be read
		hash.Write(content)
		if path.Ext(name) == ".js" {
			static.modules = append(static.modules, path.Base(name))
		}
	}
	hash.Write(page.Style())
	static.build = fmt.Sprintf("%.6x", hash.Sum(nil))
	return static
}

func (s *server) staticURL(name string) string { return s.url("static/" + s.static.build + "/" + name) }

func (r *request) staticFile() error {
	name := r.PathValue("name")
	content, err := staticFolder.ReadFile("static/" + name)
	if name == "reports.css" {
		content, err = page.Style(), nil
	}
	if err != nil || r.PathValue("build") != r.server.static.build {
		return refuse(http.StatusNotFound, "there is no such file")
	}
	// The system's own table of types is often wrong for script on Windows.
	types := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".png": "image/png"}
	r.w.Header().Set("Content-Type", types[path.Ext(name)])
	r.w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	r.w.Write(content)
	return nil
}

// manifest lets a phone put the club on its home screen.
func (r *request) manifest() error {
	r.w.Header().Set("Content-Type", "application/manifest+json")
	fmt.Fprintf(r.w, `{"name": "tmge", "start_url": %q, "scope": %q, "display": "standalone", "background_color": "#231545", "theme_color": "#231545",
"icons": [{"src": %q, "sizes": "any", "type": "image/svg+xml"}, {"src": %q, "sizes": "192x192", "type": "image/png", "purpose": "any maskable"}]}
`, r.server.url("play/"), r.server.url(""), r.server.staticURL("icon.svg"), r.server.staticURL("icon.png"))
	return nil
}
