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
		a.sendBanner(a.joinAdvice()...)
		return app.ErrSpentCode
	case errors.Is(reason, app.ErrUnknownKey):
		a.skipKey(key, append([]string{"Your ssh offered a key that this tmge club does not know, and tries any others."}, a.joinAdvice()...)...)
	case errors.Is(reason, app.ErrBlockedKey):
		a.skipKey(key, "Your ssh offered a key that was removed from this tmge club. Only an invitation lets it in again.")
	case errors.Is(reason, app.ErrOthersKey):
		a.c.offeredOthersKey = true
		a.sendBanner("Your ssh offered a key that is another player's, and cannot take this invitation.", chooseKey)
	default:
		a.finalErr = reason
		a.sendBanner("tmge: " + publicMessage(reason))
	}
	return reason
}

// skipKey records a refused key and shows the lines, unless a member's ssh is known to offer this key before the right one.
func (a *signIn) skipKey(key gossh.PublicKey, lines ...string) {
	fingerprint := gossh.FingerprintSHA256(key)
	a.refusedKeys = append(a.refusedKeys, fingerprint)
	if !a.spareKeys.has(fingerprint) {
		a.sendBanner(lines...)
	}
}

// explainNoKey is the keyboard-interactive callback, which a client reaches after its last key. It only explains how to join.
func (a *signIn) explainNoKey(gossh.ConnMetadata, gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
	switch {
	case a.finalErr != nil:
		return nil, a.finalErr
	case !app.LooksLikeCode(a.client.User()):
		a.sendBanner("This is a tmge club, and it knows no key of yours.")
	case a.hasValidInvitation():
		a.sendBanner("Your ssh offered no key that will do, so the invitation was not used.")
	}
	if a.unusableKey != nil {
		a.sendBanner(phrase.Reason(a.unusableKey))
	}
	a.sendBanner(a.joinAdvice()...)
	if !a.hasKey || a.c.offeredOthersKey {
		a.sendBanner("You need an SSH key of your own: make one with `ssh-keygen -t ed25519`, and try again.")
	}
	return nil, app.ErrUnknownKey
}

func (a *signIn) hasValidInvitation() bool {
	_, err := a.Register.Invited(a.c.ctx, a.client.User())
	return !errors.Is(err, app.ErrSpentCode)
}

// joinAdvice returns lines on how to join, or none if the client already has a valid invitation or is joining an open club.
func (a *signIn) joinAdvice() []string {
	switch invited := app.LooksLikeCode(a.client.User()); {
	case invited && a.hasValidInvitation(), a.wantsToJoin():
		return nil
	case invited:
		return []string{phrase.Reason(app.ErrSpentCode), "The club's organiser can make a new one (`tmge club invite NAME`)."}
	case a.Open:
		return []string{"To join, run: " + a.Endpoint.Command(joinUser)}
	}
	return []string{"To join, ask its organiser for an invitation (`tmge club invite NAME`)."}
}

// sendBanner shows the client those lines that it has not seen yet.
func (a *signIn) sendBanner(lines ...string) {
	lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(a.shownLines, line) })
	if len(lines) > 0 {
		a.shownLines = append(a.shownLines, lines...)
		a.client.SendAuthBanner(strings.Join(lines, "\n") + "\n")
	}
}

// publicMessage formats an error for a stranger, without the ledger's path.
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
