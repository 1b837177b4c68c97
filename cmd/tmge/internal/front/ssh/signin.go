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
	// said has the lines that the client has been shown.
	said []string
	// refusedKeys has the fingerprints of the keys that were passed over.
	refusedKeys []string
	// hasKey says that the client has offered a key which could be a member's.
	hasKey bool
	// unusableKey is why a key that was offered cannot be anyone's.
	unusableKey error
	// final refuses all further keys, since one of them could be another member's.
	final error
}

func (s *server) signInConfig(c *connection) *gossh.ServerConfig {
	attempt, safe := &signIn{server: s, c: c}, gossh.SupportedAlgorithms()
	return &gossh.ServerConfig{
		Config:                      gossh.Config{KeyExchanges: append(safe.KeyExchanges, "curve25519-sha256@libssh.org"), Ciphers: safe.Ciphers, MACs: safe.MACs},
		PublicKeyAuthAlgorithms:     safe.PublicKeyAuths,
		MaxAuthTries:                maxAuthTries,
		PreAuthConnCallback:         func(client gossh.ServerPreAuthConn) { attempt.client = client },
		PublicKeyCallback:           attempt.offered,
		VerifiedPublicKeyCallback:   attempt.proved,
		KeyboardInteractiveCallback: attempt.outOfKeys,
		AuthLogCallback:             attempt.noteOutcome,
	}
}

// offered says whether a key would do. Anyone can offer any public key, so it changes nothing.
func (a *signIn) offered(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	if a.final != nil {
		return nil, a.final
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

// proved signs in a client that has shown that it holds the key.
func (a *signIn) proved(_ gossh.ConnMetadata, key gossh.PublicKey, _ *gossh.Permissions, _ string) (*gossh.Permissions, error) {
	user, fingerprint := a.client.User(), gossh.FingerprintSHA256(key)
	entry, err := a.Register.Identify(a.c.ctx, user, fingerprint)
	if a.mayJoin(err) {
		a.headcount.setKey(a.c, repo.ClubKey{Fingerprint: fingerprint})
		return &gossh.Permissions{}, nil
	}
	wasKnown := !entry.AddedAt.IsZero()
	// A place is found first, so that a full club spends no code.
	if err == nil {
		err = a.admit(a.c, repo.ClubKey{Player: entry.Player})
	}
	if err == nil {
		entry, err = a.Register.SignIn(a.c.ctx, user, fingerprint)
	}
	if err != nil {
		a.headcount.setKey(a.c, repo.ClubKey{})
		return nil, a.refuse(key, err)
	}
	a.headcount.setKey(a.c, entry.ClubKey)
	if wasKnown && (entry.Joined || a.wantsToJoin()) {
		a.say("Your ssh used a key that is "+phrase.Sanitize(entry.Player.Name)+"'s already, so no key was added.", chooseKey)
	}
	event := "signed in"
	if a.c.joined = entry.Joined; entry.Joined {
		event = "joined"
	}
	a.Log.Info(event, "player", entry.Player.Name, "key", fingerprint, "from", a.c.host())
	go a.Register.NoteUse(a.ctx, entry.ClubKey)
	return &gossh.Permissions{}, nil
}

// admit finds a member's connection a place, if need be that of one of theirs that has died.
func (s *server) admit(c *connection, key repo.ClubKey) error {
	theirs, err := s.headcount.admit(c, key)
	if err != nil {
		closeDead(theirs)
		_, err = s.headcount.admit(c, key)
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
	case a.final != nil:
		a.c.refusal.Store(new(a.final.Error()))
	case refused && !errors.Is(err, app.ErrUnknownKey):
		a.c.refusal.Store(new(err.Error()))
	default:
		a.c.refusal.CompareAndSwap(nil, new("no known key"))
	}
}
