package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/time/rate"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// listen serves a read-only page to visitors, and returns the address.
func listen(t *testing.T, page pageSource) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go Serve(t.Context(), listener, Config{Process: openProcess(t), URL: "http://localhost", pageSource: page, Log: slog.New(slog.DiscardHandler)})
	return listener.Addr().String()
}

func TestAnswersAreCompressedOnlyForThoseWhoAcceptIt(t *testing.T) {
	address := listen(t, pageSource{
		edition: func(context.Context) (string, error) { return "1", nil },
		build: func(_ context.Context, out io.Writer) error {
			_, err := io.WriteString(out, strings.Repeat("tmge ", 1000))
			return err
		},
	})
	client := http.Client{Transport: &http.Transport{DisableCompression: true}}
	for accepted, want := range map[string]string{
		"": "", "identity": "", "gzip;q=0": "", "br, gzip ; q=0.000": "", "not-gzip": "", "*;q=0": "", "gzip;q=0, *": "",
		"gzip": "gzip", "GZip": "gzip", "br, gzip;q=0.5": "gzip", "*": "gzip", "identity;q=0, *": "gzip", "br\ngzip": "gzip",
	} {
		request := must(http.NewRequest("GET", "http://"+address+"/", nil))
		request.Header["Accept-Encoding"] = strings.Split(accepted, "\n")
		response := must(client.Do(request))
		response.Body.Close()
		if got := response.Header.Get("Content-Encoding"); got != want || response.Header.Get("Vary") != "Accept-Encoding" {
			t.Errorf("a visitor who accepts %q gets %v", accepted, response.Header)
		}
	}
}

func openProcess(t testing.TB) *app.Process {
	folder := t.TempDir()
	ledger := must(repo.Open(t.Context(), filepath.Join(folder, "tmge.db")))
	process := app.Open(app.Config{Ledger: ledger, Clock: play.SystemClock{}, SpareFolder: folder})
	t.Cleanup(func() {
		process.Close()
		ledger.Close()
	})
	return process
}

// openServer returns a server on a new ledger, and the token of its member Ann.
func openServer(t testing.TB) (*server, string) {
	process, log := openProcess(t), slog.New(slog.DiscardHandler)
	invitation := must(process.Registry().Invite(t.Context(), "Ann"))
	process.OpenClub(t.Context(), log)
	s := must(newServer(t.Context(), Config{Process: process, URL: "http://localhost", Open: true, Reports: render.NewSource(process.Ledger(), kinds.Games()), Log: log}))
	t.Cleanup(s.devices.wait)
	return s, must(process.Registry().AddDevice(t.Context(), invitation.Code, "", "")).Token
}

// slowReader calls stall while an answer is being sent to it.
type slowReader struct {
	http.ResponseWriter
	stall func()
}

func (w slowReader) Write(body []byte) (int, error) {
	w.stall()
	return len(body), nil
}

func TestASlowReaderDoesNotHoldUpItsDevice(t *testing.T) {
	s, token := openServer(t)
	get := func(w http.ResponseWriter, path string) {
		request := httptest.NewRequest("GET", path, nil)
		request.Header.Set("Authorization", "Bearer "+token)
		s.ServeHTTP(w, request)
	}
	for _, path := range []string{"/play/", "/play/puzzle/current"} {
		other := httptest.NewRecorder()
		other.Code = 0
		get(slowReader{httptest.NewRecorder(), func() { get(other, "/play/devices") }}, path) // hangs if the lock is held
		if other.Code != http.StatusOK {
			t.Errorf("while %s is sent, another page has status %d", path, other.Code)
		}
	}
}

func TestALedgerThatFailsIsNotTheClientsFault(t *testing.T) {
	for _, kind := range []error{repo.ErrLocked, repo.ErrUnwritable, repo.ErrMoved} {
		if got := withStatus(http.StatusUnprocessableEntity, fmt.Errorf("not stored: %w", kind)).(refusal).status; got != http.StatusServiceUnavailable {
			t.Errorf("%v has status %d", kind, got)
		}
	}
}

// FuzzBodies posts a body to every route that takes one, as a moderator. Whatever it is, the answer is no fault of the server, and the API's is JSON.
func FuzzBodies(f *testing.F) {
	for _, body := range []string{
		``, `null`, `[]`, `{"game": "prs", "wins": 2, "bot": "hard"}`, `{"game": "quest", "level": -1}`, `{"event": "x", "against": "Ann"}`,
		`{"move": "0 0 right", "after": 0}`, `{"move": "name \u0000", "after": 0}`, `{"move": "timeout", "after": 1e99}`, `{"running": true}`,
		`{"code": "aaaaaaaaaaaaaaaaaaaaaaaaaa"}`, "\xff{", `game=candy&daily=1&level=x`, `name=%zz`,
		`game=blitz&bot=easy&race=on&relaxed=on`, `game=prs&against=Bob&wins=-1`, `call=1&decline=1&challenge=1&fingerprint=x`,
		`act=notice&notice=%00%ff`, `act=invite&name=Kit`, `act=hide&game=1&name=Ann`, `act=void&games=1-3&from=game`,
		`act=award&winner=Ann&loser=Bob`, `act=extend&span=99999w`, `act=withdraw&player=Bob`, `act=remove`,
		`kind=knockout&name=Friday&game=prs&wins=2&starts=friday+12:30&round=10m&every=week`, `kind=sprint&name=Lunch&game=candy&ends=1d`,
	} {
		f.Add(body, uint8(len(body)))
	}
	s, token := openServer(f)
	s.joinLimiter.SetLimit(rate.Inf)
	must(s.Process.Registry().SetModerator(f.Context(), "Ann", true))
	must(s.Process.Registry().Invite(f.Context(), "Bob"))
	var event string
	f.Fuzz(func(t *testing.T, body string, game uint8) {
		post := func(path, body string) *httptest.ResponseRecorder {
			request, answer := httptest.NewRequest("POST", path, strings.NewReader(body)), httptest.NewRecorder()
			request.Header.Set("Authorization", "Bearer "+token)
			request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
			s.ServeHTTP(answer, request)
			return answer
		}
		var dealt struct{ Key string }
		json.Unmarshal(post("/api/v1/games", `{"game": "`+kinds.All()[int(game)%len(kinds.All())].ID+`"}`).Body.Bytes(), &dealt)
		if dealt.Key == "" {
			t.Fatal("no game was dealt")
		}
		for _, d := range s.devices.open {
			d.requests.SetLimit(rate.Inf)
		}
		// This is refused unless an earlier body has removed the event.
		if _, key, made := strings.Cut(post("/play/new-event", "kind=league&name=Cup&game=prs&everyone=1").Header().Get("Location"), "/event/"); made {
			event = key
		} else if event == "" {
			t.Fatal("no event was made")
		}
		for _, route := range routes() {
			path, isPost := strings.CutPrefix(route.pattern, "POST ")
			if !isPost {
				continue
			}
			path = strings.Replace(path, "event/{key}", "event/"+event, 1)
			answer := post(regexp.MustCompile(`\{\w+\}`).ReplaceAllLiteralString(path, dealt.Key), body)
			if answer.Code >= 500 || strings.HasPrefix(path, "/api/") && !json.Valid(answer.Body.Bytes()) {
				t.Errorf("%s answers %d: %s", route.pattern, answer.Code, answer.Body)
			}
		}
	})
}
