package members

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/repo"
)

// testRegistry is a register on a ledger of its own, with a clock that a test moves.
type testRegistry struct {
	Registry
	t   *testing.T
	now time.Time
}

func newTestRegister(t *testing.T) *testRegistry {
	ledger, err := repo.Open(t.Context(), filepath.Join(t.TempDir(), "tmge.db"))
	o := &testRegistry{t: t, now: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}
	o.ok(err)
	t.Cleanup(func() { ledger.Close() })
	o.Registry = Registry{Ledger: ledger, Now: func() time.Time { return o.now }}
	return o
}

func (o *testRegistry) ok(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}

func (o *testRegistry) refused(err error, reason string) {
	o.t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		o.t.Fatalf("got %v, want a refusal with %q", err, reason)
	}
}

func (o *testRegistry) add(name string, fingerprints ...string) error {
	var keys []PublicKey
	for _, fingerprint := range fingerprints {
		keys = append(keys, PublicKey{Fingerprint: fingerprint})
	}
	_, _, err := o.Add(o.t.Context(), name, keys)
	return err
}

func (o *testRegistry) code(name string) string {
	o.t.Helper()
	invitation, err := o.Invite(o.t.Context(), name)
	o.ok(err)
	return invitation.Code
}

func (o *testRegistry) change(write func(*repo.Writer) error) error {
	return o.Ledger.Update(o.t.Context(), write)
}

func (o *testRegistry) merge(from, into string) {
	o.t.Helper()
	o.ok(o.change(func(w *repo.Writer) error {
		_, err := w.MergePlayers(from, into, o.now)
		return err
	}))
}

func (o *testRegistry) rename(old, name string) {
	o.t.Helper()
	o.ok(o.change(func(w *repo.Writer) error {
		_, err := w.RenamePlayer(old, name, o.now)
		return err
	}))
}

// signsIn checks whom a key signs in under a user name; "" is nobody.
func (o *testRegistry) signsIn(user, fingerprint, want string) Identity {
	o.t.Helper()
	entry, err := o.SignIn(o.t.Context(), user, fingerprint)
	if _, refused := errors.AsType[Refusal](err); err != nil && !refused || entry.Player.Name != want {
		o.t.Fatalf("%s as %s signs in %q (%v), want %q", fingerprint, user, entry.Player.Name, err, want)
	}
	return entry
}

func TestACodeWorksOnceAndForSevenDays(t *testing.T) {
	o := newTestRegister(t)
	first, second := o.code("Ann"), o.code("Ann")
	_, err := o.Identify(t.Context(), first, "offered only")
	o.ok(err)
	o.signsIn("ann", "offered only", "")

	o.now = o.now.Add(codeLifetime - time.Millisecond)
	o.signsIn(strings.ToUpper(first), "laptop", "Ann")
	o.signsIn(first, "thief", "")
	o.signsIn(first, "laptop", "Ann")
	o.signsIn("root", "laptop", "Ann")

	o.now = o.now.Add(time.Millisecond)
	o.signsIn(second, "desktop", "")
}

func TestOnlyOneOfManyAtOnceGetsACode(t *testing.T) {
	o := newTestRegister(t)
	code := o.code("Ann")
	var joined atomic.Int32
	var clients sync.WaitGroup
	for i := range 8 {
		clients.Go(func() {
			if _, err := o.SignIn(t.Context(), code, fmt.Sprint(i)); err == nil {
				joined.Add(1)
			}
		})
	}
	clients.Wait()
	if joined.Load() != 1 {
		t.Fatalf("%d keys joined", joined.Load())
	}
}

func TestTheLedgerHoldsNoCode(t *testing.T) {
	o := newTestRegister(t)
	code := o.code("Ann")
	o.ok(o.Ledger.Close())
	file, err := os.ReadFile(o.Ledger.Path())
	o.ok(err)
	if strings.Contains(strings.ToLower(string(file)), code) || !strings.Contains(string(file), hashCode(code)) {
		t.Fatal("the file should have the code's hash, and not the code")
	}
}

func TestNobodyComesByAnothersAccount(t *testing.T) {
	o := newTestRegister(t)
	o.ok(o.add("Ann", "ann"))
	code := o.code("Bob")
	_, err := o.SignIn(t.Context(), code, "ann")
	o.refused(err, "another player's")
	o.signsIn(code, "bob", "Bob")

	o.refused(o.add("Cy", "cy", "ann"), "is Ann's")
	o.signsIn("", "cy", "")

	o.rename("Ann", "Anna")
	o.signsIn("", "ann", "Anna")
	o.refused(o.add("ANN", "other"), "former name of Anna")
	_, err = o.Invite(t.Context(), "Ann")
	o.refused(err, "former name of Anna")
	_, err = o.Invite(t.Context(), "Computer")
	o.refused(err, "computer player")
	again, err := o.Invite(t.Context(), "anna")
	o.ok(err)
	o.refused(errors.New(again.Warning()), "Anna already has 1 key")

	for name, reason := range map[string]string{"ann": "taken", "BOB": "taken", "Böb": "looks too like Bob", "a\x1b[2J": "control", "Computer": "computer"} {
		_, err = o.Enrol(t.Context(), name, "stranger")
		o.refused(err, reason)
	}
	_, err = o.Enrol(t.Context(), "Cy", "stranger")
	o.ok(err)
	o.signsIn("", "stranger", "Cy")
}

func TestAMergeKeepsOnlyTheKeysOfWhoStays(t *testing.T) {
	o := newTestRegister(t)
	o.ok(errors.Join(o.add("Ann", "ann"), o.add("Bob", "bob"), o.add("Cy", "cy"), o.add("Dee")))
	bobsCode, cysCode := o.code("Bob"), o.code("Cy")
	ann, bob, cy := o.signsIn("", "ann", "Ann").ClubKey, o.signsIn("", "bob", "Bob").ClubKey, o.signsIn("", "cy", "Cy").ClubKey
	o.merge("Bob", "Ann")
	o.merge("Cy", "Dee")

	o.signsIn("", "ann", "Ann")
	o.signsIn("", "bob", "")
	o.signsIn(bobsCode, "bob", "")
	o.signsIn("", "cy", "Dee")
	o.signsIn(cysCode, "cy2", "Dee")
	o.ok(o.add("Eve", "bob"))
	lapsed, err := o.Revoked(t.Context(), []repo.ClubKey{ann, bob, cy})
	if err != nil || lapsed[ann] || !lapsed[bob] || lapsed[cy] {
		t.Fatalf("only Bob's connection should end: %v, %v", lapsed, err)
	}
}

func TestAnImportMergesNoMember(t *testing.T) {
	o := newTestRegister(t)
	o.ok(errors.Join(o.add("Ann", "ann"), o.add("Bob"), o.add("Cy")))
	o.code("Dee")
	importOne := func(names ...repo.GivenName) error {
		return o.change(func(w *repo.Writer) error {
			_, _, err := w.MergeProfiles([]repo.Profile{{Name: names[0].Name, Names: names}})
			return err
		})
	}
	for _, names := range [][]repo.GivenName{
		{{Name: "Bob"}, {Name: "Ann"}}, {{Name: "Ann"}, {Name: "Bob"}}, {{Name: "Dee"}, {Name: "Bob"}}, {{Name: "Ann", Generation: 1}},
	} {
		o.refused(importOne(names...), "tmge players merge")
	}
	o.ok(importOne(repo.GivenName{Name: "Ann"}))
	o.ok(importOne(repo.GivenName{Name: "Bob"}, repo.GivenName{Name: "Cy"}))
	o.signsIn("", "ann", "Ann")
}

func TestRemovalTakesKeysAndCodes(t *testing.T) {
	o := newTestRegister(t)
	o.ok(errors.Join(o.add("Ann", "SHA256:lost", "SHA256:kept"), o.add("Bob", "SHA256:bob")))
	byThief, err := o.InviteOwn(t.Context(), "SHA256:lost")
	o.ok(err)
	byOrganiser, bobs := o.code("Ann"), o.code("Bob")

	_, err = o.Remove(t.Context(), "Ann", "SHA256:bob")
	o.refused(err, "Ann has no key")
	_, err = o.Remove(t.Context(), "Ann", "lost")
	o.ok(err)
	o.signsIn("", "SHA256:lost", "")
	o.signsIn(byThief.Code, "thief", "")
	o.signsIn("", "SHA256:kept", "Ann")

	_, err = o.Remove(t.Context(), "Ann", "")
	o.ok(err)
	o.signsIn(byOrganiser, "SHA256:kept", "")
	_, err = o.Remove(t.Context(), "Ann", "")
	o.refused(err, "no key and no invitation")

	o.ok(o.change(func(w *repo.Writer) error { return w.RemovePlayer("Bob", false) }))
	o.ok(o.add("Bob"))
	o.signsIn(bobs, "SHA256:bob", "")
}

func TestAMemberCannotFillTheLedger(t *testing.T) {
	o := newTestRegister(t)
	var codes []string
	for range maxOpenCodes + 1 {
		codes, o.now = append(codes, o.code("Ann")), o.now.Add(time.Second)
	}
	o.signsIn(codes[0], "first", "")
	o.signsIn(codes[1], "first", "Ann")
	var more []string
	for i := range maxKeys - 1 {
		more = append(more, fmt.Sprint(i))
	}
	o.ok(o.add("Ann", more...))
	_, err := o.SignIn(t.Context(), codes[2], "one too many")
	o.refused(err, "more than 32 keys")
}

func TestInvitationsNameTheRememberedAddress(t *testing.T) {
	o := newTestRegister(t)
	for _, step := range []struct{ listening, given, want string }{
		{"localhost:4000", "", "ssh -p 4000 code@localhost"},
		{"localhost:4001", "[2001:db8::1]:22", "ssh -p 22 code@2001:db8::1"},
		{"localhost:4002", "", "ssh -p 22 code@2001:db8::1"},
	} {
		endpoint, err := o.SaveEndpoint(t.Context(), Endpoint{Address: step.listening}, Endpoint{Address: step.given})
		if got := endpoint.Command("code"); err != nil || got != step.want {
			t.Errorf("got %q (%v), want %q", got, err, step.want)
		}
	}
	for _, bad := range []string{"", "host", ":22", "host:0", "host:65536", "host:ssh", "0.0.0.0:22", "-oProxyCommand=x:22", "a;b:22", "a b:22", "-v:22", ".a:22"} {
		o.refused(CheckAddress(bad), "HOST:PORT")
	}
	for _, good := range []string{"games.example.org:2222", "my-pc_2:22", "bücher.example:22"} {
		if err := CheckAddress(good); err != nil {
			t.Error(err)
		}
	}
}

func TestOnlyTheNewsOfAMembersLatestRoleIsKept(t *testing.T) {
	o := newTestRegister(t)
	o.code("Ann")
	o.code("Kit")
	for _, change := range []struct {
		name      string
		moderator bool
	}{{"Ann", true}, {"Kit", true}, {"Kit", false}} {
		_, err := o.SetModerator(t.Context(), change.name, change.moderator)
		o.ok(err)
	}
	o.ok(o.Ledger.View(t.Context(), func(r *repo.Reader) error {
		items, err := news.Read(r, repo.NewsQuery{})
		if len(items) != 2 || items[0].Happening != (news.RoleChanged{Moderator: true}) || items[1].Happening != (news.RoleChanged{}) {
			t.Errorf("the news is %+v, want Ann's role and then the end of Kit's", items)
		}
		return err
	}))
}
