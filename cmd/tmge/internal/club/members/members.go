// Package members decides who is a member: it keeps the keys, devices and invitations, and says whom they sign in.
// A device is kept as a key, so what is said of keys holds for devices too.
package members

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/repo"
)

// Limits on what members and strangers can add to the ledger.
const (
	maxKeys        = 32   // of one member
	maxOpenCodes   = 10   // of one member; a further one replaces the oldest
	maxOpenJoiners = 2000 // the number of keys at which --open takes no more
)

// Registry reads and changes the club's members, keys and invitations in a ledger.
type Registry struct {
	Ledger *repo.Ledger
	Now    func() time.Time
	// By is who is acting. Its role decides what is allowed.
	By Actor
}

// Member is a player who has keys, or an invitation to bring one.
type Member struct {
	Player players.Player
	Keys   []repo.ClubKey
	// LastSeen is when they last signed in, to within an hour, or zero.
	LastSeen time.Time
	// InvitedUntil is when their last open invitation expires, or zero.
	InvitedUntil         time.Time
	Moderator, Connected bool
	// Removable says that whoever asked may remove them.
	Removable bool
}

// Members lists the members by name. Only the organiser sees others' keys, and only they and
// the moderators see invitations.
func (r Registry) Members(ctx context.Context) (members []Member, err error) {
	connected := ConnectedTo(r.Ledger.Path())
	err = r.view(ctx, func(reader *repo.Reader, by Authority) error {
		all, err := r.members(reader)
		if err != nil {
			return err
		}
		rivals, err := by.eventRivals(reader)
		for _, member := range all {
			id := member.Player.ID
			member.Moderator, member.Connected = by.isModerator(id), connected[id] && len(member.Keys) > 0
			member.Removable = by.mayRemove(member.Player, rivals) == nil
			if !by.Role.Moderates() && len(member.Keys) == 0 {
				continue
			}
			if by.Role != RoleOrganiser && id != by.Player.ID {
				member.Keys = nil
				if !by.Role.Moderates() || !member.LastSeen.IsZero() {
					member.InvitedUntil = time.Time{}
				}
			}
			members = append(members, member)
		}
		return err
	})
	return members, err
}

// OwnKey is a key or device of the member who asks. InUse says that they are signed in with it.
type OwnKey struct {
	repo.ClubKey
	InUse bool
}

// OwnKeys lists the keys and devices of the member who asks, the oldest first.
func (r Registry) OwnKeys(ctx context.Context) (own []OwnKey, err error) {
	err = r.view(ctx, func(reader *repo.Reader, by Authority) error {
		keys, err := keysOf(reader, by.Player)
		for _, key := range keys {
			own = append(own, OwnKey{key, key.Fingerprint == r.By.Key})
		}
		return err
	})
	return own, err
}

func (r Registry) members(reader *repo.Reader) ([]Member, error) {
	keys, err := reader.ClubKeys()
	if err != nil {
		return nil, err
	}
	invitations, err := r.openInvitations(reader)
	if err != nil {
		return nil, err
	}
	byPlayer := map[players.Player]Member{}
	for _, key := range keys {
		byPlayer[key.Player] = Member{Keys: append(byPlayer[key.Player].Keys, key)}
	}
	for _, invitation := range invitations {
		byPlayer[invitation.Player] = Member{Keys: byPlayer[invitation.Player].Keys, InvitedUntil: invitation.ExpiresAt}
	}
	var members []Member
	for player, member := range byPlayer {
		member.Player = player
		for _, key := range member.Keys {
			if key.UsedAt.After(member.LastSeen) {
				member.LastSeen = key.UsedAt
			}
		}
		members = append(members, member)
	}
	slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(players.Key(a.Player.Name), players.Key(b.Player.Name)) })
	return members, nil
}

// Account is a player's keys and number of games before a key or an invitation is added.
type Account struct {
	Player players.Player
	Keys   []repo.ClubKey
	Games  int
}

// Warning tells the organiser that the account is in use already, or is "" for an unused one.
func (a Account) Warning() string {
	has := countKeys(a.Keys)
	if a.Games > 0 {
		has = append(has, phrase.Count(a.Games, "game"))
	}
	if len(has) == 0 {
		return ""
	}
	return fmt.Sprintf("%s already has %s, and this opens the same account. For another person, choose another name.", a.Player.Name, strings.Join(has, " and "))
}

// findOrAddAccount finds the player who goes by a name today, or creates one.
func findOrAddAccount(w *repo.Writer, name string) (Account, error) {
	player, err := w.Player(name)
	if errors.Is(err, repo.ErrNotFound) {
		player, err = w.AddPlayer(name)
	}
	if err != nil {
		return Account{}, err
	}
	if players.Key(player.Name) != players.Key(name) {
		return Account{}, fmt.Errorf("%s is a former name of %s; say %[2]s for that player, or choose another name", name, player.Name)
	}
	keys, err := keysOf(w.Reader, player)
	if err != nil {
		return Account{}, err
	}
	games, err := w.CountGamesOf(player)
	return Account{player, keys, games}, err
}

// knownKey returns a member's key, or [ErrUnknownKey].
func knownKey(r *repo.Reader, fingerprint string) (repo.ClubKey, error) {
	key, found, err := r.ClubKey(fingerprint)
	if err == nil && !found {
		err = ErrUnknownKey
	}
	return key, err
}

func keysOf(r *repo.Reader, player players.Player) ([]repo.ClubKey, error) {
	keys, err := r.ClubKeys()
	return slices.DeleteFunc(keys, func(key repo.ClubKey) bool { return key.Player.ID != player.ID }), err
}

// Add gives keys to the player with this name, and returns those that were new. If one of them
// is another player's, nothing changes.
func (r Registry) Add(ctx context.Context, typed string, keys []PublicKey) (before Account, added []PublicKey, err error) {
	name, err := players.CleanName(typed)
	if err != nil {
		return before, nil, err
	}
	err = r.update(ctx, RoleOrganiser, "add keys from a file", func(w *repo.Writer, _ Authority) error {
		if before, err = findOrAddAccount(w, name); err != nil {
			return err
		}
		for _, key := range keys {
			known, found, err := w.ClubKey(key.Fingerprint)
			switch {
			case err != nil:
				return err
			case found && known.Player.ID != before.Player.ID:
				return fmt.Errorf("the key %s is %s's, and a key belongs to one player; nothing was added", key.Fingerprint, known.Player.Name)
			case found:
				continue
			}
			if err := addKey(w, repo.ClubKey{Fingerprint: key.Fingerprint, Player: before.Player, Comment: key.Comment, AddedAt: r.Now()}); err != nil {
				return err
			}
			added = append(added, key)
		}
		return nil
	})
	return before, added, err
}

// addKey stores a key that nobody has yet.
func addKey(w *repo.Writer, key repo.ClubKey) error {
	keys, err := keysOf(w.Reader, key.Player)
	if err != nil {
		return err
	}
	if len(keys) >= maxKeys {
		return Refusal(fmt.Sprintf("%s cannot have more than %d keys and devices; remove one first", key.Player.Name, maxKeys))
	}
	return w.SaveClubKey(key)
}
