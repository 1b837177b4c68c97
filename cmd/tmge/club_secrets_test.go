//go:build unix

package main

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// everyReading lists the commands by which a member can read, in every format, what the club has played.
func everyReading(ids ...string) (lines []string) {
	for _, report := range []string{
		"report history", "report stats", "report summary", "report leaderboard", "report levels", "report daily", "report season",
		"report quest", "report player Kit", "report versus Ann Kit", "report progress Kit", "report achievements Kit",
		"report standings Cup",
		"report fixtures Cup", "event list", "event show Cup", "club list",
	} {
		lines = append(lines, report, report+" --format json", report+" --format csv")
	}
	for _, id := range ids {
		lines = append(lines, "replay "+id, "replay "+id+" --format json", "review "+id, "review "+id+" --format json")
	}
	return append(lines, "report html", "review", "train", "")
}

// readAll runs command lines on one connection, and returns all that they print.
func (c *computer) readAll(lines ...string) string {
	client := c.dial()
	defer client.Close()
	var all strings.Builder
	for _, line := range lines {
		session, err := client.NewSession()
		c.ok(err)
		output, _ := session.CombinedOutput(line) // a refusal is read too
		all.WriteString("$ " + line + "\n" + string(output))
	}
	return all.String()
}

func (s *server) page() string {
	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(s.announced))
	s.ok(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	s.ok(err)
	return string(body)
}

// boardsIn returns patterns for the boards on which a game's moves were made, in text or in JSON.
func (h *home) boardsIn(id string) (boards []*regexp.Regexp) {
	var replay struct{ Moves []struct{ Board []string } }
	h.ok(json.Unmarshal([]byte(h.tmge("", "replay", id, "--format", "json")), &replay))
	for _, move := range replay.Moves {
		tiles := strings.Split(strings.Join(move.Board, ""), "")
		for i := range tiles {
			tiles[i] = regexp.QuoteMeta(tiles[i])
		}
		boards = append(boards, regexp.MustCompile(strings.Join(tiles, `[^A-Z]*`)))
	}
	if len(boards) == 0 {
		h.t.Fatalf("game %s has no moves", id)
	}
	return boards
}

func showsAny(text string, boards []*regexp.Regexp) bool {
	for _, board := range boards {
		if board.MatchString(text) {
			return true
		}
	}
	return false
}

func TestNoCommandShowsASeedOrPlayThatIsStillAhead(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	s := h.serve("--http", "127.0.0.1:0")
	ann, kit := s.member("Ann"), s.member("Kit")
	s.tmge("", "event", "new", "league", "Cup", "--game", "candy", "--everyone")
	kit.run(everySwap(1), "event play Cup")
	kit.run(everySwap(1)+"resign\n", "play candy --daily")
	seed := strings.TrimSpace(s.sql("SELECT seed FROM games WHERE id = 1 AND finished_at IS NULL"))
	race, daily := s.boardsIn("1"), s.boardsIn("2")

	seen := ann.readAll(everyReading("1", "2")...) + s.page() + s.succeeded(ann.ssh("", "replay 1-2"))
	wantText(t, seen, "once you have ended that level yourself", `"seed":null`, "its review must wait")
	if strings.Contains(seen, seed) || showsAny(seen, race) || showsAny(seen, daily) {
		t.Errorf("Ann is shown the seed %s, or a board of Kit's:\n%s", seed, seen)
	}
	own := kit.readAll("replay 1", "replay 1 --format json", "review 1")
	if strings.Contains(own, seed) || !showsAny(own, race) {
		t.Errorf("Kit is shown the seed %s, or not his own run:\n%s", seed, own)
	}

	ann.run("resign\n", "play candy --daily")
	for _, line := range []string{"replay 2", "replay 2 --format json"} {
		if seen := ann.ssh("", line).stdout; !showsAny(seen, daily[:1]) || showsAny(seen, daily[len(daily)-1:]) {
			t.Errorf("with just level 1 ended, %q shows:\n%s", line, seen)
		}
	}
}

func TestAMemberTouchesNobodyElsesGame(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann, kit := s.member("Ann"), s.member("Kit")
	kit.run("hint\n", "play candy")
	s.tmge("hint\n", "play", "candy", "--player", "Ann", "--player", "Kit")
	ann.run("hint\n", "play candy")
	ann.run("hint\n", "play quest")
	s.tmge("", "void", "4")
	s.tmge("", "event", "new", "league", "Cup", "--game", "candy", "--everyone")
	before := s.tmge("", "db", "export")

	s.wantRefusal(ann.ssh("resign\n", "resume 1"), 1, "not yours")
	s.wantRefusal(ann.run("resign\n", "resume 1 --player Kit"), 1, "not yours")
	s.wantRefusal(ann.run("resign\n", "resume 2"), 1, "at one keyboard")
	s.wantRefusal(ann.run("resign\n", "resume 4"), 1, "is void; tell the club's organiser")
	for _, line := range []string{
		"train --player Kit", "play quest --player Kit", "event play Cup --player Kit", "event award Cup Ann Kit",
		"event withdraw Cup Kit", "event close Cup", "event remove Cup", "void 1 --undo", "players merge Kit Ann",
	} {
		s.wantRefusal(ann.run("", line), 2, "not available over SSH")
	}
	wantText(t, ann.run("7\n8\n", "").stderr, "Only the club's organiser")
	wantText(t, ann.run("", "resume --player Kit").stdout, "Resuming game 3")
	afterHeading := func(export string) string { return export[strings.Index(export, `"players"`):] }
	wantEqual(t, "the ledger", afterHeading(s.tmge("", "db", "export")), afterHeading(before))

	kit.run("hint\n", "play candy")
	screen := ann.sshOnScreen("")
	screen.step("Resume (1 unfinished)", "7r") // 7 opens Players at a local keyboard, and must do nothing for a member
	screen.step("Which game goes on?", "x")
	screen.step("resigns it", "y")
	screen.await("Game 3 is resigned.")
	wantEqual(t, "the games", s.sql("SELECT group_concat(void || (finished_at IS NOT NULL), ' ') FROM games"), "00 00 01 10 00")
}

func TestALedgerInTroubleShowsMembersNoPath(t *testing.T) {
	t.Parallel()
	troubles := map[string]func(*server){
		"moved": func(s *server) { s.ok(os.Rename(s.ledger(), s.ledger()+".old")) },
		"damaged": func(s *server) {
			s.sql("ALTER TABLE seats RENAME TO lost; ALTER TABLE events RENAME TO lost_events")
		},
		"refusing": func(s *server) {
			s.sql("CREATE TRIGGER refuse BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'no'); END")
		},
	}
	for name, cause := range troubles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newHome(t).serve()
			ann, _ := s.member("Ann"), s.member("Kit")
			s.tmge("", "event", "new", "league", "Cup", "--game", "candy", "--everyone")
			ann.run("hint\n", "play candy")
			client := ann.dial()
			cause(s)
			var seen strings.Builder
			for line, input := range map[string]string{
				"play prs": "n\nrock\nn\n", "play candy --daily": "hint\n", "play quest": "hint\n", "resume 1": "resign\n", "event play Cup": "hint\n",
				"play duel --against Kit": "", "club invite": "", "replay 1": "", "review": "", "train": "", "report html": "",
				"report player Ann": "", "event show Cup": "", "--version": "", "": "5\n6\n10\n11\n",
			} {
				session, err := client.NewSession()
				s.ok(err)
				session.Stdin = strings.NewReader(input)
				output, _ := session.CombinedOutput(line)
				seen.WriteString("$ " + line + "\n" + string(output))
			}
			wantText(t, seen.String(), "ledger")
			if strings.Contains(seen.String(), s.dir) || strings.Contains(seen.String(), "tmge.db") {
				t.Errorf("a member is told a path:\n%s", seen.String())
			}
		})
	}
}

func TestAMembersTextStaysText(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve("--open")
	kit, eve := s.member("Kit"), s.computer()
	const steering, name = "\x1b]0;x\a\n\u009b2J\n", `<b>=1" level=ERROR`
	s.succeeded(eve.sshAs("join", steering+"\u202e"+name+"\n", "club list"))
	s.computer().sshAs("a\x1b[2Jb", "", "report")
	eve.ssh(steering+"\u202e<i>Sir\n1\ny\n1\ny\nn\n", "play duel")
	eve.ssh("", "report player '\x1b[2J'")

	seen := kit.readAll("replay 1", "report history", "club list", "report leaderboard")
	wantText(t, seen, name, "<i>Sir")
	if found := regexp.MustCompile("[\x1b\a\u009b\u202e]").FindString(seen + s.log()); found != "" {
		t.Errorf("%q reaches another member or the log:\n%q\n%q", found, seen, s.log())
	}
	wantText(t, s.log(), `player="<b>=1\" level=ERROR"`)
	if page := kit.run("", "report html").stdout; strings.Contains(page, "<b>=1") || !strings.Contains(page, "&lt;b&gt;=1") {
		t.Errorf("the page has the name as markup, or not at all")
	}
}

func TestCtrlZStopsOnlyAClockThatMayStop(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	s := h.serve()
	ann, kit := s.member("Ann"), s.member("Kit")
	s.tmge("", "event", "new", "league", "Cup", "--game", "bejeweled", "--everyone")
	solo, race := ann.sshOnScreen("play bejeweled --no-animation"), kit.sshOnScreen("event play Cup --no-animation")
	for _, screen := range []*screen{solo, race} {
		screen.step("Enter  start", "\r")
		screen.await("Line up three")
	}
	race.press("\x1a")
	solo.press("\x1a")
	solo.await("Paused")
	h.setClock(4 * time.Second)
	race.await("Time Left: 6")
	solo.press("x")
	solo.await("Time Left: 10")
}
