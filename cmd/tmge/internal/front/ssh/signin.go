package ssh

import (
	"errors"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// joinUser is the SSH user name with which a stranger joins an open club.
const joinUser = "join"

// signIn is one client's authentication. Its methods run one after another.
type signIn struct {
	*server
	c      *connection
	client gossh.ServerPreAuthConn
	// shownLines has the lines that the client has been shown.
	shownLines []string
	// refusedKeys has the fingerprints of the keys that were passed over.
	refusedKeys []string
	// hasKey is true if the client has offered a key which could be a member's.
	hasKey bool
	// unusableKey is why a key that was offered cannot be anyone's.
	unusableKey error
	// finalErr, once set, refuses all further keys, since one of them could sign in as another member.
	finalErr error
}

func (s *server) signInConfig(c *connection) *gossh.ServerConfig {
	attempt, safe := &signIn{server: s, c: c}, gossh.SupportedAlgorithms()
	return &gossh.ServerConfig{
		Config:                      gossh.Config{KeyExchanges: append(safe.KeyExchanges, "curve25519-sha256@libssh.org"), Ciphers: safe.Ciphers, MACs: safe.MACs},
		PublicKeyAuthAlgorithms:     safe.PublicKeyAuths,
		MaxAuthTries:                maxAuthTries,
		PreAuthConnCallback:         func(client gossh.ServerPreAuthConn) { attempt.client = client },
		PublicKeyCallback:           attempt.checkOfferedKey,
		VerifiedPublicKeyCallback:   attempt.acceptVerifiedKey,
		KeyboardInteractiveCallback: attempt.explainNoKey,
		AuthLogCallback:             attempt.noteOutcome,
	}
}

// checkOfferedKey is called for each public key that a client offers. The client has yet to prove that it holds the key, so nothing is
// changed.
func (a *signIn) checkOfferedKey(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	if a.finalErr != nil {
		return nil, a.finalErr
	}
	fingerprint, err := app.Fingerprint(key)
	if err != nil {
		a.unusableKey = err
		a.skipKey(key, append([]string{phrase.Reason(err)}, a.joinAdvice()...)...)
		return nil, err
	}
	a.hasKey = true
	if _, err = a.Register.Identify(a.c.ctx, a.client.User(), fingerprint); err == nil || a.mayJoin(err) {
		return nil, nil
	}
	return nil, a.refuse(key, err)
}

// acceptVerifiedKey signs in a client that has proved that it holds the private key.
func (a *signIn) acceptVerifiedKey(_ gossh.ConnMetadata, key gossh.PublicKey, _ *gossh.Permissions, _ string) (*gossh.Permissions, error) {
	user, fingerprint := a.client.User(), gossh.FingerprintSHA256(key)
	entry, err := a.Register.Identify(a.c.ctx, user, fingerprint)
	if a.mayJoin(err) {
		a.conns.setKey(a.c, repo.ClubKey{Fingerprint: fingerprint})
		return &gossh.Permissions{}, nil
	}
	wasKnown := !entry.AddedAt.IsZero()
	// Check the connection limits first, so that a full club does not use up the invitation.
	if err == nil {
		err = a.admit(a.c, repo.ClubKey{Player: entry.Player})
	}
	if err == nil {
		entry, err = a.Register.SignIn(a.c.ctx, user, fingerprint)
	}
	if err != nil {
		a.conns.setKey(a.c, repo.ClubKey{})
		return nil, a.refuse(key, err)
	}
	a.conns.setKey(a.c, entry.ClubKey)
	if wasKnown && (entry.Joined || a.wantsToJoin()) {
		a.sendBanner("Your ssh used a key that is "+phrase.Sanitize(entry.Player.Name)+"'s already, so no key was added.", chooseKey)
	}
	event := "signed in"
	if a.c.joined = entry.Joined; entry.Joined {
		event = "joined"
	}
	a.Log.Info(event, "player", entry.Player.Name, "key", fingerprint, "from", a.c.host())
	go a.Register.NoteUse(a.ctx, entry.ClubKey)
	return &gossh.Permissions{}, nil
}

// admit counts a connection as a member's. At the limit, it closes their dead connections and tries again.
func (s *server) admit(c *connection, key repo.ClubKey) error {
	theirs, err := s.conns.admit(c, key)
	if err != nil {
		closeDead(theirs)
		_, err = s.conns.admit(c, key)
	}
	return err
}

func (a *signIn) wantsToJoin() bool { return a.Open && strings.EqualFold(a.client.User(), joinUser) }

func (a *signIn) mayJoin(err error) bool {
	return a.wantsToJoin() && errors.Is(err, app.ErrUnknownKey)
}

// noteOutcome keeps the best reason so far, which is logged if the client leaves without signing in.
// The user name is never logged, since it may be a code.
func (a *signIn) noteOutcome(_ gossh.ConnMetadata, _ string, err error) {
	_, refused := errors.AsType[app.Refusal](err)
	switch {
	case err == nil:
		a.c.refusal.Store(nil)
		a.spareKeys.add(a.refusedKeys)
	case a.finalErr != nil:
		a.c.refusal.Store(new(a.finalErr.Error()))
	case refused && !errors.Is(err, app.ErrUnknownKey):
		a.c.refusal.Store(new(err.Error()))
	default:
		a.c.refusal.CompareAndSwap(nil, new("no known key"))
	}
}
