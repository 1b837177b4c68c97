//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestAModeratorRunsTheClubOverSSH(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	mod, ann := s.member("Mo"), s.member("Ann")
	s.member("Bob")
	s.tmge("Sir Rude\nspear\nBob\naxe\nplate\nplate\ny\nn\n", "play", "duel", "--player", "Ann", "--player", "Bob")
	s.wantRefusal(mod.run("", "void 1"), 2, "for the organiser and the moderators")
	wantText(t, s.tmge("", "club", "moderator", "add", "mo"), "Mo is now a moderator.")

	for _, line := range []string{"club name X", "club moderator add Ann", "club add Ann -", "db backup x", "players add X", "event new league L --game prs --db x"} {
		s.wantRefusal(mod.run("", line), 2, "not available over SSH")
	}
	wantText(t, mod.run("", "help club").stdout, "You are a moderator", "notice")
	wantText(t, mod.run("", "club notice Finals <b>on</b> Friday").stdout, "every home")
	wantText(t, mod.run("", "event new league March --game candy --player Ann --player Bob").stdout, "March")
	wantText(t, mod.run("", "event award March Ann Bob").stdout, "Awarded to Ann")
	wantText(t, mod.run("", "club knights").stdout, "Sir Rude")
	wantText(t, mod.run("", "club hide 1").stdout, "Hid the name of Ann's knight in game 1")
	for _, line := range []string{"replay 1", "replay 1 --format json", "report html", "club log"} {
		if shown := ann.run("", line); shown.status != 0 || strings.Contains(shown.stdout, "Rude") {
			t.Errorf("%s: %+v", line, shown)
		}
	}
	wantText(t, s.tmge("", "db", "check"), "1 game")
	wantText(t, mod.run("", "void 1").stdout, "Made 1 game void. `ssh ")
	wantText(t, s.computer().sshAs(s.codeIn(mod.run("", "club invite Cy --format json").stdout), "", "club list").stdout, "Cy", "Mo*")
	wantText(t, mod.run("", "club remove Cy").stdout, "Removed Cy")
	wantText(t, ann.run("", "club log").stdout, "Mo: Removed Cy from the club.", "Mo: Made 1 game of Ann and Bob void: 1.", "Mo: March: Awarded to Ann")

	s.tmge("", "club", "moderator", "remove", "Mo")
	s.wantRefusal(mod.run("", "club remove Ann"), 2, "only the organiser can remove")
}

func TestTheListShowsWhoIsConnectedUntilTheServerDies(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	s.member("Bob")
	s.member("Ann").sshOnScreen("--no-animation").await("Playing: Ann")
	connected := func() int { return strings.Count(s.tmge("", "club", "list", "--format", "csv"), ",true,false") }
	wantText(t, s.tmge("", "club", "list"), "Ann     connected", "Bob     never")
	if connected() != 1 {
		t.Error("the CSV does not have Ann alone as connected")
	}
	if s.kill(); connected() != 0 {
		t.Error("a dead server still has someone connected")
	}
	if s.home.serve(); connected() != 0 {
		t.Error("a new server has the last one's members connected")
	}
}
