package ssh

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"tmge/repo"
)

// borrowed is someone else's public key, which can be offered but not proved.
type borrowed struct{ gossh.Signer }

func (borrowed) Sign(io.Reader, []byte) (*gossh.Signature, error) {
	return nil, errors.New("no private key")
}

func TestJoiningByInvitation(t *testing.T) {
	r := newRig(t, nil)
	invitation, err := r.register.Invite(t.Context(), "Ann")
	r.ok(err)
	ann, bob := newKey(), r.member("Bob")
	r.want(r.refusal("ann", ann), "knows no key", "tmge club invite")
	r.want(r.refusal("join", ann), "tmge club invite")
	r.want(r.refusal(invitation.Code), "offered no key", "was not used", "ssh-keygen")
	r.want(r.refusal(invitation.Code, bob), "another player's")
	r.refusal(invitation.Code, borrowed{newKey()})

	r.want(r.signIn(invitation.Code, ann).start("who").end(), "Ann|Welcome to the club, Ann.", gossh.FingerprintSHA256(ann.PublicKey()), "|0")
	r.want(r.refusal(invitation.Code, newKey()), "has been used")
	var agent []gossh.Signer
	for range 30 {
		agent = append(agent, newKey())
	}
	r.want(r.signIn("Bob", append(agent, ann)...).start("who").end(), "Ann||0")
	if strings.Contains(r.log.String(), invitation.Code) {
		t.Fatal("the code is in the log")
	}
}

func TestJoiningAnOpenClub(t *testing.T) {
	r := newRig(t, func(c *Config) {
		c.Open = true
		c.WatchKey = func(_ context.Context, key repo.ClubKey, _ func()) {
			if key.Player.ID == 0 {
				t.Error("a stranger's key is watched, and would lapse while they choose a name")
			}
		}
	})
	r.member("Ann")
	key := newKey()
	r.want(r.refusal("bob", key), "join@127.0.0.1")
	stranger := r.signIn("join", key)
	asked := stranger.start("who")
	if _, err := stranger.NewSession(); err == nil {
		t.Fatal("a stranger has a second session")
	}
	asked.send("ann\n").in.Close()
	r.want(asked.end(), "is taken", "you have not joined", "|1")
	r.refusal("bob", key)

	joining := r.signIn("join", key).start("cat").send("\x1b]0;x\a\nBob\r\nthe rest\n")
	joining.in.Close()
	r.want(joining.end(), `read "the rest"`, "control characters", "Welcome to the club, Bob.", "|0")
	r.want(r.signIn("join", key).start("who").end(), "Bob||0")
}

func TestAMemberGetsNothingButCommands(t *testing.T) {
	r := newRig(t, nil)
	c := r.signIn("", r.member("Ann"))
	if _, err := c.Dial("tcp", r.address); err == nil {
		t.Error("a port was forwarded")
	}
	if _, err := c.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a port was opened")
	}
	r.want(c.start("env", func(session *gossh.Session) error {
		agent, _ := session.SendRequest("auth-agent-req@openssh.com", true, nil)
		if agent || session.RequestSubsystem("sftp") == nil || session.Setenv("TMGE_DB", "other.db") == nil || session.Setenv("TZ", "Asia/Tokyo") == nil {
			t.Error("a request was granted")
		}
		return session.Setenv("LANG", "C")
	}).end(), "[LANG=C]|a note|7")
	r.want(c.start("who O'Brien").end(), "|tmge: the command has a quote", "|2")
}

func TestATerminalEchoesAndEditsLines(t *testing.T) {
	r := newRig(t, nil)
	c := r.signIn("", r.member("Ann"))
	cat := c.start("cat", withTerminal).send("rocx").await("rocx").send("\x7fk\r").await("read \"rock\"\r\n")
	cat.send("junk\x15é\x1a\r").await(`read "é"`)
	r.want(cat.send("\x04").end(), "||0")
	r.want(c.start("wait", withTerminal).await("waiting").send("ahead\x03").end(), "^C\r\n||130")
}

func TestAWindowIsFollowedWithinTheLimit(t *testing.T) {
	r := newRig(t, nil)
	screen := r.signIn("", r.member("Ann")).start("screen", withTerminal).await("{80 24}").send("\x03")
	r.ok(screen.WindowChange(40, 120))
	screen.await("{120 40}")
	r.ok(screen.WindowChange(60000, 60000))
	screen.await("{400 120}")
}

func TestRemovalEndsAMembersConnections(t *testing.T) {
	r := newRig(t, nil)
	ann, bob := r.member("Ann"), r.signIn("", r.member("Bob"))
	screen, idle := r.signIn("", ann).start("screen", withTerminal).await("{80 24}"), r.signIn("", ann)
	_, err := r.register.Remove(t.Context(), "Ann", "")
	r.ok(err)
	r.want(screen.end(), "terminal given back"+"tmge: its owner or the organiser has taken this key")
	idle.Wait()
	r.refusal("", ann)
	r.want(bob.start("who").end(), "Bob||0")
}

func TestLimitsRefuseWithTheirReason(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Limits.PerMember, c.Limits.Connections = 2, 3 })
	ann, bob := r.member("Ann"), r.member("Bob")
	first, second := r.signIn("", ann), r.signIn("", ann)
	first.start("wait")
	second.start("wait")
	_, err := first.NewSession()
	r.want(err.Error(), "2 screens and commands")
	r.signIn("", bob)
	invitation, err := r.register.Invite(t.Context(), "Cy")
	r.ok(err)
	r.want(r.refusal(invitation.Code, newKey()), "the club is full")
	_, err = r.register.Identify(t.Context(), invitation.Code, "the code is not spent")
	r.ok(err)
}

func TestAMembersDeadConnectionGivesWay(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Limits.PerMember = 1 })
	ann := r.member("Ann")
	dead := r.signIn("", ann)
	dead.start("wait").await("waiting")
	close(dead.link.cut)
	r.signIn("", ann)
	r.want(<-r.ended, "wait")
}

func TestIdleSocketsLockNobodyOut(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Limits.Strangers = 2 })
	var sockets []net.Conn
	for range 2 {
		socket, err := net.Dial("tcp", r.address)
		r.ok(err)
		defer socket.Close()
		socket.Read(make([]byte, 1)) // the server's greeting shows that it was counted
		sockets = append(sockets, socket)
	}
	r.want(r.signIn("", r.member("Ann")).start("who").end(), "Ann||0")
	io.ReadAll(sockets[0]) // ends only because the server has closed it
}

func TestASilentClientIsDropped(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Limits.Keepalive = 2 * time.Second }) // a busy machine must start the command within two of these
	idle := r.signIn("", r.member("Bob"))
	c := r.signIn("", r.member("Ann"))
	c.start("wait").await("waiting")
	close(c.link.cut)
	r.want(<-r.ended, "wait")
	idle.Wait() // and so is one that runs nothing
}

func TestABadSessionHarmsNoOther(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Limits.WriteTimeout = time.Second })
	bystander := r.signIn("", r.member("Ann")).start("cat")
	bob := r.member("Bob")

	r.signIn("", bob).start("gush")
	r.want(<-r.ended, "gush")

	flood := r.signIn("", bob).start("screen", withTerminal).await("{80 24}").send(strings.Repeat("x", 2*DefaultLimits().Typing.Burst))
	r.want(flood.end(), "terminal given back", "more than anyone can type", "|1")

	crash := r.signIn("", bob).start("panic").end()
	r.want(crash, "met a fault", "|1")
	r.want(r.log.String(), "stalled", "/srv/secret")
	if strings.Contains(crash, "/srv") {
		t.Error("the member saw the panic's text")
	}
	bystander.send("still here\n").await("still here")
}

func TestStoppingTellsEveryoneAndWaitsForNobody(t *testing.T) {
	r := newRig(t, nil)
	ann := r.member("Ann")
	screen := r.signIn("", ann).start("screen", withTerminal).await("{80 24}")
	r.signIn("", ann).start("gush").await("\x00")
	r.signIn("", ann)
	r.stop()
	r.want(screen.end(), "terminal given back"+"tmge: the club's server is stopping")
	r.want(<-r.ended+<-r.ended, "gush", "screen")
}

func TestTheHostKeyIsMadeOnceAndKeptPrivate(t *testing.T) {
	r, ledger := &rig{t: t}, filepath.Join(t.TempDir(), "tmge.db")
	pem, first, err := HostKey(ledger)
	r.ok(err)
	key, err := gossh.ParsePrivateKey(pem)
	r.ok(err)
	r.want(key.PublicKey().Type(), "ed25519")
	for range 2 {
		_, again, err := HostKey(ledger)
		r.ok(err)
		info, err := os.Stat(ledger + ".host-key")
		r.ok(err)
		r.want(again+info.Mode().String(), first+"-rw-------")
		r.ok(os.Chmod(ledger+".host-key", 0o644))
	}
	r.ok(os.WriteFile(ledger+".host-key", pem[:100], 0o600))
	_, _, err = HostKey(ledger)
	r.want(err.Error(), "is damaged")
}
