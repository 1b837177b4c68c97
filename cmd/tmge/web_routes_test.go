//go:build unix

package main

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// Those who walk the routes. The member owns the games, and the rival has yet to play their boards.
const asStranger, asRival, asModerator, asMember = 0, 1, 2, 3

// statuses has the HTTP status that each of the four visitors must get.
type statuses [4]int

// routeVisit is one request for a route. Its path and body may name values such as $RACE.
type routeVisit struct {
	path, body string
	want       statuses
}

// routeVisits needs an entry for every route of the server.
func routeVisits() map[string][]routeVisit {
	all := func(status int) statuses { return statuses{status, status, status, status} }
	members := func(status int) statuses { return statuses{401, status, status, status} }
	moderator := func(status int) statuses { return statuses{401, 403, status, 403} }
	get := func(want statuses, paths ...string) (visits []routeVisit) {
		for _, path := range paths {
			visits = append(visits, routeVisit{path, "", want})
		}
		return visits
	}
	post := func(path string, want statuses, bodies ...string) (visits []routeVisit) {
		for _, body := range bodies {
			visits = append(visits, routeVisit{path, body, want})
		}
		return visits
	}
	return map[string][]routeVisit{
		"GET /{$}": get(all(200), "/"),
		"GET /results/{section}": append(get(all(404), "/results/seeds", "/results/recent?member=99"), get(all(200), "/results/events", "/results/daily",
			"/results/season", "/results/leaderboards?all&game=<x-", "/results/achievements", "/results/players", "/results/recent?member=$KIT&before=x")...),
		"GET /member/{id}":             append(get(all(200), "/member/$KIT"), get(all(404), "/member/99", "/member/<x-")...),
		"GET /member/{id}/{topic}":     get(all(200), "/member/$KIT/candycrush", "/member/$KIT/rivals", "/member/$KIT/achievements"),
		"GET /rivals/{first}/{second}": append(get(all(200), "/rivals/$KIT/1?all"), get(all(404), "/rivals/$KIT/$KIT")...),
		"GET /event/{key}":             append(get(all(200), "/event/$CUP", "/event/$CUP?entrant=1", "/event/$CUP?entrant=9"), get(all(404), "/event/x")...),
		"GET /game/{id}":               append(get(all(200), "/game/1"), get(all(404), "/game/$RACE_ID", "/game/99")...),
		"GET /static/{build}/{name}":   append(get(all(200), "$STYLE"), get(all(404), "/static/x/club.css")...),
		"GET /manifest.webmanifest":    get(all(200), "/manifest.webmanifest"),

		"GET /join/{code}":  append(get(all(200), "/join/$CODE"), get(statuses{404, 303, 303, 303}, "/join/x")...),
		"POST /join/{code}": post("/join/x", statuses{404, 303, 303, 303}, ""),
		"POST /join":        post("/join", statuses{403, 303, 303, 303}, "name=Eve"),
		"POST /play/link":   post("/play/link", members(200), ""),

		"GET /play":                       get(all(303), "/play"),
		"GET /play/{$}":                   get(members(200), "/play/", "/play/?done=<x-"),
		"POST /play/start":                post("/play/start", members(303), "game=quest"),
		"GET /play/levels/{game}":         get(members(200), "/play/levels/quest"),
		"GET /play/game/{key}":            get(members(200), "/play/game/$RACE", "/play/game/<x-"),
		"GET /play/watch/{name...}":       get(members(200), "/play/watch/$NAME"),
		"GET /play/replay/{id}":           get(members(200), "/play/replay/$RACE_ID"),
		"GET /play/replay/{id}/moves":     get(members(200), "/play/replay/1/moves", "/play/replay/$RACE_ID/moves"),
		"GET /play/puzzle":                get(members(200), "/play/puzzle"),
		"GET /play/puzzle/current":        get(members(200), "/play/puzzle/current"),
		"POST /play/puzzle/current/moves": post("/play/puzzle/current/moves", members(400), "{}"),

		"GET /play/lobby":       get(members(200), "/play/lobby"),
		"GET /play/challenge":   get(members(200), "/play/challenge?game=<x-"),
		"POST /play/challenge":  append(post("/play/challenge", members(303), "game=melee&against=Bob"), post("/play/challenge", members(404), "game=prs&against=<x-")...),
		"POST /play/answer":     post("/play/answer", members(409), "call=challenge+$CHALLENGE+$BOB+candycrush&decline=1"),
		"POST /play/withdraw":   post("/play/withdraw", members(409), "challenge=$CHALLENGE"),
		"GET /play/event/{key}": get(moderator(200), "/play/event/$CUP"),
		"POST /play/event/{key}": post("/play/event/$CUP", moderator(303), "act=award&winner=Ann&loser=Bob", "act=undo-award&winner=Ann&loser=Bob", "act=add&player=Newcomer",
			"act=withdraw&player=Bob", "act=undo-withdrawal&player=Bob", "act=disqualify&player=Bob", "act=close"),
		"GET /play/new-event":  get(moderator(200), "/play/new-event"),
		"POST /play/new-event": append(post("/play/new-event", moderator(303), "name=<x-Lunch&kind=sprint&game=candy&ends=1h"), post("/play/new-event", moderator(422), `name="><x-&kind=league&game=prs&starts=<x-`)...),
		"GET /play/devices":    get(members(200), "/play/devices"),
		"POST /play/devices":   post("/play/devices", members(403), "fingerprint=$DEVICE"),
		"GET /play/moderate":   get(members(200), "/play/moderate"),
		"POST /play/moderate": append(post("/play/moderate", moderator(200), "act=invite&name=<x-Eve"), post("/play/moderate", moderator(303),
			"act=notice&notice=<x-Again", "act=hide&game=1&name=", "act=show&game=1&name=", "act=void&games=1", "act=undo-void&games=1", "act=remove&name=Newcomer")...),

		"POST /api/v1/join":  post("/api/v1/join", all(403), `{"code": "x"}`),
		"GET /api/v1/status": get(members(200), "/api/v1/status"),
		"GET /api/v1/reports/{name}": get(members(200), "/api/v1/reports/history", "/api/v1/reports/daily", "/api/v1/reports/stats",
			"/api/v1/reports/player?name=$NAME", "/api/v1/reports/progress?name=$NAME", "/api/v1/reports/fixtures?name=<x-Cup"),
		"GET /api/v1/stream":             get(members(200), "/api/v1/stream?watch=$NAME"),
		"POST /api/v1/games":             post("/api/v1/games", members(200), `{"game": "prs"}`),
		"GET /api/v1/games/{key}":        append(get(statuses{401, 200, 404, 200}, "/api/v1/games/$RACE"), get(statuses{401, 404, 404, 200}, "/api/v1/games/$TIMED")...),
		"POST /api/v1/games/{key}/moves": post("/api/v1/games/$TIMED/moves", statuses{401, 404, 404, 409}, `{"move": "resign", "after": 0}`),
		"POST /api/v1/games/{key}/clock": post("/api/v1/games/$DAILY/clock", statuses{401, 404, 404, 200}, `{"running": true}`),
	}
}

// walk keeps all that each of the four has been sent.
type walk struct {
	*webServer
	clients [4]*webClient
	// seen has the answers by request, and those of a repeated one joined.
	seen   [4]map[string]string
	values map[string]string
}

// visit returns the status of an answer. Of a stream it reads as far as the game.
func (w *walk) visit(who int, method string, v routeVisit) int {
	fill := func(text string) string {
		return regexp.MustCompile(`\$[A-Z_]+`).ReplaceAllStringFunc(text, func(name string) string { return w.values[name[1:]] })
	}
	c, line := w.clients[who], method+" "+fill(v.path)
	if query, streams := strings.CutPrefix(line, "GET /api/v1/stream"); streams && who != asStranger {
		stream := c.stream(query)
		defer stream.body.Close()
		for last := ""; ; {
			text, err := stream.lines.ReadString('\n')
			w.ok(err)
			if w.seen[who][line] += text; last == "event: game\n" || last == "event: idle\n" {
				return http.StatusOK
			}
			last = text
		}
	}
	answer, text := c.fetch(line, fill(v.body))
	if markup := regexp.MustCompile(`.{0,80}(<x-|ZgotmplZ).{0,40}`).FindString(text); markup != "" && strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html") {
		w.t.Errorf("%s has a user's text as markup: %s", line, markup)
	}
	if answer.StatusCode >= 500 {
		w.t.Errorf("%s %s fails: %s", line, v.body, w.log())
	}
	w.seen[who][line] += text
	return answer.StatusCode
}

func (w *walk) everyoneGets(paths ...string) {
	for who := range w.clients {
		for _, path := range paths {
			w.visit(who, "GET", routeVisit{path: path})
		}
	}
}

// secret is one item of docs/club.md's "What stays hidden", with the visitors who may not see it yet.
type secret struct {
	what     string
	patterns []*regexp.Regexp
	from     []int
}

// playSecrets has the member play games that create each secret, while all the others watch.
func (w *walk) playSecrets(name string) []secret {
	ann, kit := w.clients[asRival], w.clients[asMember]
	others, everyone := []int{asStranger, asRival, asModerator}, []int{asStranger, asRival, asModerator, asMember}
	// The first board is left out, since it is also the rival's own.
	swap := func(label string, game apiGame) (_ apiGame, boards []*regexp.Regexp) {
		for range 2 {
			game = kit.clock(kit.move(game, game.Legal[0]), true)
			boards = append(boards, regexp.MustCompile(regexp.QuoteMeta(strings.Join(game.View.Board, `","`))))
		}
		w.values[label], w.values[label+"_ID"] = game.Key, fmt.Sprint(game.ID)
		return game, boards
	}
	watch := func() { w.everyoneGets("/api/v1/stream?watch=$NAME") }

	ann.move(ann.start(`{"game": "candy", "daily": true}`), "hint")
	game, earlier := swap("EARLIER", kit.start(`{"game": "candy", "daily": true}`))
	kit.move(game, "resign")
	w.setClock(24 * time.Hour)
	_, daily := swap("DAILY", kit.start(`{"game": "candy", "daily": true}`))
	watch()

	game, race := swap("RACE", kit.start(`{"event": "<x-Cup", "against": "Ann"}`))
	watch()
	seed := strings.TrimSpace(w.sql(fmt.Sprint("SELECT seed FROM games WHERE id = ", game.ID)))
	w.tmge(everySwap(1)+"resign\nn\n", "play", "candy", "--player", "Bob", "--seed", seed)
	copied := w.boardsIn(strings.TrimSpace(w.sql("SELECT max(id) FROM games WHERE finished_at IS NOT NULL AND seed = " + seed)))[1:]

	game, timed := swap("TIMED", kit.clock(kit.start(`{"game": "bejeweled", "relaxed": true}`), true))
	kit.clock(game, false)
	watch()

	kit.call(http.StatusAccepted, "POST /api/v1/games", `{"game": "prs", "against": "Ann"}`)
	match := ann.start(fmt.Sprintf(`{"game": "prs", "against": %q}`, name))
	glance := func() string {
		return ann.call(http.StatusOK, "GET /api/v1/games/"+match.Key, "") + w.clients[asModerator].stream("?watch=Ann").await("game", match.Key)
	}
	before := glance()
	kit.move(kit.reload(match), "scissors")
	if after := glance(); strings.Count(after, "scissors") != strings.Count(before, "scissors") || after == before {
		w.t.Errorf("before a throw, others see\n%s\nand after it\n%s", before, after)
	}
	watch()
	return []secret{
		{"a throw", []*regexp.Regexp{regexp.MustCompile(`"throws":\["`)}, others},
		{"the seed of an unfinished game, which a finished one shares", []*regexp.Regexp{regexp.MustCompile(seed)}, everyone},
		{"the rival's play in a race", race, []int{asStranger, asRival}},
		{"play on the boards of an unfinished game", copied, []int{asStranger, asRival}},
		{"play in today's daily challenge", daily, others},
		{"play in an earlier daily challenge", earlier, []int{asStranger, asRival}},
		{"a timed level whose clock stands", timed[1:], everyone}, // without the first board, whose swap may have ended a level
	}
}

func TestEveryRouteAsAStrangerAMemberARivalAndAModerator(t *testing.T) {
	t.Parallel()
	visits := routeVisits()
	var patterns []string
	for _, found := range regexp.MustCompile(`(?m)^\s*\{"(.*?)",`).FindAllStringSubmatch(readFile(t, "internal/front/web/routes.go"), -1) {
		patterns = append(patterns, found[1])
	}
	wantEqual(t, "the routes that are walked", strings.Join(slices.Sorted(maps.Keys(visits)), "\n"), strings.Join(slices.Sorted(slices.Values(patterns)), "\n"))

	const name = `<x-Kit "/'>`
	h := newHome(t)
	h.setClock(0)
	s := h.serveWeb()
	w := &walk{webServer: s, seen: [4]map[string]string{{}, {}, {}, {}}, clients: [4]*webClient{s.stranger(), s.device("Ann"), s.device("Mod"), s.device(name)}}
	bob, _, _ := s.device("Bob"), s.device("Bob"), s.device("Newcomer")
	s.tmge("<x-Sir\n1\ny\n1\ny\nn\n", "play", "duel", "--player", name)
	s.tmge("", "club", "moderator", "add", "Mod")
	s.tmge("", "club", "name", "<x-Club")
	s.tmge("", "club", "notice", "<x-Notice")
	s.tmge("", "event", "new", "league", "<x-Cup", "--game", "candy", "--player", "Ann", "--player", "Bob", "--player", name)
	value := func(query string) string { return url.QueryEscape(strings.TrimSpace(s.sql("SELECT " + query))) }
	w.values = map[string]string{
		"NAME": url.PathEscape(name), "KIT": value("id FROM players WHERE name LIKE '%Kit%'"), "BOB": value("id FROM players WHERE name = 'Bob'"),
		"CUP": value("key FROM events"), "STYLE": regexp.MustCompile(`/static/\w+/club.css`).FindString(bob.call(http.StatusOK, "GET /play/", "")),
	}
	secrets := w.playSecrets(name)
	bob.call(http.StatusAccepted, "POST /api/v1/games", `{"game": "candy", "against": "Newcomer"}`)
	w.values["CODE"], w.values["CHALLENGE"] = s.invite("<x-Guest"), value("max(id) FROM club_challenges")
	w.values["DEVICE"] = value("max(fingerprint) FROM club_keys WHERE player_id = " + w.values["BOB"])

	// What only reads, or is refused, comes first and must change nothing.
	lasting := func() string {
		_, export, _ := strings.Cut(s.tmge("", "db", "export"), "\n")
		return export + s.sql("SELECT fingerprint FROM club_keys; SELECT id FROM club_challenges; SELECT count(*) FROM club_invitations") + s.tmge("", "club", "log")
	}
	before := lasting()
	walkAll := func(changing bool) {
		for _, pattern := range patterns {
			method, _, _ := strings.Cut(pattern, " ")
			for _, v := range visits[pattern] {
				for who, want := range v.want {
					if changing != (method == "POST" && want < 400) {
						continue
					}
					if got := w.visit(who, method, v); got != want {
						t.Errorf("%s %s %s: walker %d gets %d, want %d", method, v.path, v.body, who, got, want)
					}
				}
			}
		}
	}
	walkAll(false)
	for _, game := range strings.Fields(s.sql("SELECT id FROM games")) {
		w.everyoneGets("/game/"+game, "/play/replay/"+game+"/moves")
	}
	w.everyoneGets("/api/v1/games/$EARLIER", "/api/v1/games/$DAILY")
	wantEqual(t, "the ledger", lasting(), before)
	walkAll(true)
	w.everyoneGets("/", "/play/", "/play/lobby", "/play/moderate", "/results/events")

	for _, hidden := range secrets {
		for who, seen := range w.seen {
			showing := slices.DeleteFunc(slices.Collect(maps.Keys(seen)), func(line string) bool { return !showsAny(seen[line], hidden.patterns) })
			if forbidden := slices.Contains(hidden.from, who); forbidden && len(showing) > 0 {
				t.Errorf("walker %d is shown %s by %q", who, hidden.what, showing)
			} else if !forbidden && len(showing) == 0 && who == asModerator {
				t.Errorf("an onlooker is not shown %s, so the test would miss it elsewhere too", hidden.what)
			}
		}
	}
	wantText(t, w.seen[asStranger]["GET /"]+w.seen[asStranger]["GET /game/1"], "&lt;x-Kit", "&lt;x-Cup", "&lt;x-Sir", "&lt;x-Club", "&lt;x-Notice")

	s.kill()
	closed := h.serveWeb("--members-only")
	w.webServer, w.clients[asStranger], w.clients[asMember].webServer = closed, closed.stranger(), closed
	for pattern, all := range visits {
		if !strings.HasPrefix(pattern, "GET") || regexp.MustCompile(`^GET /(static|manifest|join|play$|api)`).MatchString(pattern) {
			continue
		}
		for _, v := range all {
			if stranger, member := w.visit(asStranger, "GET", v), w.visit(asMember, "GET", v); stranger != 401 || member != v.want[asMember] {
				t.Errorf("with --members-only, %s answers a stranger %d and a member %d", v.path, stranger, member)
			}
		}
	}
}
