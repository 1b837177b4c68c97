//go:build unix

package main

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
)

func TestEveryGameIsPlayedAndReplayedOverTheAPI(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0) // on the real one, a timed level could end between two moves
	s := h.serveWeb()
	ann := s.device("Ann")
	for _, kind := range kinds.All() {
		options := fmt.Sprintf(`{"game": %q}`, kind.ID)
		switch kind.ID {
		case "candycrush":
			options = `{"game": "candy", "bot": "easy"}`
		case "bejeweled":
			options = `{"game": "bejeweled", "bot": "easy", "race": true}`
		}
		game := ann.playOut(ann.start(options))
		ann.start(`{"game": "knightfight"}`)
		if later := ann.reload(game); !game.Over || !later.Over || later.Moves != game.Moves || later.Players[0].Score != game.Players[0].Score {
			t.Errorf("%s ended as %+v, and is later %+v", kind.ID, game, later)
		}
		wantText(t, ann.call(http.StatusOK, fmt.Sprintf("GET /play/replay/%d/moves", game.ID), ""), `"frames":[{"before":{`)
	}
	daily := ann.playOut(ann.start(`{"game": "candy", "daily": true}`))
	wantText(t, ann.call(http.StatusOK, "GET /api/v1/games/"+daily.Key, ""), `"again":{"game":"candycrush","daily":true}`)
	if got, want := ann.call(http.StatusOK, "GET /api/v1/reports/history?player=Ann&limit=3", ""), s.tmge("", "report", "history", "--limit=3", "--format=json"); got != want {
		t.Errorf("the report is\n%s\nand not\n%s", got, want)
	}
	wantText(t, ann.call(http.StatusOK, "GET /api/v1/reports/versus?name=Ann&name=Computer", ""), "Computer")
	s.tmge("", "db", "check")
}

func TestANewEventWithNobodyInItSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	mod := s.device("Mod")
	s.tmge("", "club", "moderator", "add", "Mod")
	_, page := mod.fetch("POST /play/new-event", "name=Cup&kind=knockout&game=prs")
	wantText(t, page, "enter some, or give it a start")
	mod.call(http.StatusSeeOther, "POST /play/new-event", "name=Lunch&kind=sprint&game=blitz&round=10m")
}

func TestAFixturesButtonStillWorksAfterTheRivalHasSatDown(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	ann, bob := s.device("Ann"), s.device("Bob")
	s.tmge("", "event", "new", "knockout", "Cup", "--game", "prs", "--everyone")
	button := regexp.MustCompile(`name="call" value="(.*?)"`).FindStringSubmatch(bob.call(http.StatusOK, "GET /play/", ""))
	changes := bob.stream("?changes")
	ann.stream("") // which makes her present
	game := ann.start(`{"event": "Cup"}`)
	for !strings.Contains(bob.call(http.StatusOK, "GET /play/", ""), "waiting for you now") {
		changes.await("changed", "")
	}
	response, _ := bob.fetch("POST /play/answer", "call="+url.QueryEscape(button[1]))
	wantText(t, response.Header.Get("Location"), "game/"+game.Key)
}

func TestTheAPIRefusesWithTheCause(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	ann := s.device("Ann")
	bob := s.device("Bob")
	bobs := bob.start(`{"game": "candy"}`)
	bobs = bob.move(bobs, bobs.Legal[0])
	game := ann.start(`{"game": "candy"}`)
	moves := "POST /api/v1/games/" + game.Key + "/moves"
	for _, bad := range []struct {
		status            int
		line, body, cause string
	}{
		{400, "POST /api/v1/games", ``, "one JSON object"},
		{400, "POST /api/v1/games", `{"game": "prs", "against": "Bob", "race": true}`, "has no races"},
		{400, "POST /api/v1/games", `{"game": "candy"} {}`, "one JSON object"},
		{400, "POST /api/v1/games", `{}`, `\"game\" is missing`},
		{400, "POST /api/v1/games", `{"game": "cnady"}`, "did you mean"},
		{400, "POST /api/v1/games", `{"game": "candy", "seed": 1}`, `unknown field \"seed\"`},
		{400, "POST /api/v1/games", `{"game": "quest", "level": "2"}`, `\"level\" cannot be a string`},
		{400, "POST /api/v1/games", `{"game": "candy", "against": "Nobody"}`, "no player Nobody"},
		{400, "POST /api/v1/games", `{"game": "candy", "against": "ann"}`, "against themselves"},
		{422, "POST /api/v1/games", `{"game": "quest", "level": 9}`, "locked"},
		{400, moves, `{"move": "hint"}`, `\"after\"`},
		{409, moves, `{"move": "hint", "after": 1}`, "has made 0 moves"},
		{422, moves, `{"move": "9 9 up", "after": 0}`, "rows and columns"},
		{404, "GET /api/v1/games/" + bobs.Key, ``, "no such game"},
		{404, fmt.Sprint("GET /api/v1/games/", bobs.ID), ``, "no such game"},
		{404, "POST /api/v1/games/" + bobs.Key + "/moves", `{"move": "resign", "after": 1}`, "no such game"},
		{400, "GET /api/v1/reports/history?db=other.db", ``, "--db"},
		{400, "GET /api/v1/reports/history?format=csv", ``, "always JSON"},
		{400, "GET /api/v1/reports/history?since=whenever", ``, "whenever"},
		{404, "GET /api/v1/reports/player?name=Nobody", ``, "no player"},
		{404, "GET /api/v1/reports/html", ``, "no report"},
		{404, "GET /api/v1/reports/nothing", ``, "no report"},
		{404, "GET /api/v1/stream?watch=Nobody", ``, "no player"},
		{404, "GET /api/v2/games", ``, "nothing at this address"},
		{405, "DELETE /api/v1/games", ``, "only POST"},
		{403, "POST /api/v1/join", `{"code": "nonsense"}`, "used or has expired"},
	} {
		wantText(t, ann.call(bad.status, bad.line, "%s", bad.body), `{"error":"`, bad.cause)
	}
	if after := ann.reload(game); after.Moves != 0 || !slices.Equal(after.View.Board, game.View.Board) {
		t.Errorf("refusals changed %+v to %+v", game, after)
	}
}

func TestNoMoveIsLostOrMadeTwice(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	phone, laptop := s.device("Ann"), s.device("Ann")
	same := func(after string, got, want apiGame) {
		t.Helper()
		if got.Moves != want.Moves || !slices.Equal(got.View.Board, want.View.Board) {
			t.Fatalf("after %s the game is %+v, not %+v", after, got, want)
		}
	}
	dealt := phone.start(`{"game": "quest"}`)
	duel := phone.move(phone.start(`{"game": "knightfight"}`), "name Mordred")
	same("another game in a second tab", phone.reload(dealt), dealt)
	same("that, of a game that is not saved move by move,", phone.reload(duel), duel)

	stream := phone.stream("")
	game := phone.move(dealt, dealt.Legal[0])
	phone.call(http.StatusConflict, "POST /api/v1/games/"+game.Key+"/moves", `{"move": %q, "after": 0}`, dealt.Legal[0])
	same("a move, on the stream,", stream.awaitGame(`"steps"`), game)
	same("a change of device", laptop.reload(game), game)
	stream.await("game", "moved to your other connection")
	phone.call(http.StatusForbidden, "POST /api/v1/games/"+game.Key+"/clock", `{"running": false}`)

	game = laptop.move(game, "hint")
	s.restart()
	same("kill -9", phone.reload(game), game)
	wantText(t, s.member("Ann").run("", fmt.Sprint("resume ", game.ID)).stdout, strings.Join(strings.Split(game.View.Board[0], ""), "    "))
	same("a visit over SSH", phone.reload(game), game)
}

func TestATimedBoardIsShownOnlyWhileItsClockRuns(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	ann := h.serveWeb().device("Ann")
	hidden := func(game apiGame) bool { return game.View.Board == nil && len(game.Legal) == 0 }
	game := ann.start(`{"game": "bejeweled"}`)
	if h.setClock(time.Minute); !hidden(game) || !hidden(ann.reload(game)) {
		t.Errorf("before its clock, the game is %+v", game)
	}
	game = ann.clock(game, true)
	h.setClock(time.Minute + 4*time.Second)
	if paused := ann.clock(game, false); hidden(game) || !hidden(paused) || paused.Players[0].MsLeft != 6000 {
		t.Errorf("running, the game is %+v; paused, it is %+v", game, paused)
	}
	ann.clock(game, true)
	h.setClock(2 * time.Minute)
	ann.call(http.StatusConflict, "POST /api/v1/games/"+game.Key+"/moves", `{"move": %q, "after": 0}`, game.Legal[0])
	if game = ann.reload(game); game.View.Level != 2 || !hidden(game) {
		t.Errorf("after the time ran out, the game is %+v", game)
	}

	// A client that never says that its cascade has ended gains only the time allowed for one.
	game = ann.clock(game, true)
	game = ann.move(game, game.Legal[0])
	if h.setClock(2*time.Minute + 20*time.Second); game.View.Level == 2 && ann.reload(game).Players[0].MsLeft > 20_000 {
		t.Errorf("the clock stood after a move: %+v", ann.reload(game))
	}
}

func TestNoMoveStopsAClockThatNeverPauses(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	ann := h.serveWeb().device("Ann")
	game := ann.clock(ann.start(`{"game": "blitz"}`), true)
	for _, move := range []string{"pause", " Pause "} {
		wantText(t, ann.call(http.StatusUnprocessableEntity, "POST /api/v1/games/"+game.Key+"/moves", `{"move": %q, "after": 0}`, move), "never pauses")
	}
	if h.setClock(10 * time.Second); ann.reload(game).Players[0].MsLeft != 50_000 {
		t.Errorf("after 10 s the game is %+v", ann.reload(game))
	}
}

func TestAnIDServesAsAKeyAndAWrongKeyTakesNoSeat(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	s := h.serveWeb()
	phone, laptop := s.device("Ann"), s.device("Ann")
	game := phone.clock(phone.start(`{"game": "bejeweled"}`), true)
	game = phone.clock(phone.move(game, game.Legal[0]), true) // a lucky swap ends the level, which stops the clock
	laptop.call(http.StatusNotFound, "GET /api/v1/games/"+game.Key+"9", "")
	game.Key = fmt.Sprint(game.ID)
	if !phone.reload(game).Players[0].Running || phone.clock(game, false).Players[0].Running {
		t.Error("by its ID, the game's clock does not run until it is paused")
	}
}

func TestAMatchIsPlayedWithoutStreamsAndKeepsItsResult(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	ann, bob := s.device("Ann"), s.device("Bob")
	const challenge = `{"game": "prs", "against": "Bob", "wins": 2}`
	ann.call(http.StatusAccepted, "POST /api/v1/games", challenge)
	bobs, anns := bob.start(`{"game": "prs", "against": "Ann"}`), ann.start(challenge)
	for i, throw := range []string{"paper", "rock", "scissors", "paper"} {
		if i > 0 {
			anns = ann.reload(apiGame{Key: "1"}) // the first round's ID
		}
		anns, bobs = ann.move(anns, "rock"), bob.move(bobs, throw)
	}
	s.restart()
	for _, key := range []string{bobs.Key, "1", fmt.Sprint(bobs.ID)} {
		for _, player := range []*webClient{ann, bob} {
			if end := player.reload(apiGame{Key: key}); !end.Over || end.Moves != 4 || end.ID != bobs.ID || end.Result.Headline != "Bob wins the match, 2 to 1!" {
				t.Errorf("match %s ended as %+v, %+v", key, end, end.Result)
			}
		}
	}
	bob.call(http.StatusConflict, "POST /api/v1/games/"+bobs.Key+"/moves", `{"move": "paper", "after": 3}`)
}

func TestAWatchersPageAsksForThePlayerByAnyName(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	const name = "R&D + #1 50%"
	game, kit := s.device(name).start(`{"game": "candy"}`), s.device("Kit")
	query := regexp.MustCompile(`data-stream="/api/v1/stream(.*)"`).FindStringSubmatch(kit.call(http.StatusOK, "GET /play/watch/"+url.PathEscape(name), ""))[1]
	kit.stream(html.UnescapeString(query)).await("game", game.Key)
}

func TestAChallengeLeadsToAMatchThatAThirdWatches(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	ann, bob := s.device("Ann"), s.device("Bob")
	annHears, bobHears, watching := ann.stream(""), bob.stream("?changes"), s.device("Kit")
	wantText(t, ann.call(http.StatusAccepted, "POST /api/v1/games", `{"game": "prs", "against": "Bob", "wins": 2}`), "The challenge stands")
	bobHears.await("news", "Ann challenges you")
	bobHears.await("changed", "")
	bobs := bob.start(`{"game": "prs", "against": "Ann", "wins": 2}`)
	annHears.await("seated", bobs.Key)
	kitHears := watching.stream("?watch=Ann")
	kitHears.await("game", bobs.Key)

	anns := ann.reload(bobs)
	for range 2 {
		anns = ann.move(anns, "rock")
		for _, seen := range []string{bobHears.await("game", `"name":"Ann","may_move":false`), kitHears.await("game", `"name":"Ann","may_move":false`)} {
			if strings.Contains(seen, `"throws":[`) && strings.Contains(seen, `"name":"Bob","may_move":true`) {
				t.Errorf("a throw is shown before the other is in: %s", seen)
			}
		}
		bobs = bob.move(bobs, "paper")
		kitHears.await("game", `"throws":[`)
		bobHears.await("game", `"throws":[`)
	}
	wantText(t, annHears.awaitGame(`"over":true`).Result.Headline, "Bob wins the match, 2 to 0")
}

func TestAMemberWhoGoesHomeFromAResultIsNoLongerPlaying(t *testing.T) {
	t.Parallel()
	s := newHome(t).serveWeb()
	ann, bob := s.device("Ann"), s.device("Bob")
	ann.playOut(ann.start(`{"game": "prs", "wins": 1}`))
	bobHears := bob.stream("?changes")
	ann.stream("?changes")
	for {
		if club := bob.call(http.StatusOK, "GET /play/lobby", ""); strings.Contains(club, `class="here"`) && !strings.Contains(club, "play/watch/Ann") {
			return
		}
		bobHears.await("changed", "")
	}
}

func TestARivalsBoardStaysHiddenInARace(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	s := h.serveWeb()
	ann, bob := s.device("Ann"), s.device("Bob")
	ann.call(http.StatusAccepted, "POST /api/v1/games", `{"game": "bejeweled", "against": "Bob"}`)
	bobs := bob.clock(bob.start(`{"game": "bejeweled", "against": "Ann"}`), true)
	if paused := bob.clock(bobs, false); !paused.Players[paused.Seat-1].Running {
		t.Error("a race's clock was paused")
	}
	for _, seen := range []string{
		ann.stream("?watch=Bob").await("game", bobs.Key), ann.call(http.StatusOK, "GET /api/v1/games/"+bobs.Key, ""),
		ann.call(http.StatusOK, fmt.Sprintf("GET /play/replay/%d/moves", bob.move(bobs, bobs.Legal[0]).ID), ""),
	} {
		if strings.Contains(seen, `"board"`) || strings.Contains(seen, "seed") {
			t.Errorf("Ann is shown what she has yet to play: %s", seen)
		}
	}
}

func TestTheAPIsExampleJoinsAndPlays(t *testing.T) {
	t.Parallel()
	needs(t, "python3")
	s := newHome(t).serveWeb()
	s.ok(os.WriteFile(filepath.Join(s.dir, "play.py"), []byte(codeBlocks(t, "python")[0]), 0o644))
	wantText(t, s.succeeded(s.finish(s.command("python3", "play.py", s.url+"/join/"+s.invite("Robot")), "")), "Robot cleared")
	wantText(t, s.tmge("", "report", "history"), "Candy Crush", "Robot")
}
