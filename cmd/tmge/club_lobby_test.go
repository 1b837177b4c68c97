//go:build unix

package main

import (
	"io"
	"strings"
	"testing"
)

// invited joins the club by an invitation, with the real ssh.
func (s *server) invited(name string) *computer {
	c := s.computer()
	s.succeeded(c.sshAs(s.codeIn(s.tmge("", "club", "invite", name, "--format", "json")), "", "club list"))
	return c
}

func (c *computer) talkOverSSH(line string) *conversation {
	return c.talkTo(c.sshCommand("anyone", "-T", line))
}

func TestTwoInvitedMembersMeetInTheLobbyAndRace(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	annsComputer, kitsComputer := s.invited("Ann"), s.invited("Kit")
	ann := annsComputer.sshOnScreen("--no-animation")
	ann.await("Only you")
	kit := kitsComputer.talkOverSSH("")
	kit.await("Here now: Ann.")
	ann.step("● Kit", "m2")
	ann.await("Waiting for Kit to answer.")
	kit.await("Ann challenges you: Candy Crush race.")
	wantEqual(t, "games dealt before the answer", s.tmge("", "report", "--format", "json"), "[]\n")

	kit.say("accept")
	ann.step("Ann v Kit · race", "r")
	ann.step("esign", "y")
	ann.await("The race goes on")
	kit.await("Moves left")
	kit.say("stop")
	kit.await("Kit wins!")
	ann.step("A rematch", "y")
	kit.await("Ann challenges you")
	kit.say("n")
	ann.step("Kit has declined", "\r")
	ann.await("Latest results", "Candy Crush Ann 0, Kit 0")
	wantText(t, s.tmge("", "report", "history"), "Ann", "Kit", "race")
	wantEqual(t, "the view", s.sql(`SELECT player, opponent, race, rated FROM results WHERE outcome = 'win'`), "Kit|Ann|1|1")
}

func TestTheSameCommandAcceptsAChallenge(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann, kit := s.member("Ann"), s.member("Kit")
	for _, game := range []struct{ line, anns, kits, end string }{
		{"prs --wins 2", "rock\nrock\n", "paper\npaper\n", "Kit wins the match, 2 to 0!"},
		{"duel", "\n1\n1\n", "\n2\n2\n", "Kit: Battle Axe"},
		{"candy", everySwap(60), "resign\n", "Ann's run is over|Ann wins!"},
	} {
		// Ann types her moves ahead, before Kit has accepted.
		challenger := ann.talkOverSSH("play " + game.line + " --against Kit")
		go io.WriteString(challenger.input, game.anns)
		challenger.await("Kit is away")
		wantText(t, s.succeeded(kit.run(game.kits, "play "+game.line+" --against Ann")), "Kit")
		challenger.await(strings.Split(game.end, "|")...)
		wantEqual(t, "Ann's status", challenger.end(), 0)
	}
	wantEqual(t, "the games", s.sql(`SELECT game, count(*) FROM results GROUP BY 1`), "candycrush|2\nknightfight|2\nprs|4")
	s.wantRefusal(ann.run("", "play prs --against Zed"), 1, `no member "Zed"`)
}

func TestChallengesOutlastAKilledServer(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann, kit := s.member("Ann"), s.member("Kit")
	sent := ann.run("", "play candy --against Kit")
	wantEqual(t, "status", sent.status, 0)
	wantText(t, sent.stderr, "You challenged Kit: Candy Crush race.", "stands until")
	typed := "challenge Zed prs\nchallenge Kit quest\nchallenge Kit prs wins\nchallenge anyone bejeweled relaxed\nquit\nlobby\nchallenge\n1\nduel\nwithdraw\n"
	wantText(t, s.succeeded(ann.run(typed, "")), `No other member is called "Zed"`, "for one player", "takes a number from 1", "The challenge is withdrawn.")
	s.kill()
	s.tmge("", "players", "rename", "Ann", "Anna")
	*s = *s.serve()

	menu := s.succeeded(kit.run("decline\nlobby\naccept anna\nresign\n", ""))
	wantText(t, menu, "Anna challenges you: Candy Crush race.", "Anna challenges anyone: Bejeweled race, relaxed.", "Kit has resigned.")
	wantEqual(t, "the withdrawn duel is offered", strings.Contains(menu, ": KnightFight"), false)
	wantText(t, s.succeeded(ann.run("", "")), "Since your last visit:", "Kit has declined your challenge: Candy Crush race.",
		"Kit has accepted", "It is your turn against Kit: Bejeweled race")
}

func TestAChallengeLeavesATimedBoardAloneAndADroppedLinkLeadsBackToIt(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.setClock(0)
	s := h.serve()
	ann, kit := s.member("Ann"), s.member("Kit")
	dead := ann.sshOnScreen("play bejeweled --no-animation")
	dead.step("Enter", "\r")
	dead.await("Line up three")
	belowTitle := func(s *screen) string {
		_, rest, _ := strings.Cut(s.text(), "\n")
		return rest
	}
	dead.await("q leave")
	before := belowTitle(dead)
	s.succeeded(kit.run("", "play prs --against Ann"))
	dead.await("Kit challenges you")
	wantEqual(t, "the board under the news", belowTitle(dead), before)

	back := ann.sshOnScreen("play bejeweled --no-animation")
	dead.await("moved to your")
	back.step("Enter", "\r")
	back.until("the same board", func() bool { return belowTitle(back) == before })
}

func TestAMatchOnTheFullScreenGoesOnAfterADroppedLinkAndHasARematch(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	annsComputer, kitsComputer := s.member("Ann"), s.member("Kit")
	kit := kitsComputer.sshOnScreen("--no-animation")
	ann := annsComputer.sshOnScreen("play prs --wins 1 --against Kit --no-animation")
	kit.step("g Ann challenges you", "g")
	kit.step("decline", "y")
	kit.await("Enter your choice")
	ann.step("Enter your choice", "r")
	kit.await("Ann is waiting for you")
	kit.cmd.Process.Kill()
	ann.await("Waiting for Kit to come to the table")

	kit = kitsComputer.sshOnScreen("--no-animation")
	kit.step("Enter your choice", "p")
	ann.step("Kit wins the match", "y")
	kit.step("Ann wants a rematch", "y")
	ann.step("Ann 0 ○  first to 1  Kit 0 ○", "s")
	kit.step("Ann is waiting for you", "p")
	kit.await("Ann wins the match")
}
