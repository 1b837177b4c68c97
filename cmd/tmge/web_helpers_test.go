//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
)

// webServer is a server with --http, at an address that it keeps when it is restarted.
type webServer struct {
	*server
	url string
}

func (h *home) serveWeb(args ...string) *webServer {
	h.t.Helper()
	s := h.serve(append([]string{"--http", "127.0.0.1:0"}, args...)...)
	addresses := regexp.MustCompile(`(?:play at: +http://|HTTP listens on: +)(127\.0\.0\.1:\d+)`).FindAllStringSubmatch(s.announced, -1)
	return &webServer{s, "http://" + addresses[len(addresses)-1][1]}
}

// restart kills the server without warning, and starts another on its address.
func (s *webServer) restart() {
	s.kill()
	s.server = s.serve("--http", strings.TrimPrefix(s.url, "http://"))
}

// webClient is a program with a member's token, or a stranger without one.
type webClient struct {
	*webServer
	token string
	// header is added to its requests.
	header http.Header
	http   http.Client
}

func (s *webServer) stranger() *webClient {
	transport := &http.Transport{}
	s.t.Cleanup(transport.CloseIdleConnections)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &webClient{webServer: s, header: http.Header{}, http: http.Client{Transport: transport, CheckRedirect: stay}}
}

func (s *webServer) invite(name string) (code string) {
	return s.codeIn(s.tmge("", "club", "invite", name, "--format", "json"))
}

func (s *webServer) device(name string) *webClient {
	s.t.Helper()
	return s.deviceWith(s.invite(name))
}

func (s *webServer) deviceWith(code string) *webClient {
	s.t.Helper()
	c := s.stranger()
	var joined struct{ Player, Token string }
	c.decode(c.call(http.StatusOK, "POST /api/v1/join", `{"code": %q}`, code), &joined)
	c.token = joined.Token
	return c
}

// send makes a request such as "GET /play/".
func (c *webClient) send(line, body string) (*http.Response, error) {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if request.Header = c.header.Clone(); c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if !strings.HasPrefix(path, "/api/") {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return c.http.Do(request)
}

func (c *webClient) fetch(line, body string) (*http.Response, string) {
	c.t.Helper()
	response, err := c.send(line, body)
	c.ok(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	c.ok(err)
	if strings.Contains(string(text), c.dir) {
		c.t.Errorf("%s names a path of the server:\n%s", line, text)
	}
	return response, string(text)
}

// call returns the body of an answer that must have this status.
func (c *webClient) call(status int, line, body string, args ...any) string {
	c.t.Helper()
	response, text := c.fetch(line, fmt.Sprintf(body, args...))
	if response.StatusCode != status {
		c.t.Fatalf("%s %s: want status %d, got %d: %s", line, fmt.Sprintf(body, args...), status, response.StatusCode, text)
	}
	return text
}

func (c *webClient) decode(text string, into any) {
	c.t.Helper()
	c.ok(json.Unmarshal([]byte(text), into))
}

// apiGame is as much of the API's game as the tests read.
type apiGame struct {
	Key, Stopped string
	ID           int
	Seat, Moves  int
	Over         bool
	Legal        []string
	View         struct {
		Board []string
		Level int
	}
	Steps []struct {
		Seat  int
		Event json.RawMessage
	}
	Players []struct {
		Name        string
		Score, Wins int
		MsLeft      int  `json:"ms_left"`
		Running     bool `json:"running"`
		View        struct{ Board []string }
	}
	Result *struct{ Headline string }
}

func (c *webClient) game(line, body string, args ...any) (game apiGame) {
	c.t.Helper()
	c.decode(c.call(http.StatusOK, line, body, args...), &game)
	return game
}

func (c *webClient) start(options string) apiGame {
	c.t.Helper()
	return c.game("POST /api/v1/games", "%s", options)
}

func (c *webClient) reload(game apiGame) apiGame {
	c.t.Helper()
	return c.game("GET /api/v1/games/"+game.Key, "")
}

func (c *webClient) move(game apiGame, move string) apiGame {
	c.t.Helper()
	return c.game("POST /api/v1/games/"+game.Key+"/moves", `{"move": %q, "after": %d}`, move, game.Moves)
}

func (c *webClient) clock(game apiGame, running bool) apiGame {
	c.t.Helper()
	return c.game("POST /api/v1/games/"+game.Key+"/clock", `{"running": %t}`, running)
}

// playOut makes the first legal move until the seat has a result.
func (c *webClient) playOut(game apiGame) apiGame {
	c.t.Helper()
	for !game.Over && game.Result == nil {
		if len(game.Legal) == 0 {
			game = c.clock(game, true)
		}
		game = c.move(game, game.Legal[0])
	}
	return game
}

// eventStream is an open stream of server-sent events.
type eventStream struct {
	*webClient
	body  io.ReadCloser
	lines *bufio.Reader
}

func (c *webClient) stream(query string) *eventStream {
	c.t.Helper()
	patient := *c
	patient.http.Timeout = hangTimeout
	response, err := patient.send("GET /api/v1/stream"+query, "")
	c.ok(err)
	c.t.Cleanup(func() { response.Body.Close() })
	s := &eventStream{c, response.Body, bufio.NewReader(response.Body)}
	s.await("hello", "")
	return s
}

// await returns the data of the next event with this name that holds a text.
func (s *eventStream) await(name, text string) string {
	s.t.Helper()
	var last, seen string
	for {
		line, err := s.lines.ReadString('\n')
		if seen += line; err != nil {
			s.t.Fatalf("no event %s with %q before %v:\n%s", name, text, err, seen)
		}
		if data, found := strings.CutPrefix(line, "data: "); found && last == "event: "+name+"\n" && strings.Contains(data, text) {
			return data
		}
		last = line
	}
}

func (s *eventStream) awaitGame(text string) (game apiGame) {
	s.t.Helper()
	s.decode(s.await("game", text), &game)
	return game
}
