package members

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/players"
	"tmge/repo"
)

// Refusal is an error that is safe to show to anyone. It names no file.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals that callers tell apart.
const (
	ErrUnknownKey Refusal = "this key is not a member's"
	ErrBlockedKey Refusal = "this key or device was removed from the club; only an invitation lets it in again"
	ErrSpentCode  Refusal = "this invitation has been used or has expired"
	ErrLastKey    Refusal = "this is your last key or device, and you could not sign in without it; add another first"
	ErrOthersKey  Refusal = "this key is another player's, and cannot take the invitation"
)

// usePrecision is how exact a key's last use is, so that most sign-ins write nothing.
const usePrecision = time.Hour

const noteUseTimeout = time.Second

// Identity is the key, and so the player, that a connection signs in as.
type Identity struct {
	repo.ClubKey
	// Joined says that the key came with an invitation, or joined an open club, just now.
	Joined bool
	// codeHash is the invitation that signing in will spend, if any.
	codeHash string
}

// Identify says whom a key would sign in under an SSH user name, which may be a code.
// It changes nothing, since anyone can offer a public key that is not theirs.
func (r Registry) Identify(ctx context.Context, user, fingerprint string) (entry Identity, err error) {
	err = r.Ledger.View(ctx, func(reader *repo.Reader) error {
		entry, err = r.identify(reader, user, fingerprint)
		return err
	})
	return entry, err
}

func (r Registry) identify(reader *repo.Reader, user, fingerprint string) (Identity, error) {
	key, known, err := reader.ClubKey(fingerprint)
	if err != nil {
		return Identity{}, err
	}
	invitation, invited, err := r.invitationOf(reader, user)
	switch {
	case err != nil:
		return Identity{}, err
	case !invited && !known:
		return Identity{}, whyUnknown(reader, fingerprint)
	case !invited:
		return Identity{ClubKey: key}, nil
	case !known:
		key = repo.ClubKey{Fingerprint: fingerprint, Player: invitation.Player, InviterFingerprint: invitation.MadeWith}
	case key.Player.ID != invitation.Player.ID:
		return Identity{}, ErrOthersKey
	}
	return Identity{ClubKey: key, Joined: true, codeHash: invitation.CodeHash}, nil
}

// whyUnknown returns the refusal of a key that is no member's.
func whyUnknown(reader *repo.Reader, fingerprint string) error {
	blocked, err := reader.ClubKeyBlocked(fingerprint)
	if blocked {
		return ErrBlockedKey
	}
	return cmp.Or[error](err, ErrUnknownKey)
}

func (r Registry) invitationOf(reader *repo.Reader, user string) (invitation repo.Invitation, found bool, err error) {
	if !LooksLikeCode(user) {
		return invitation, false, nil
	}
	invitations, err := r.openInvitations(reader)
	hash := hashCode(user)
	i := slices.IndexFunc(invitations, func(invitation repo.Invitation) bool { return invitation.CodeHash == hash })
	if i < 0 {
		return invitation, false, err
	}
	return invitations[i], true, err
}

// SignIn is [Registry.Identify] for a key that the client has proved. It spends a code, and binds the key.
func (r Registry) SignIn(ctx context.Context, user, fingerprint string) (Identity, error) {
	return r.signIn(ctx, user, fingerprint, "")
}

// signIn gives the comment to a key that it binds.
func (r Registry) signIn(ctx context.Context, user, fingerprint, comment string) (Identity, error) {
	entry, err := r.Identify(ctx, user, fingerprint)
	if err != nil || !entry.Joined {
		return entry, err
	}
	err = r.Ledger.Update(ctx, func(w *repo.Writer) error {
		// Another connection may have spent the code since.
		entry, err = r.identify(w.Reader, user, fingerprint)
		if err != nil || !entry.Joined {
			return err
		}
		if entry.AddedAt.IsZero() {
			entry.Comment, entry.AddedAt, entry.UsedAt = comment, r.Now(), r.Now()
			if err := addKey(w, entry.ClubKey); err != nil {
				return err
			}
		}
		return w.RemoveInvitation(entry.codeHash)
	})
	return entry, err
}

// NoteUse records that a key has signed in, unless it did so within the hour. If the ledger is busy or full it soon
// gives up, so that signing in is not delayed.
func (r Registry) NoteUse(ctx context.Context, used repo.ClubKey) {
	if r.Now().Sub(used.UsedAt) < usePrecision {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, noteUseTimeout)
	defer cancel()
	r.Ledger.Update(ctx, func(w *repo.Writer) error {
		key, err := knownKey(w.Reader, used.Fingerprint)
		if err != nil {
			return err
		}
		key.UsedAt = r.Now()
		return w.SaveClubKey(key)
	})
}

// Enrol makes a new player of a stranger who joins an open club. A name that cannot be had is a [Refusal].
func (r Registry) Enrol(ctx context.Context, typed, fingerprint string) (Identity, error) {
	return r.enrol(ctx, typed, repo.ClubKey{Fingerprint: fingerprint})
}

func (r Registry) enrol(ctx context.Context, typed string, key repo.ClubKey) (entry Identity, err error) {
	name, err := players.CleanName(typed)
	if err != nil {
		return entry, Refusal(err.Error())
	}
	err = r.Ledger.Update(ctx, func(w *repo.Writer) error {
		keys, err := w.ClubKeys()
		if err != nil {
			return err
		}
		// The same key may have given a name in another window.
		if i := slices.IndexFunc(keys, func(known repo.ClubKey) bool { return known.Fingerprint == key.Fingerprint }); i >= 0 {
			entry = Identity{ClubKey: keys[i]}
			return nil
		}
		if err := whyUnknown(w.Reader, key.Fingerprint); err != ErrUnknownKey {
			return err
		}
		if len(keys) >= maxOpenJoiners {
			return Refusal("the club takes no more people this way; ask its organiser for an invitation")
		}
		if err := checkNameUnused(w.Reader, name); err != nil {
			return err
		}
		if key.Player, err = w.AddPlayer(name); err != nil {
			return err
		}
		key.AddedAt, key.UsedAt = r.Now(), r.Now()
		entry = Identity{ClubKey: key, Joined: true}
		return w.SaveClubKey(key)
	})
	return entry, err
}

// checkNameUnused refuses a name that a player has or had, or that could pass for such a one.
func checkNameUnused(r *repo.Reader, name string) error {
	profiles, err := r.Profiles()
	if err != nil {
		return err
	}
	var used []string
	for _, profile := range profiles {
		for _, given := range profile.Names {
			used = append(used, given.Name)
		}
	}
	if slices.ContainsFunc(used, func(other string) bool { return players.Key(other) == players.Key(name) }) {
		return Refusal(fmt.Sprintf("the name %s is taken; choose another", name))
	}
	if other, alike := players.LookAlike(name, used); alike {
		return Refusal(fmt.Sprintf("%s looks too like %s, which is taken; choose another", name, other))
	}
	return nil
}

// Revoked reports, for these keys, which were removed or now belong to another player. A key that followed its player
// through a merge is not revoked.
func (r Registry) Revoked(ctx context.Context, signedIn []repo.ClubKey) (lapsed map[repo.ClubKey]bool, err error) {
	lapsed = map[repo.ClubKey]bool{}
	err = r.Ledger.View(ctx, func(reader *repo.Reader) error {
		keys, err := reader.ClubKeys()
		if err != nil {
			return err
		}
		holders := map[string]int64{}
		for _, key := range keys {
			holders[key.Fingerprint] = key.Player.ID
		}
		for _, key := range signedIn {
			if holders[key.Fingerprint] == key.Player.ID {
				continue
			}
			mergedInto, err := reader.PlayerByID(key.Player.ID)
			if err != nil && !errors.Is(err, repo.ErrNotFound) {
				return err
			}
			lapsed[key] = err != nil || holders[key.Fingerprint] != mergedInto.ID
		}
		return nil
	})
	return lapsed, err
}
