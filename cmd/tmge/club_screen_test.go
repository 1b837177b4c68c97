//go:build unix

package main

import (
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/play"
	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
)

const dailyCandy = "play candy --daily --no-animation"

// serveAtNoon starts a server whose clock stands still, and returns a copy of that day's Candy Crush.
func (h *home) serveAtNoon() (*server, *match3.State) {
	h.setClock(0)
	return h.serve(), mirrorOfDaily(time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC))
}

func mirrorOfDaily(day time.Time) *match3.State {
	game := candycrush.Game()
	return game.New(games.Setup{Rules: game.Rules, Seed: play.DailySeed(day), Seats: 1, Daily: true}).(*match3.State)
}

// swapByKeys makes a swap on the screen and in the test's copy of the game, and waits until it is shown.
func (s *screen) swapByKeys(t *testing.T, state *match3.State) {
	t.Helper()
	s.boardPlaces(state.View().Board)
	s.press(swapKeys(advance(t, state).Swap, 0))
	s.awaitBoard(state.View())
}

func (s *screen) awaitBoard(view match3.View) {
	s.t.Helper()
	if view.Fresh {
		s.step("Enter  start", "\r")
	}
	s.boardPlaces(view.Board)
}

func TestTheFullScreenOverSSHHasMouseAndResizing(t *testing.T) {
	t.Parallel()
	s, state := newHome(t).serveAtNoon()
	ann := s.member("Ann").sshOnScreen(dailyCandy)
	places, swap := ann.boardPlaces(state.View().Board), advance(t, state).Swap
	ann.mouse(places[swap.From], mousePress, mouseDrag)
	ann.mouse(places[swap.To()], mouseDrag, mouseRelease)
	ann.awaitBoard(state.View())
	ann.resize(50, 12)
	ann.await("It needs 80x23 and has 50x12.")
	ann.resize(80, 24)
	ann.step("Moves left", "\x1a") // Ctrl-Z stops no process
	ann.swapByKeys(t, state)
	ann.press("q")
	wantEqual(t, "status", ann.end(), 0)
	ann.await("Game 1 is unfinished.")
}

func TestEachClientHasItsOwnColoursAndCharacters(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.env = append(h.env, "NO_COLOR=1") // the server's own terminal does not count
	s := h.serve()
	features := map[string]string{
		"true colour": `[\[;][34]8;2;`, "256 colours": `[\[;][34]8;5;`, "16 colours": `\[(\d+;)?(3|4|9|10)[1-6]m`, "Unicode": `[^\x00-\x7f]`,
	}
	for name, client := range map[string]struct{ settings, has, lacks string }{
		"Ann": {"COLORTERM=truecolor", "true colour,Unicode", "256 colours"},
		"Bob": {"LC_ALL=C", "256 colours", "true colour,Unicode"},
		"Cy":  {"TERM=xterm", "16 colours,Unicode", "true colour,256 colours"},
		"Di":  {"NO_COLOR=1", "Unicode", "true colour,256 colours,16 colours"},
	} {
		member := s.member(name)
		member.sshOptions = []string{"SetEnv=" + client.settings}
		screen := member.sshOnScreen("play candy")
		screen.await("Moves left: 10")
		for feature, pattern := range features {
			found := regexp.MustCompile(pattern).MatchString(screen.output())
			if found && strings.Contains(client.lacks, feature) || !found && strings.Contains(client.has, feature) {
				t.Errorf("with %s, %s is %v", client.settings, feature, found)
			}
		}
	}
}

func TestThePlainScreensOverSSHEchoAndEdit(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann := s.member("Ann").sshOnScreen("play prs --plain")
	ann.step("instructions", "n\r")
	ann.step("Enter your choice:", "stone\x15ocx\x7fk\x01r")
	ann.step("Enter your choice: rock", "\r")
	ann.step("again", "\x03")
	wantEqual(t, "status", ann.end(), 130)
	wantEqual(t, "throws", s.sql(`SELECT throw FROM seats WHERE seat = 1`), "rock")
}

func TestAfterADroppedLinkAMemberIsBackInTheGame(t *testing.T) {
	t.Parallel()
	s, state := newHome(t).serveAtNoon()
	ann := s.member("Ann")
	// A client that is killed closes its socket, and one that is stopped does not.
	screen := ann.sshOnScreen(dailyCandy)
	for _, drop := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		screen.swapByKeys(t, state)
		s.ok(screen.cmd.Process.Signal(drop))
		screen = ann.sshOnScreen("--no-animation")
	}
	screen.swapByKeys(t, state)
	wantEqual(t, "games and moves", s.sql(`SELECT count(*), json_array_length(moves) FROM game_moves`), "1|3")
}

func TestAStoppedOrKilledServerLosesNothingThatWasShown(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	s, state := h.serveAtNoon()
	ann, bob := s.member("Ann"), s.member("Bob")
	full, plain := ann.sshOnScreen(dailyCandy), bob.sshOnScreen("--plain")
	full.swapByKeys(t, state)
	plain.await("choice")

	s.ok(s.cmd.Process.Signal(syscall.SIGTERM))
	for _, screen := range []*screen{full, plain} {
		wantEqual(t, "a member's status", screen.end(), 1)
		screen.await("the club's server is stopping")
	}
	s.cmd.Wait()
	wantEqual(t, "the server's status", s.cmd.ProcessState.ExitCode(), 143)

	for range 2 {
		ann.server = h.serve()
		ann.sshOnScreen("resume --no-animation").swapByKeys(t, state)
		ann.server.kill()
	}
	wantEqual(t, "games and moves", s.sql(`SELECT count(*), json_array_length(moves) FROM game_moves`), "1|3")
}

func TestWhatTheOrganiserDoesReachesARunningScreen(t *testing.T) {
	t.Parallel()
	s, state := newHome(t).serveAtNoon()
	ann := s.member("Ann")
	screen := ann.sshOnScreen(dailyCandy)
	screen.swapByKeys(t, state)

	s.tmge("", "players", "rename", "Ann", "Anna")
	screen.swapByKeys(t, state)
	wantEqual(t, "who made the moves", s.sql(`SELECT name, json_array_length(moves) FROM game_moves JOIN seats USING (game_id) JOIN players p ON p.id = player_id`), "Anna|2")

	elsewhere := newHome(t)
	elsewhere.tmge("n\nrock\nn\n", "play", "prs", "--player", "Zebedee")
	s.tmge("", "db", "backup", "backup.db")
	s.tmge(elsewhere.tmge("", "db", "export"), "db", "import", "-")
	wantText(t, ann.run("", "report history").stdout, "Zebedee")

	s.tmge("", "void", "1")
	screen.press(swapKeys(advance(t, state).Swap, 0))
	screen.await("made void")

	bob := s.member("Bob")
	s.tmge("", "club", "remove", "Anna")
	wantEqual(t, "status", screen.end(), 1)
	screen.await("taken this key out")

	// Only a restore needs the server stopped. After it, Ann's key is still removed and Bob is still a member.
	s.wantRefusal(s.try("", "db", "restore", "backup.db"), 1, "open in another program")
	s.kill()
	s.tmge("", "db", "restore", "backup.db")
	s = s.serve()
	ann.server, bob.server = s, s
	s.wantRefusal(ann.ssh("", "report"), 255, "knows no key")
	wantEqual(t, "finished games", s.succeeded(bob.run("", "report history --game prs --format json")), "[]\n")
}
