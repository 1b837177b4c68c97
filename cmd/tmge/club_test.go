//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

func TestPeopleJoinWithTheRealSSH(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve("--open", "--address", "games.example.org:22")
	laptop, desktop, stranger := s.computer(), s.computer(), s.computer()
	s.wantRefusal(laptop.ssh("", "report"), 255, "knows no key", "ssh -p 22 join@games.example.org")

	code := regexp.MustCompile(`^ssh -p 22 (\w+)@games.example.org\n$`).FindStringSubmatch(s.tmge("", "club", "invite", "Mary Ann"))[1]
	joined := laptop.sshAs(code, "", "club invite --format json")
	wantText(t, joined.stderr, "Welcome to the club, Mary Ann.", ssh.FingerprintSHA256(laptop.key.PublicKey()))
	s.wantRefusal(stranger.sshAs(code, "", "report"), 255, "has been used")
	wantEqual(t, "a report", s.succeeded(desktop.sshAs(s.codeIn(joined.stdout), "", "report --format json")), "[]\n")

	seen := s.succeeded(stranger.sshAs("join", "mary ann\nBob\n", "club list --format csv"))
	wantText(t, seen, "Mary Ann,", ssh.FingerprintSHA256(stranger.key.PublicKey()))
	wantEqual(t, "keys that a member sees", strings.Count(seen, "SHA256"), 1)
	wantEqual(t, "keys that the organiser sees", strings.Count(s.tmge("", "club"), "SHA256"), 3)
	if export := s.tmge("", "db", "export"); strings.Contains(export, "SHA256") || strings.Contains(s.log(), code) {
		t.Errorf("a key or code has got out:\n%s%s", export, s.log())
	}

	s.tmge("", "club", "remove", "mary ann", "--key", ssh.FingerprintSHA256(laptop.key.PublicKey()))
	s.tmge("", "players", "rename", "Mary Ann", "Mary")
	s.wantRefusal(laptop.ssh("", "report"), 255, "knows no key")
	wantText(t, desktop.ssh("", "club invite --format json").stdout, `"player":"Mary"`)
}

func TestLinksAndRemovingOnesOwnKeys(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.wantRefusal(h.try("", "club", "invite", "Ann", "--link"), 1, "no web address", "--http")
	wantText(t, h.tmge("", "club", "list"), "no members yet")
	wantText(t, h.tmge("", "club", "invite", "Ann", "--format", "json"), `"url":null`)

	s := h.serve("--http", "127.0.0.1:0")
	ann, desktop := s.member("Ann"), s.computer()
	link := regexp.MustCompile(`^http://127.0.0.1:\d+/join/(\w{26})\n$`)
	if got := s.tmge("", "club", "invite", "Bob", "--link"); !link.MatchString(got) {
		t.Errorf("the organiser's link is %q", got)
	}
	wantText(t, s.succeeded(ann.finish(ann.sshCommand("anyone", "-tt", "club invite --link"), "")), "/join/", "█ ▄▄▄▄▄ █")

	annsKey, desktopsKey := ssh.FingerprintSHA256(ann.key.PublicKey()), ssh.FingerprintSHA256(desktop.key.PublicKey())
	s.wantRefusal(ann.run("", "club remove --key "+annsKey), 1, "your last key")
	s.succeeded(desktop.sshAs(link.FindStringSubmatch(ann.run("", "club invite --link").stdout)[1], "", "report"))
	wantText(t, s.succeeded(desktop.run("", "club remove --key "+annsKey)), "Removed the key "+annsKey, desktopsKey+" came from it")
	s.wantRefusal(ann.ssh("", "report"), 255, "knows no key")
}

func TestAMemberIsRefusedWhatIsTheOrganisers(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve()
	ann := s.member("Ann")
	for _, line := range []string{
		"db path", "db export", "db --help", "help db", "players", "void 1", "simulate --games 1", "serve", "man", "completion bash",
		"club add Bob -", "club remove Ann", "club remove", "club invite Bob", "club invite Ann", "event new league Cup --game prs --everyone",
		"report --db other.db", "--db=other.db report", "report html --output page.html", "report html -o page.html",
		"play prs --seed 1", "--seed 1", "play prs --player Bob", "--player Bob",
		"__complete report --player ''", "--plain __completeNoDesc report", "scp -t .", "sh -c id", "report; id", "report player O'Brien",
	} {
		t.Log(line)
		s.wantRefusal(ann.run("", line), 2, "tmge: ")
	}
	help := ann.run("", "help").stdout + ann.run("", "club -h").stdout + ann.run("", "play -h").stdout
	if closed := regexp.MustCompile(`--db|--seed|--player|\n  (db|serve|void|add) `).FindString(help); closed != "" {
		t.Errorf("the help offers %q", closed)
	}
	for _, name := range []string{"other.db", "page.html"} {
		if _, err := os.Stat(filepath.Join(s.dir, name)); err == nil {
			t.Errorf("%s was written", name)
		}
	}
}

func TestAMemberIsToldCommandsAsTheyCanTypeThem(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve("--address", "club.example:22")
	ann := s.member("Ann")
	s.member("Bob")
	s.wantRefusal(ann.run("", "report player Zoe"), 1, "no player", "`ssh -p 22 club.example club list`")
	s.wantRefusal(ann.run("", "db check"), 2, "`tmge db check` is for the organiser", "`ssh -p 22 club.example help`")
	s.wantRefusal(ann.run("", "candy"), 2, "the club has no command", "`ssh -t -p 22 club.example play candycrush`")
	wantText(t, ann.run("", "resume").stdout, "`ssh -p 22 club.example` starts")
	s.tmge("", "event", "new", "league", "St. Kit's Cup", "--game", "prs", "--everyone")
	wantText(t, ann.run("", `event show "St. Kit's Cup"`).stdout, "`ssh -t -p 22 club.example event play "+`'"St. Kit'\''s Cup"'`)

	help := ann.run("", "event -h").stdout + ann.run("", "report -h").stdout + ann.run("", "help").stdout
	wantText(t, help, "  ssh -t -p 22 club.example event play Friday\n", "  ssh -p 22 club.example report leaderboard --format json\n")
	if closed := regexp.MustCompile(`event new|invite Itzel|The ledger:`).FindString(help + ann.run("", "club -h").stdout); closed != "" {
		t.Errorf("the help offers %q", closed)
	}
}

func TestRemovingAMemberNamesTheEventsThatWaitForThem(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.tmge("", "club", "invite", "Ann")
	h.tmge("", "club", "invite", "Mary Lou")
	h.tmge("", "event", "new", "league", "Winter", "--game", "prs", "--everyone")
	wantText(t, h.tmge("", "club", "remove", "mary lou"), "Their games stay.", "`tmge event withdraw Winter \"Mary Lou\"`")
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	s, other := newHome(t).serve(), newHome(t)
	wantText(t, s.announced, "Listening on 127.0.0.1:", "tmge club invite", "--listen :2222")
	link := filepath.Join(other.dir, "link.db")
	s.ok(os.Symlink(s.ledger(), link))
	s.wantRefusal(other.try("", "serve", "--listen", "127.0.0.1:0", "--db", link), 1, "already running")
	s.wantRefusal(other.try("", "serve", "--listen", s.address), 1, "already in use", "--listen")
	s.wantRefusal(other.try("", "serve", "--listen", "127.0.0.1:0", "--http", s.address), 1, "already in use", "--http")
	s.wantRefusal(other.try("", "serve", "--listen", "2222"), 2, "HOST:PORT")
	s.wantRefusal(other.try("", "serve", "--address", "a b:22"), 2, "HOST:PORT")
}

func TestMovingAClubSaysToBringTheKeyOfTheNotifications(t *testing.T) {
	t.Parallel()
	old, moved := newHome(t), newHome(t)
	backup := filepath.Join(old.dir, "backup.db")
	old.tmge("", "club", "notify", "add", "http://127.0.0.1:1/hook")
	wantText(t, old.try("", "db", "backup", backup).stderr, "also copy "+old.ledger()+".notify-key")
	wantText(t, moved.try("", "db", "restore", backup).stderr, "Copy the .notify-key file", moved.ledger()+".notify-key")
	moved.ok(os.Rename(old.ledger()+".notify-key", moved.ledger()+".notify-key"))
	wantEqual(t, "the notes with the key in place", moved.try("", "db", "restore", backup).stderr, "")
}

func TestMovingAClubSaysToBringItsHostKey(t *testing.T) {
	t.Parallel()
	old, moved := newHome(t).serve(), newHome(t)
	fingerprint, backup := regexp.MustCompile(`SHA256:\S+`).FindString(old.announced), filepath.Join(old.dir, "backup.db")
	wantText(t, old.try("", "db", "backup", backup).stderr, "host key is not in the backup", old.ledger()+".host-key")
	wantText(t, moved.try("", "db", "restore", backup).stderr, fingerprint, "copy the .host-key file", moved.ledger()+".host-key")
	forgot := moved.serve()
	forgot.kill()
	wantText(t, forgot.log(), fingerprint, "stop the server and copy")

	moved.ok(os.WriteFile(moved.ledger()+".host-key", []byte(readFile(t, old.ledger()+".host-key")), 0o600))
	wantText(t, moved.serve().announced, fingerprint)
}

func TestTheServedPageIsCurrent(t *testing.T) {
	t.Parallel()
	s := newHome(t).serve("--http", "127.0.0.1:0")
	wantText(t, s.page(), "</html>")
	s.tmge("n\nrock\nn\n", "play", "prs", "--player", "Zebedee")
	// A page that was slow to build is served again for a while.
	for deadline := time.Now().Add(hangTimeout); !strings.Contains(s.page(), "Zebedee"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the new game never reaches the page")
		}
	}
}
