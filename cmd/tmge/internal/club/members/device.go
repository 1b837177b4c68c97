package members

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"

	"tmge/players"
	"tmge/repo"
)

const devicePrefix = "device:"

// NewDevice is a browser or program that has just been allowed to sign in.
type NewDevice struct {
	repo.ClubKey
	// Token can be read only here, since the ledger keeps its hash.
	Token string
}

// deviceFingerprint returns a token's hash, which is safe to show since a token has 128 random bits. It is cut to 128
// bits, so that a label fits beside it in a list.
func deviceFingerprint(token string) string {
	sum := sha256.Sum256([]byte(token))
	return devicePrefix + base64.RawURLEncoding.EncodeToString(sum[:16])
}

// Invited says whose a code is, without spending it. It refuses with [ErrSpentCode].
func (r Registry) Invited(ctx context.Context, code string) (player players.Player, err error) {
	err = r.Ledger.View(ctx, func(reader *repo.Reader) error {
		invitation, found, err := r.invitationOf(reader, code)
		if player = invitation.Player; err == nil && !found {
			return ErrSpentCode
		}
		return err
	})
	return player, err
}

// tokenOr returns a token that [rand.Text] made earlier, or else a new one.
func tokenOr(token string) string {
	if LooksLikeCode(token) {
		return token
	}
	return rand.Text()
}

// AddDevice spends a code for a new device. The label, such as "Safari on iPhone", tells it apart in lists.
// The token may be "". A call that repeats one gets the same device, so a lost answer does not lose the account.
func (r Registry) AddDevice(ctx context.Context, code, token, label string) (NewDevice, error) {
	token = tokenOr(token)
	entry, err := r.signIn(ctx, code, deviceFingerprint(token), cleanComment(label))
	if errors.Is(err, ErrUnknownKey) {
		err = ErrSpentCode
	}
	return NewDevice{entry.ClubKey, token}, err
}

// EnrolDevice is [Registry.Enrol] for a new device, with a token as in [Registry.AddDevice].
func (r Registry) EnrolDevice(ctx context.Context, name, token, label string) (NewDevice, error) {
	token = tokenOr(token)
	entry, err := r.enrol(ctx, name, repo.ClubKey{Fingerprint: deviceFingerprint(token), Comment: cleanComment(label)})
	return NewDevice{entry.ClubKey, token}, err
}

// SignInDevice returns the device that has this token, and notes its use about once an hour.
// It refuses with [ErrUnknownKey] or [ErrBlockedKey].
func (r Registry) SignInDevice(ctx context.Context, token string) (repo.ClubKey, error) {
	entry, err := r.Identify(ctx, "", deviceFingerprint(token))
	if err == nil {
		r.NoteUse(ctx, entry.ClubKey)
	}
	return entry.ClubKey, err
}
