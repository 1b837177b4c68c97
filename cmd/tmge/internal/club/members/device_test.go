package members

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

func (o *testRegistry) device(code, label string) NewDevice {
	o.t.Helper()
	device, err := o.AddDevice(o.t.Context(), code, "", label)
	o.ok(err)
	return device
}

func (o *testRegistry) ownCode(fingerprint string) string {
	o.t.Helper()
	invitation, err := o.InviteOwn(o.t.Context(), fingerprint)
	o.ok(err)
	return invitation.Code
}

func (o *testRegistry) tokenSignsIn(token, want string, refusal error) {
	o.t.Helper()
	if key, err := o.SignInDevice(o.t.Context(), token); key.Player.Name != want || !errors.Is(err, refusal) {
		o.t.Fatalf("the token signs in %q (%v), want %q (%v)", key.Player.Name, err, want, refusal)
	}
}

func TestACodeGivesOneDeviceOrOneKey(t *testing.T) {
	o := newTestRegister(t)
	code, other := o.code("Ann"), o.code("Ann")
	if player, err := o.Invited(t.Context(), code); player.Name != "Ann" {
		t.Fatalf("the code is %q's (%v)", player.Name, err)
	}
	phone := o.device(code, " Safari\non iPhone ")
	if phone.Comment != "Safari on iPhone" || !phone.IsDevice() {
		t.Errorf("got %+v", phone.ClubKey)
	}
	o.signsIn(code, "laptop", "")
	o.signsIn(other, "laptop", "Ann")
	for _, spent := range []string{code, other, "", "not a code"} {
		_, looked := o.Invited(t.Context(), spent)
		_, added := o.AddDevice(t.Context(), spent, "", "")
		if looked != ErrSpentCode || added != ErrSpentCode {
			t.Errorf("%q: got %v and %v", spent, looked, added)
		}
	}

	o.now = o.now.Add(48 * time.Hour)
	o.tokenSignsIn(phone.Token, "Ann", nil)
	o.tokenSignsIn(phone.Fingerprint, "", ErrUnknownKey)
	o.tokenSignsIn("", "", ErrUnknownKey)
	if members, err := o.Members(t.Context()); err != nil || !members[0].LastSeen.Equal(o.now) {
		t.Errorf("the use is not noted: %+v, %v", members, err)
	}
	o.ok(o.Ledger.Close())
	if file, err := os.ReadFile(o.Ledger.Path()); err != nil || strings.Contains(string(file), phone.Token) {
		t.Errorf("the ledger holds the token (%v)", err)
	}
}

func TestRemovingAKeyNamesWhatCameFromIt(t *testing.T) {
	o := newTestRegister(t)
	o.ok(errors.Join(o.add("Ann", "lost", "kept"), o.add("Bob", "bob")))
	first := o.device(o.ownCode("lost"), "first")
	second := o.device(o.ownCode(first.Fingerprint), "second")
	o.device(o.ownCode(second.Fingerprint), "third")
	o.device(o.ownCode("kept"), "innocent")
	unspent := o.ownCode(first.Fingerprint)

	// Removing the link between them does not hide where the later ones came from.
	_, err := o.RemoveOwn(t.Context(), second.Fingerprint, first.Fingerprint)
	o.ok(err)
	o.tokenSignsIn(first.Token, "", ErrUnknownKey)
	o.signsIn(unspent, "thief", "")
	done, err := o.RemoveOwn(t.Context(), "kept", "lost")
	o.ok(err)
	want := phrase.Advise(`The device "second" came from it, and still signs in.`, " %s removes it.", "club remove --key "+second.Fingerprint)
	if len(done) != 3 || done[1] != want || !strings.Contains(done[2].Cause, "third") {
		t.Errorf("got %q", done)
	}

	_, err = o.RemoveOwn(t.Context(), "bob", "kept")
	o.refused(err, "Bob has no key")
	_, err = o.RemoveOwn(t.Context(), "bob", "bob")
	o.refused(err, "your last key")
}

func TestWhatTheOrganiserRemovedJoinsOnlyByInvitation(t *testing.T) {
	o := newTestRegister(t)
	phone, err := o.EnrolDevice(t.Context(), "Thistle", "", "")
	o.ok(err)
	o.ok(o.add("Thistle", "pest"))
	done, err := o.Remove(t.Context(), "Thistle", "")
	if err != nil || !strings.Contains(done[0].Cause, "with 1 key, 1 device and 0 invitations") {
		t.Fatalf("got %q, %v", done, err)
	}
	o.tokenSignsIn(phone.Token, "", ErrBlockedKey)
	_, err = o.Enrol(t.Context(), "Nettle", "pest")
	o.refused(err, "was removed")
	o.signsIn(o.code("Thistle"), "pest", "Thistle")
	o.signsIn("", "pest", "Thistle")
	o.ok(o.change(func(w *repo.Writer) error { return w.RemovePlayer("Thistle", false) }))
	_, err = o.Enrol(t.Context(), "Nettle", "pest")
	o.refused(err, "was removed")
}

func TestLinksNameTheGivenURLOrElseWhereTheServerListens(t *testing.T) {
	o := newTestRegister(t)
	for _, step := range []struct{ listening, given, want string }{
		{"http://localhost:80", "", "http://localhost:80"},
		{"", "", ""},
		{"http://localhost:81", "https://example.org/club", "https://example.org/club"},
		{"http://localhost:82", "", "https://example.org/club"},
	} {
		endpoint, err := o.SaveEndpoint(t.Context(), Endpoint{URL: step.listening}, Endpoint{URL: step.given})
		if err != nil || endpoint.URL != step.want || endpoint.URLGiven != strings.HasPrefix(step.want, "https") {
			t.Errorf("got %+v (%v), want %q", endpoint, err, step.want)
		}
	}
	for typed, want := range map[string]string{
		" HTTPS://Example.org/a b/ ": "https://example.org/a%20b", "http://[::1]:8080/": "http://[::1]:8080",
		"http://a:80/b": "http://a/b", "https://a:443": "https://a", "https://a:80": "https://a:80",
		"example.org": "", "ftp://example.org": "", "http://": "", "http://0.0.0.0": "", "http://a:0": "", "http://u:p@a": "", "http://a/?b": "", "http://a#": "",
	} {
		if got, err := CleanURL(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q (%v), want %q", typed, got, err, want)
		}
	}
}
