package notify_test

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/notify"
	"tmge/repo"
)

const secret = "s3cr3t"

// club is a server that looks at its ledger only when a test says so. It starts on Wednesday 4 March 2026 at noon.
type club struct {
	*testing.T
	*app.Process
	path string

	mu  sync.Mutex
	now time.Time
	log strings.Builder
}

func newClub(t *testing.T) *club {
	t.Parallel()
	c := &club{T: t, path: filepath.Join(t.TempDir(), "tmge.db"), now: time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)}
	c.start()
	t.Cleanup(func() {
		c.stop()
		if strings.Contains(c.log.String(), secret) {
			t.Errorf("the log has a URL:\n%s", &c.log)
		}
	})
	return c
}

func (c *club) start() {
	ledger, err := repo.Open(c.Context(), c.path)
	c.ok(err)
	c.Process = app.Open(app.Config{Ledger: ledger, Clock: c, SpareFolder: filepath.Dir(c.path), Manual: true})
	c.ok(ledger.Update(c.Context(), func(*repo.Writer) error { return nil }))
	c.OpenClub(c.Context(), slog.New(slog.NewTextHandler(&c.log, nil)))
}

func (c *club) stop() {
	c.ok(c.Close(io.Discard))
	c.ok(c.Ledger().Close())
}

func (c *club) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (*club) After(time.Duration) <-chan time.Time { return nil }

// pass moves the clock on, and has the server look.
func (c *club) pass(d time.Duration) {
	c.mu.Lock()
	c.now = c.now.Add(d)
	c.mu.Unlock()
	c.Poll(c.Context())
}

func (c *club) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *club) did(_ string, err error) {
	c.Helper()
	c.ok(err)
}

func (c *club) member(name string) *app.Client {
	key := repo.ClubKey{Fingerprint: name, AddedAt: c.Now()}
	c.ok(c.Ledger().Update(c.Context(), func(w *repo.Writer) (err error) {
		if key.Player, err = w.AddPlayer(name); err != nil {
			return err
		}
		return w.SaveClubKey(key)
	}))
	return c.SignIn(c.Context(), key)
}

func (c *club) linkTo(url string) {
	_, err := c.Registry().SaveEndpoint(c.Context(), app.Endpoint{}, app.Endpoint{URL: url})
	c.ok(err)
}

func (c *club) organiser() *app.EventService { return c.Keyboard(c.Context()).Events }

func (c *club) event(game string, plan app.EventPlan) {
	c.Helper()
	plan.Game, _ = kinds.Find(game)
	_, _, err := c.organiser().New(c.Context(), plan)
	c.ok(err)
}

func against(from, to *app.Client, game string) app.Options {
	options := app.Options{Against: true}
	options.Kind, _ = kinds.Find(game)
	for _, client := range []*app.Client{from, to} {
		person, _ := client.Member()
		options.People = append(options.People, person)
	}
	return options
}

// challenge makes or accepts one, and returns the seat if there is one at once.
func (c *club) challenge(from, to *app.Client, game string) *app.Seat {
	c.Helper()
	wait, err := from.Start(against(from, to, game))
	c.ok(err)
	defer wait.Close()
	seat, err := wait.Seat()
	c.ok(err)
	return seat
}

// received is one request, read as the format json.
type received struct {
	ID, Type, Text, Player, Event, Game, URL, At string
	body                                         string
	header                                       http.Header
}

// receiver is a destination on loopback.
type receiver struct {
	*club
	server *httptest.Server
	id     int64

	mu       sync.Mutex
	answer   http.HandlerFunc
	requests []received
}

// destination adds one for a player or, with "", for the channel.
func (c *club) destination(format notify.Format, player string) *receiver {
	r := &receiver{club: c}
	r.server = httptest.NewServer(r)
	c.Cleanup(r.server.Close)
	address, err := notify.ParseURL(r.server.URL + "/" + secret)
	c.ok(err)
	var whose *string
	if player != "" {
		whose = &player
	}
	d, err := c.Destinations().Add(c.Context(), address, format, whose)
	c.ok(err)
	r.id = d.ID
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	got := received{body: string(body), header: request.Header}
	json.Unmarshal(body, &got)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.requests = append(r.requests, got); r.answer != nil {
		r.answer(w, request)
	}
}

// answers sets the status of every answer from now on, and any header as its name and value.
func (r *receiver) answers(status int, header ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = func(w http.ResponseWriter, request *http.Request) {
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		http.Error(w, "about "+request.URL.Path, status)
	}
}

// take has the server look, and returns the requests since the last take.
func (r *receiver) take() (requests []received) {
	r.pass(0)
	r.mu.Lock()
	defer r.mu.Unlock()
	requests, r.requests = r.requests, nil
	return requests
}

// want holds the requests since the last take against lines of "type: text".
func (r *receiver) want(messages ...string) []received {
	r.Helper()
	var got []string
	requests := r.take()
	for _, request := range requests {
		got = append(got, request.Type+": "+request.Text)
	}
	if got, want := strings.Join(got, "\n--\n"), strings.Join(messages, "\n--\n"); got != want {
		r.Fatalf("destination %d got\n%s\nwant\n%s\n%s", r.id, got, want, &r.log)
	}
	return requests
}

func (r *receiver) state() repo.Destination {
	all, err := r.Destinations().List(r.Context())
	r.ok(err)
	return all[r.id-1]
}
