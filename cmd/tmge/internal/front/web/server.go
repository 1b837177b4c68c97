// Package web serves the club over HTTP: the read-only page, the members' pages and games, and the API that those games use.
// routes.go lists all that it serves.
package web

import (
	"context"
	"errors"
	"html/template"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"golang.org/x/net/netutil"
	"golang.org/x/time/rate"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

// Config is what a server works with.
type Config struct {
	Process *app.Process
	// URL is the base of links. It has a path if a proxy serves the club there, and https makes cookies Secure.
	URL string
	// Open lets a visitor join by picking a name. MembersOnly keeps the read-only page from visitors.
	Open, MembersOnly bool
	Reports           render.Source
	// Command runs a command line as a member would over SSH. Its error is fit to show to them, unless it is a panic.
	Command func(ctx context.Context, key repo.ClubKey, args []string, out io.Writer) error
	Log     *slog.Logger
	// pageSource stands in for the ledger in tests of the cache.
	pageSource pageSource
}

// The limits are well above what a club of 1,000 needs. docs/browser.md states them.
const (
	maxConnections = 8000
	maxDevices     = 2000
	maxStreams     = 16 // of one device
	maxBody        = 4 << 10
	maxHeader      = 16 << 10
	// A device may make requestBurst requests at once, and requestRate a second from then on.
	// All attempts to join share such an allowance, and all the pages that visitors read another.
	requestBurst, requestRate = 500, 50
	// writeTimeout is how long a client may leave an answer, or one event of a stream, unread.
	writeTimeout = time.Minute
)

type server struct {
	Config
	ctx         context.Context
	address     *url.URL
	mux         *http.ServeMux
	origins     *http.CrossOriginProtection
	joinLimiter *rate.Limiter
	readLimiter *rate.Limiter
	devices     devices
	static      staticFiles
	templates   map[string]*template.Template
	page        *pageCache
}

// Serve serves until ctx ends, and returns once every device has left its game.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s, err := newServer(ctx, config)
	if err != nil {
		return err
	}
	// Most answers to a move are smaller than minSize, and not worth the time.
	const minSize = 2000
	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.AcceptWildcards(true), gzhttp.MinSize(minSize))
	if err != nil {
		return err
	}
	web := &http.Server{
		Handler: compress(s), ErrorLog: slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn), MaxHeaderBytes: maxHeader,
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 10 * time.Second, WriteTimeout: writeTimeout, IdleTimeout: time.Minute,
	}
	context.AfterFunc(ctx, func() { web.Close() })
	err = web.Serve(netutil.LimitListener(listener, maxConnections))
	stop()
	s.devices.wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func newServer(ctx context.Context, config Config) (*server, error) {
	address, err := url.Parse(config.URL)
	if err != nil {
		return nil, err
	}
	s := &server{
		Config: config, ctx: ctx, address: address, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(),
		joinLimiter: rate.NewLimiter(requestRate, requestBurst), readLimiter: rate.NewLimiter(requestRate, requestBurst),
		devices: devices{open: map[string]*device{}}, static: readStatic(),
		page: &pageCache{pageSource: config.pageSource, ctx: ctx, log: config.Log, lock: make(chan struct{}, 1)},
	}
	if s.page.build == nil {
		s.page.pageSource = pageSource{s.edition, s.writePage}
	}
	s.templates = s.parseTemplates()
	for _, route := range routes() {
		s.mux.HandleFunc(route.pattern, func(w http.ResponseWriter, r *http.Request) { s.serve(route, w, r) })
	}
	// A proxy may pass on a Host of its own.
	return s, s.origins.AddTrustedOrigin(address.Scheme + "://" + address.Host)
}

// url returns the address of a path such as "play/", with a proxy's path before it.
func (s *server) url(path string) string { return s.address.EscapedPath() + "/" + path }

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	// Under no-referrer a browser hides a form's origin too, which on plain http is all that tells our own posts from others'.
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "+
		"connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	// A proxy may or may not take its path off.
	if _, pattern := s.mux.Handler(r); pattern == "" && s.address.Path != "" && hasPathPrefix(r.URL.Path, s.address.Path) {
		http.StripPrefix(s.address.Path, http.HandlerFunc(s.dispatch)).ServeHTTP(w, r)
		return
	}
	s.dispatch(w, r)
}

// dispatch calls the mux, but answers a 404 or 405 in the same form as other errors.
func (s *server) dispatch(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "" {
		r.URL.Path = "/"
	}
	refuser, pattern := s.mux.Handler(r)
	if pattern != "" {
		s.mux.ServeHTTP(w, r)
		return
	}
	refusal := &statusRecorder{header: http.Header{}}
	refuser.ServeHTTP(refusal, r)
	err := refuse(http.StatusNotFound, "there is nothing at this address")
	if refusal.status == http.StatusMethodNotAllowed {
		w.Header()["Allow"] = refusal.header["Allow"]
		err = refuse(refusal.status, "this address takes only %s", refusal.header.Get("Allow"))
	}
	(&request{Request: r, w: w, server: s}).finish(err)
}

type statusRecorder struct {
	header http.Header
	status int
}

func (r *statusRecorder) Header() http.Header          { return r.header }
func (r *statusRecorder) WriteHeader(status int)       { r.status = status }
func (*statusRecorder) Write(body []byte) (int, error) { return len(body), nil }

func hasPathPrefix(path, prefix string) bool {
	rest, found := strings.CutPrefix(path, prefix)
	return found && (rest == "" || rest[0] == '/')
}
