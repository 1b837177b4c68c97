package members

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/repo"
)

// Role is what someone may do in the club. Each may do all that those before it may.
type Role int

const (
	RoleMember Role = iota
	RoleModerator
	RoleOrganiser
)

// Moderates holds for a moderator and for the organiser.
func (r Role) Moderates() bool { return r >= RoleModerator }

// Actor is who asks: a member with the key that they signed in with or, as the zero value, the organiser.
type Actor struct {
	Member int64
	Key    string
}

// Authority is an actor's role as read in one transaction, so a change of role takes effect at once.
type Authority struct {
	Role Role
	// Player is zero for the organiser.
	Player     players.Player
	moderators []players.Player
}

// Authority reads the actor's role. A member who has lost their key, or whose player has gone, has no role beyond a member's.
func (a Actor) Authority(r *repo.Reader) (by Authority, err error) {
	if by.moderators, err = r.Moderators(); err != nil {
		return by, err
	}
	if a.Member == 0 {
		by.Role = RoleOrganiser
		return by, nil
	}
	key, _, err := r.ClubKey(a.Key)
	if err != nil {
		return by, err
	}
	player, err := r.PlayerByID(a.Member) // a merge may have passed the key on
	if errors.Is(err, repo.ErrNotFound) || err == nil && key.Player.ID != player.ID {
		return by, nil
	}
	if by.Player = player; by.isModerator(player.ID) {
		by.Role = RoleModerator
	}
	return by, err
}

func (a Authority) isModerator(player int64) bool {
	return slices.ContainsFunc(a.moderators, func(moderator players.Player) bool { return moderator.ID == player })
}

// require refuses anyone below a role. What names the action in the message, as in "void games".
func (a Authority) require(role Role, what string) error {
	switch {
	case a.Role >= role:
		return nil
	case role == RoleOrganiser:
		return Refusal("only the club's organiser can " + what)
	}
	return Refusal("only the club's organiser or a moderator can " + what)
}

// MayActOn keeps a moderator from acting on another.
func (a Authority) MayActOn(player players.Player) error {
	if a.Role == RoleModerator && player.ID != a.Player.ID && a.isModerator(player.ID) {
		return Refusal(fmt.Sprintf("%s is a moderator too, so only the organiser can do that", player.Name))
	}
	return nil
}

// Log tells the members of a moderator's act, in the transaction that makes it. RuledIn has the keys
// of the events whose results it changes. The organiser's acts are not logged.
func (a Authority) Log(w *repo.Writer, at time.Time, text string, ruledIn ...string) error {
	if a.Role != RoleModerator {
		return nil
	}
	act := news.For(0, at, news.ModeratorActed{By: a.Player.Name, ByID: a.Player.ID, Text: text, RuledIn: ruledIn})
	act.Key = repo.NewsKeyAct
	return news.Post(w, act)
}

// Act is an entry of the moderators' log.
type Act struct {
	news.ModeratorActed
	// ID grows with each.
	ID int64
	At time.Time
}

// Acts returns the entries after the one with an ID, the oldest first. They are kept as long as other news.
func Acts(r *repo.Reader, after int64) (acts []Act, err error) {
	items, err := news.Read(r, repo.NewsQuery{Key: repo.NewsKeyAct, After: after})
	for _, item := range items {
		if act, isAct := item.Happening.(news.ModeratorActed); isAct {
			acts = append(acts, Act{act, item.ID, item.At})
		}
	}
	return acts, err
}

// Role returns the role of whoever asks. If the ledger cannot be read, a member has no more than a member's.
func (r Registry) Role(ctx context.Context) (role Role) {
	if r.By.Member == 0 {
		return RoleOrganiser
	}
	r.view(ctx, func(_ *repo.Reader, by Authority) error {
		role = by.Role
		return nil
	})
	return role
}

func (r Registry) view(ctx context.Context, read func(*repo.Reader, Authority) error) error {
	return r.Ledger.View(ctx, func(reader *repo.Reader) error {
		by, err := r.By.Authority(reader)
		if err != nil {
			return err
		}
		return read(reader, by)
	})
}

// update runs write in a transaction, if the actor has the role.
func (r Registry) update(ctx context.Context, role Role, what string, write func(*repo.Writer, Authority) error) error {
	return r.Ledger.Update(ctx, func(w *repo.Writer) error {
		by, err := r.By.Authority(w.Reader)
		if err == nil {
			err = by.require(role, what)
		}
		if err != nil {
			return err
		}
		return write(w, by)
	})
}

// SetModerator gives the role to a member or to someone invited, or takes it, and says what it did.
func (r Registry) SetModerator(ctx context.Context, name string, moderator bool) (done string, err error) {
	if err := r.findPlayer(ctx, name); err != nil {
		return "", err
	}
	err = r.update(ctx, RoleOrganiser, "choose the moderators", func(w *repo.Writer, by Authority) error {
		player, err := w.Player(name)
		if err != nil {
			return err
		}
		members, err := r.members(w.Reader)
		switch is := by.isModerator(player.ID); {
		case err != nil:
			return err
		case is && moderator:
			done = " is a moderator already; nothing changed."
		case is:
			done = " is no longer a moderator."
		case !moderator:
			done = " is not a moderator; nothing changed."
		case slices.ContainsFunc(members, func(member Member) bool { return member.Player.ID == player.ID }):
			done = " is now a moderator."
		default:
			return phrase.Advise(player.Name+" is not a member, and so cannot be a moderator", "; %s lets them in", "club invite "+phrase.ShellWord(player.Name))
		}
		done = player.Name + done
		if err := w.SetModerator(player.ID, moderator); err != nil {
			return err
		}
		if moderator != by.isModerator(player.ID) {
			if err := news.Replace(w, news.For(player.ID, r.Now(), news.RoleChanged{Moderator: moderator})); err != nil {
				return err
			}
		}
		_, err = removeInvitations(w, r.expired) // a former moderator's codes must not become valid again with the role
		return err
	})
	return done, err
}
