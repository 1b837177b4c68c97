package ssh

import (
	"errors"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// joinUser is the SSH user name of the open door.
const joinUser = "join"

// joinedMark is in the permissions of a connection that came with an invitation.
const joinedMark = "tmge-joined"

// signIn is one client's authentication. Its methods run one after another.
type signIn struct {
	*server
	c *connection
	// told says that the client has been shown why it does not get in.
	told bool
	// hasKey says that the client has offered a key which could be a member's.
	hasKey bool
	// unfit is why a key that was offered cannot be anyone's.
	unfit error
}

func (s *server) signInConfig(c *connection) *gossh.ServerConfig {
	attempt, safe := &signIn{server: s, c: c}, gossh.SupportedAlgorithms()
	return &gossh.ServerConfig{
		Config:                      gossh.Config{KeyExchanges: append(safe.KeyExchanges, "curve25519-sha256@libssh.org"), Ciphers: safe.Ciphers, MACs: safe.MACs},
		PublicKeyAuthAlgorithms:     safe.PublicKeyAuths,
		MaxAuthTries:                maxAuthTries,
		PublicKeyCallback:           attempt.offered,
		VerifiedPublicKeyCallback:   attempt.proved,
		KeyboardInteractiveCallback: attempt.keyless,
	}
}

// offered says whether a key would do. Anyone can offer any public key, so it changes nothing.
func (a *signIn) offered(client gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	fingerprint, err := members.Fingerprint(key)
	if err != nil {
		a.unfit = err
		return nil, err
	}
	a.hasKey = true
	_, err = a.Register.Identify(a.c.ctx, client.User(), fingerprint)
	if a.mayJoin(client, err) {
		return nil, nil
	}
	return nil, a.explain(err)
}

// proved signs in a client that has shown that it holds the key.
func (a *signIn) proved(client gossh.ConnMetadata, key gossh.PublicKey, _ *gossh.Permissions, _ string) (*gossh.Permissions, error) {
	fingerprint := gossh.FingerprintSHA256(key)
	entry, err := a.Register.Identify(a.c.ctx, client.User(), fingerprint)
	if a.mayJoin(client, err) {
		a.headcount.identify(a.c, repo.ClubKey{Fingerprint: fingerprint})
		return &gossh.Permissions{}, nil
	}
	// A place is found first, so that a full club spends no code.
	if err == nil {
		err = a.admit(a.c, repo.ClubKey{Player: entry.Player})
	}
	if err == nil {
		entry, err = a.Register.SignIn(a.c.ctx, client.User(), fingerprint)
	}
	if err != nil {
		a.headcount.identify(a.c, repo.ClubKey{})
		return nil, a.explain(err)
	}
	a.headcount.identify(a.c, entry.ClubKey)
	if entry.Joined {
		a.Log.Info("joined", "player", entry.Player.Name, "key", fingerprint, "from", a.c.host())
		return &gossh.Permissions{Extensions: map[string]string{joinedMark: "yes"}}, nil
	}
	a.Log.Info("signed in", "player", entry.Player.Name, "key", fingerprint, "from", a.c.host())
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

func (a *signIn) mayJoin(client gossh.ConnMetadata, err error) bool {
	return a.Open && strings.EqualFold(client.User(), joinUser) && errors.Is(err, members.ErrUnknownKey)
}

// explain shows the client the first refusal that is more than an unknown key: an agent
// offers several of those before the right one.
func (a *signIn) explain(err error) error {
	if err == nil || errors.Is(err, members.ErrUnknownKey) || errors.Is(err, members.ErrBlockedKey) || a.told {
		return err
	}
	a.told = true
	a.Log.Warn("refused", "from", a.c.host(), "reason", err)
	return &gossh.BannerError{Err: err, Message: "tmge: " + forStrangers(err) + "\n"}
}

// forStrangers words an error without the ledger's path.
func forStrangers(err error) string {
	if refusal, ok := errors.AsType[members.Refusal](err); ok {
		return phrase.Sanitize(refusal.Error())
	}
	return "the club cannot use its ledger just now; try again in a while, or tell its organiser"
}

// keyless is reached only by a client that has run out of keys. It asks nothing, and says how to join.
func (a *signIn) keyless(client gossh.ConnMetadata, _ gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
	if a.told {
		return nil, members.ErrUnknownKey
	}
	a.told = true
	// The user name is not logged, since it may be a code.
	a.Log.Info("refused", "from", a.c.host(), "reason", "no known key")
	return nil, &gossh.BannerError{Err: members.ErrUnknownKey, Message: a.howToJoin(client.User())}
}

func (a *signIn) howToJoin(user string) string {
	lines := []string{"This is a tmge club, and it knows no key of yours.", "To join, ask its organiser for an invitation (`tmge club invite NAME`)."}
	switch invited := members.LooksLikeCode(user); {
	case invited && a.hasKey:
		lines = []string{"This invitation has been used or has expired.", "The club's organiser can make a new one (`tmge club invite NAME`)."}
	case invited:
		lines = []string{"Your ssh offered no key that will do, so the invitation was not used."}
	case a.Open:
		lines[1] = "To join, run: " + a.Endpoint.Command(joinUser)
	}
	if a.unfit != nil {
		lines = append(lines, phrase.Reason(a.unfit))
	}
	if !a.hasKey {
		lines = append(lines, "You need an SSH key: make one with `ssh-keygen -t ed25519`, and try again.")
	}
	return strings.Join(lines, "\n") + "\n"
}
