package ssh

import (
	"errors"
	"slices"
	"strings"
	"sync"

	gossh "golang.org/x/crypto/ssh"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
)

// This file tells a client why a key does not get in. The server cannot know that a key is the last
// one, and a client that tries only keys then just hangs up. So each key is answered at once, in
// words that stay true if a later one gets in.

// onlyThisKey is needed because ssh offers its agent's keys before one that -i names.
const (
	onlyThisKey = "-o IdentitiesOnly=yes -i KEYFILE"
	chooseKey   = "To make ssh use one key and no other, give it " + onlyThisKey
)

// refuse says why a key does not get in, and returns that reason.
func (a *signIn) refuse(key gossh.PublicKey, reason error) error {
	switch {
	case errors.Is(reason, app.ErrUnknownKey) && app.LooksLikeCode(a.client.User()):
		a.say(a.joinAdvice()...)
		return app.ErrSpentCode
	case errors.Is(reason, app.ErrUnknownKey):
		a.skipKey(key, append([]string{"Your ssh offered a key that this tmge club does not know, and tries any others."}, a.joinAdvice()...)...)
	case errors.Is(reason, app.ErrBlockedKey):
		a.skipKey(key, "Your ssh offered a key that was removed from this tmge club. Only an invitation lets it in again.")
	case errors.Is(reason, app.ErrOthersKey):
		a.c.offeredOthersKey = true
		a.say("Your ssh offered a key that is another player's, and cannot take this invitation.", chooseKey)
	default:
		a.final = reason
		a.say("tmge: " + publicMessage(reason))
	}
	return reason
}

// skipKey says the lines, unless a member's ssh is known to offer this key before the right one.
func (a *signIn) skipKey(key gossh.PublicKey, lines ...string) {
	fingerprint := gossh.FingerprintSHA256(key)
	a.refusedKeys = append(a.refusedKeys, fingerprint)
	if !a.spareKeys.has(fingerprint) {
		a.say(lines...)
	}
}

// outOfKeys is reached only by a client that has no more keys. It asks nothing, and says how to join.
func (a *signIn) outOfKeys(gossh.ConnMetadata, gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
	switch {
	case a.final != nil:
		return nil, a.final
	case !app.LooksLikeCode(a.client.User()):
		a.say("This is a tmge club, and it knows no key of yours.")
	case a.holdsOpenCode():
		a.say("Your ssh offered no key that will do, so the invitation was not used.")
	}
	if a.unusableKey != nil {
		a.say(phrase.Reason(a.unusableKey))
	}
	a.say(a.joinAdvice()...)
	if !a.hasKey || a.c.offeredOthersKey {
		a.say("You need an SSH key of your own: make one with `ssh-keygen -t ed25519`, and try again.")
	}
	return nil, app.ErrUnknownKey
}

func (a *signIn) holdsOpenCode() bool {
	_, err := a.Register.Invited(a.c.ctx, a.client.User())
	return !errors.Is(err, app.ErrSpentCode)
}

// joinAdvice is empty for a client that is going about it in the right way.
func (a *signIn) joinAdvice() []string {
	switch invited := app.LooksLikeCode(a.client.User()); {
	case invited && a.holdsOpenCode(), a.wantsToJoin():
		return nil
	case invited:
		return []string{phrase.Reason(app.ErrSpentCode), "The club's organiser can make a new one (`tmge club invite NAME`)."}
	case a.Open:
		return []string{"To join, run: " + a.Endpoint.Command(joinUser)}
	}
	return []string{"To join, ask its organiser for an invitation (`tmge club invite NAME`)."}
}

// say shows the client those lines that it has not seen yet.
func (a *signIn) say(lines ...string) {
	lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(a.said, line) })
	if len(lines) > 0 {
		a.said = append(a.said, lines...)
		a.client.SendAuthBanner(strings.Join(lines, "\n") + "\n")
	}
}

// publicMessage words an error for a stranger, without the ledger's path.
func publicMessage(err error) string {
	if refusal, ok := errors.AsType[app.Refusal](err); ok {
		return phrase.Sanitize(refusal.Error())
	}
	return "the club cannot use its ledger just now; try again in a while, or tell its organiser"
}

// maxSpareKeys bounds the memory of [spareKeys].
const maxSpareKeys = 4096

// spareKeys remembers the keys that were offered ahead of one that got in, so that a member
// with several keys is not told how to join at every visit.
type spareKeys struct {
	mu           sync.Mutex
	fingerprints map[string]bool
}

func (s *spareKeys) add(fingerprints []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fingerprints == nil || len(s.fingerprints) > maxSpareKeys {
		s.fingerprints = map[string]bool{}
	}
	for _, fingerprint := range fingerprints {
		s.fingerprints[fingerprint] = true
	}
}

func (s *spareKeys) has(fingerprint string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fingerprints[fingerprint]
}
