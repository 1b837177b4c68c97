package members

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/players"
	"tmge/repo"
)

const (
	codeLifetime = 7 * 24 * time.Hour
	// codeLength is that of [rand.Text]: 128 random bits, too many to guess even against a fast hash.
	codeLength = 26
)

// Invitation is a new code. It can be read only here, since the ledger keeps its hash.
type Invitation struct {
	Account
	Code      string
	ExpiresAt time.Time
	Endpoint  Endpoint
}

// Command returns what the invited person pastes into a terminal.
func (i Invitation) Command() string { return i.Endpoint.Command(i.Code) }

// Link returns what the invited person opens in a browser, or "" if the club has no web address.
func (i Invitation) Link() string {
	if i.Endpoint.URL == "" {
		return ""
	}
	return i.Endpoint.URL + "/join/" + i.Code
}

// Invite makes a code for the player with this name, who is created if need be. A moderator can
// invite only a new name, since whoever has the code has the account.
func (r Registry) Invite(ctx context.Context, typed string) (invitation Invitation, err error) {
	name, err := players.CleanName(typed)
	if err != nil {
		return invitation, Refusal(err.Error())
	}
	err = r.update(ctx, RoleModerator, "invite someone by name", func(w *repo.Writer, by Authority) error {
		if by.Role == RoleModerator {
			if err := checkNameUnused(w.Reader, name); err != nil {
				return fmt.Errorf("%w, or ask the organiser to invite that player", err)
			}
		}
		invited, err := findOrAddAccount(w, name)
		if err != nil {
			return err
		}
		if invitation, err = r.invite(w, invited, r.By.Key); err != nil {
			return err
		}
		return by.Log(w, r.Now(), "Invited "+name+".")
	})
	return invitation, err
}

// InviteOwn makes a code for another computer or phone of the member who holds this key.
func (r Registry) InviteOwn(ctx context.Context, fingerprint string) (invitation Invitation, err error) {
	err = r.Ledger.Update(ctx, func(w *repo.Writer) error {
		key, err := knownKey(w.Reader, fingerprint)
		if err != nil {
			return err
		}
		invitation, err = r.invite(w, Account{Player: key.Player}, fingerprint)
		return err
	})
	return invitation, err
}

func (r Registry) invite(w *repo.Writer, invited Account, madeWith string) (Invitation, error) {
	if err := r.pruneInvitations(w, invited.Player); err != nil {
		return Invitation{}, err
	}
	endpoint, err := readEndpoint(w.Reader)
	if err != nil {
		return Invitation{}, err
	}
	invitation := Invitation{invited, strings.ToLower(rand.Text()), r.Now().Add(codeLifetime), endpoint}
	return invitation, w.AddInvitation(repo.Invitation{
		CodeHash: hashCode(invitation.Code), Player: invited.Player, MadeWith: madeWith, ExpiresAt: invitation.ExpiresAt,
	})
}

// pruneInvitations forgets expired invitations, and a player's oldest if they have as many as they may.
func (r Registry) pruneInvitations(w *repo.Writer, player players.Player) error {
	if _, err := removeInvitations(w, r.expired); err != nil {
		return err
	}
	invitations, err := w.Invitations()
	own := slices.DeleteFunc(invitations, func(invitation repo.Invitation) bool { return invitation.Player.ID != player.ID })
	if err != nil || len(own) < maxOpenCodes {
		return err
	}
	return w.RemoveInvitation(own[0].CodeHash)
}

func (r Registry) expired(invitation repo.Invitation) bool {
	return invitation.Lapsed || !r.Now().Before(invitation.ExpiresAt)
}

func (r Registry) openInvitations(reader *repo.Reader) ([]repo.Invitation, error) {
	invitations, err := reader.Invitations()
	return slices.DeleteFunc(invitations, r.expired), err
}

func removeInvitations(w *repo.Writer, unwanted func(repo.Invitation) bool) (removed int, err error) {
	invitations, err := w.Invitations()
	for _, invitation := range invitations {
		if err == nil && unwanted(invitation) {
			removed++
			err = w.RemoveInvitation(invitation.CodeHash)
		}
	}
	return removed, err
}

// LooksLikeCode reports whether an SSH user name has the form of a code, valid or not.
func LooksLikeCode(user string) bool {
	return len(user) == codeLength && strings.Trim(strings.ToLower(user), "abcdefghijklmnopqrstuvwxyz234567") == ""
}

func hashCode(code string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(code)))
	return hex.EncodeToString(sum[:])
}
