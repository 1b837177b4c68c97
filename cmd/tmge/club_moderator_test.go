//go:build unix

package main

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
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

// typed joins what is typed at a run of plain prompts.
func typed(answers ...string) string { return strings.Join(answers, "\n") + "\n" }

func TestAModeratorRunsTheClubFromThePlainMenu(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	mod, ann := s.member("Mo"), s.member("Ann")
	s.member("Bob")
	s.member("Cy")
	s.tmge("Sir Rude\nspear\nBob\naxe\nplate\nplate\ny\nn\n", "play", "duel", "--player", "Ann", "--player", "Bob")
	s.tmge("", "club", "name", "Third Floor")
	s.tmge("", "club", "moderator", "add", "Mo")

	wantText(t, mod.run(typed("club",
		"notice", strings.Repeat("x", 201), "Finals on Friday",
		"start", "Spring", "league", "candy", "2020-01-01", "2d", "3d", "1d", "", "week", "",
		"start", "Cup", "1", "paper", "2", "", "10m", "", "Ann, Bobb", "Ann, Bob, Cy",
		"manage", "Cup", "award", "due", "award Cy",
		"manage", "Cup", "deadlines", "5m",
		"start", "Mine", "league", "candy", "", "", "", "",
		"member remove",
		"knight's", "Rude",
		"void", "1", "y", "put", "1", "y",
		"invite", "Ann", "Dee",
	), "").stdout,
		"You are a moderator now", "at most 200 characters", "in the past", "not after its start", "Made Spring", "did you mean Bob?\n",
		"knock-out of 3, first to 2", "Awarded to Cy", "league of 4", "or your rival in an event", "Hid the name of Ann's knight",
		"Made 1 game void.", "Put 1 game back.", "The name Ann is taken", "Send this to Dee")

	shown := ann.run(typed("club", "log", "list"), "").stdout
	wantText(t, shown, "Third Floor\nNotice: Finals on Friday\n", "Mo: Invited Dee.", "Mo: Cup: Awarded to Cy", "Mo (moderator): last seen")
	if strings.Contains(shown, "Void games") || strings.Contains(shown, "Dee: invited") {
		t.Errorf("a plain member is shown what is a moderator's:\n%s", shown)
	}
	wantText(t, s.tmge("exit\n"), "Third Floor\nNotice: Finals on Friday\n")
	wantText(t, s.tmge("", "db", "check"), "1 game")
}

func TestAModeratorRunsTheClubFromTheFullScreen(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	s.member("Bob")
	home := s.member("Mo").sshOnScreen("--no-animation")
	home.await("p Club: members")
	s.tmge("", "club", "notice", "Cake at three")
	s.tmge("", "club", "moderator", "add", "Mo")
	home.await("┃ Cake at three", "p Club: moderate")
	s.tmge("", "club", "notice", "--clear")
	home.until("the notice to go", func() bool { return !strings.Contains(home.text(), "┃ Cake") })

	home.press("p")
	home.step("Set the notice", "notice\r")
	home.step("What is the notice?", "Finals on Friday\r")
	home.step("┃ Finals on Friday", "p")
	home.step("Remove a member", "a member\r")
	home.step("Bob: never seen", "\r")
	home.step("Shut Bob out of the club?", "\r")
	home.await("Removed Bob from the club")

	s.tmge("", "event", "new", "knockout", "Cup", "--game", "prs", "--player", "Bob", "--player", "Cy")
	s.tmge("", "event", "award", "Cup", "Bob", "Cy")
	home.press("e")
	home.step("n new event", "n")
	home.step("What is the event called?", "Plate\r")
	home.step("You are ticked, so you will make no ruling", "q")
	home.step("n new event", "\r")
	home.step("m manage", "m")
	home.step("Disqualify a player", "\x1b[B\r")
	home.step("▸ Bob", "\r")
	home.await("Disqualified, and so without a title: Bob.")
	wantText(t, s.tmge("", "event", "show", "Cup"), "won by Cy", "Disqualified, and so without a title: Bob.")

	s.tmge("", "club", "name", "Third Floor")
	s.fullScreen("--no-animation").await("Third Floor", "┃ Finals on Friday")
}

func TestAMemberAddsAndRemovesDevicesFromTheScreens(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve("--http", "127.0.0.1:0")
	ann, desktop := s.member("Ann"), s.computer()
	wantText(t, ann.run(typed("club", "device"), "").stdout, "your last cannot be removed")

	home := ann.sshOnScreen("--no-animation")
	home.step("p Club: members", "p")
	home.step("Add a phone or computer", "\r")
	home.await("r QR code")
	code := regexp.MustCompile(`/join/(\w{26})`).FindStringSubmatch(home.text())[1]
	home.press("r")
	home.await("█ ▄▄▄▄▄ █")
	s.succeeded(desktop.sshAs(code, "", "report"))

	wantText(t, desktop.run(typed("club", "device", "1", "y"), "").stdout, "(in use here)", "Removed the key "+ssh.FingerprintSHA256(ann.key.PublicKey()))
	s.wantRefusal(ann.ssh("", "report"), 255, "knows no key")
}
