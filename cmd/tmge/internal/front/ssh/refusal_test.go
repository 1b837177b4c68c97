package ssh

import (
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

func TestAClientThatTriesOnlyKeysIsAdvisedAndLogged(t *testing.T) {
	r := newRig(t, nil)
	invitation, err := r.register.Invite(t.Context(), "Ann")
	r.ok(err)
	r.signIn(invitation.Code, newKey()).Close()
	for user, advice := range map[string]string{"ann": "ask its organiser for an invitation", invitation.Code: "has been used"} {
		_, err := r.dialWith(user, gossh.PublicKeys(newKey(), newKey()))
		if err == nil || strings.Count(err.Error(), advice) != 1 {
			t.Errorf("the client was told %q", err)
		}
	}
	r.stop()
	log := r.log.String()
	r.want(log, `reason="no known key"`, `reason="this invitation has been used`)
	if strings.Count(log, "refused") != 2 {
		t.Errorf("two were refused, and the log has:\n%s", log)
	}
}

func TestAMembersOtherKeysAreRemarkedOnOnce(t *testing.T) {
	r := newRig(t, nil)
	work, ann := newKey(), r.member("Ann")
	r.want(r.signIn("", work, ann).banners, "tries any others")
	if again := r.signIn("", work, ann); again.banners != "" || strings.Contains(r.log.String(), "refused") {
		t.Errorf("the member is told %q, and the log has:\n%s", again.banners, r.log.String())
	}
	r.want(r.refusal("", work), "knows no key", "tmge club invite")
}

func TestAnotherMembersKeyGoesFirst(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Open, c.Limits.PerMember = true, 1 })
	mum, kid := r.member("Mum"), newKey()
	invitation, err := r.register.Invite(t.Context(), "Kid")
	r.ok(err)
	r.want(r.refusal(invitation.Code, mum), "another player's", "was not used", "IdentitiesOnly")

	joined := r.signIn(invitation.Code, mum, kid)
	if strings.Contains(joined.banners, "not used") {
		t.Errorf("the invitation was used, and the client was told %q", joined.banners)
	}
	r.want(joined.start("who").end(), "Kid|", "Come back with: ssh -o IdentitiesOnly=yes -i KEYFILE -p")
	// A member who is over a limit does not come in as the owner of the next key.
	r.want(r.refusal("", kid, mum), "which is the limit")
	r.want(r.signIn("join", mum, newKey()).banners, "Mum's already", "IdentitiesOnly")
}

func TestARemovedKeyDoesNotJoinAnOpenClub(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Open = true })
	pest := r.member("Thistle")
	_, err := r.register.Remove(t.Context(), "Thistle", "")
	r.ok(err)
	r.want(r.refusal("join", pest), "was removed", "an invitation")
}
