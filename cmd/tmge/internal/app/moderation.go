package app

import (
	"context"
	"slices"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// This file has the club's administration. Each method checks the client's role in the transaction that acts, and
// refuses with a [Refusal]. A front end asks for the role only to choose what to offer.

// These are what those methods take and return.
type (
	Role         = members.Role
	ClubInfo     = members.ClubInfo
	OwnKey       = members.OwnKey
	IDRange      = members.IDRange
	KnightName   = members.KnightName
	ModeratorAct = members.Act
)

// The roles, and the longest notice in characters.
const (
	RoleMember    = members.RoleMember
	RoleModerator = members.RoleModerator
	RoleOrganiser = members.RoleOrganiser

	MaxNotice = members.MaxNotice
)

// ParseIDs reads games' IDs and ranges, such as "7 12-31".
func ParseIDs(typed string) ([]IDRange, error) { return members.ParseIDs(typed) }

func (c *Client) registry() Registry {
	register := c.process.Registry()
	register.By = members.Actor{Member: c.MemberID(), Key: c.SignedInWith()}
	return register
}

// Role returns the client's role as it is now.
func (c *Client) Role(ctx context.Context) Role { return c.registry().Role(ctx) }

// ClubInfo returns the club's name and notice.
func (p *Process) ClubInfo(ctx context.Context) (info ClubInfo, err error) {
	err = p.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		info, err = members.ReadClubInfo(r)
		return err
	})
	return info, err
}

// ClubInfo returns the club's name and notice.
func (c *Client) ClubInfo(ctx context.Context) (ClubInfo, error) { return c.process.ClubInfo(ctx) }

// Endpoint returns the addresses that invitations name.
func (c *Client) Endpoint(ctx context.Context) (Endpoint, error) { return c.registry().Endpoint(ctx) }

// SetClubName names the club. Only the organiser may.
func (c *Client) SetClubName(ctx context.Context, name string) (done string, err error) {
	return c.registry().SetClubName(ctx, name)
}

// SetNotice replaces the notice, or with "" clears it.
func (c *Client) SetNotice(ctx context.Context, notice string) (done string, err error) {
	return c.registry().SetNotice(ctx, notice)
}

// SetModerator gives or takes the role of moderator. Only the organiser may.
func (c *Client) SetModerator(ctx context.Context, name string, moderator bool) (done string, err error) {
	return c.registry().SetModerator(ctx, name, moderator)
}

// Members lists the members by name, with as much as the client may see of them.
func (c *Client) Members(ctx context.Context) ([]Membership, error) { return c.registry().Members(ctx) }

// Invite makes an invitation code for the person with this name.
func (c *Client) Invite(ctx context.Context, name string) (Invitation, error) {
	return c.registry().Invite(ctx, name)
}

// RemoveMember removes a member from the club or, given a fingerprint, only that one key of theirs.
func (c *Client) RemoveMember(ctx context.Context, name, fingerprint string) (done []phrase.Advice, err error) {
	return c.registry().Remove(ctx, name, fingerprint)
}

// OwnKeys lists a member's keys and devices, the oldest first.
func (c *Client) OwnKeys(ctx context.Context) ([]OwnKey, error) { return c.registry().OwnKeys(ctx) }

// InviteOwn makes a code for another computer or phone of a member.
func (c *Client) InviteOwn(ctx context.Context) (Invitation, error) {
	return c.registry().InviteOwn(ctx, c.SignedInWith())
}

// RemoveOwnKey takes one of a member's keys or devices, unless it is their last.
func (c *Client) RemoveOwnKey(ctx context.Context, fingerprint string) (done []phrase.Advice, err error) {
	return c.registry().RemoveOwn(ctx, c.SignedInWith(), fingerprint)
}

// Void takes games out of every statistic or puts them back, all of them or none.
func (c *Client) Void(ctx context.Context, ranges []IDRange, void bool) (changed int, err error) {
	return c.registry().Void(ctx, ranges, void)
}

// KnightNames lists the names that were typed in the latest duels, the newest first.
func (c *Client) KnightNames(ctx context.Context) ([]KnightName, error) {
	return c.registry().KnightNames(ctx)
}

// HideKnightName hides, in every duel, the name that a player's knight has in this one, or shows it
// again. The player may be "" if only one name was typed there.
func (c *Client) HideKnightName(ctx context.Context, game int64, player string, hide bool) (done string, err error) {
	return c.registry().HideKnightName(ctx, game, player, hide)
}

// ModeratorActs returns the moderators' log, the newest first. Every member may read it.
func (c *Client) ModeratorActs(ctx context.Context) ([]ModeratorAct, error) {
	acts, err := c.process.actsAfter(ctx, 0)
	slices.Reverse(acts)
	return acts, err
}

func (p *Process) actsAfter(ctx context.Context, id int64) (acts []ModeratorAct, err error) {
	err = p.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		acts, err = members.Acts(r, id)
		return err
	})
	return acts, err
}

// actLogger returns a poll job that copies the moderators' acts into the server's log. It skips those from before its
// first run.
func (p *Process) actLogger() func(context.Context) error {
	last, begun := int64(0), false
	return func(ctx context.Context) error {
		acts, err := p.actsAfter(ctx, last)
		for _, act := range acts {
			if last = act.ID; begun {
				p.log().Info("moderator", "player", act.By, "act", act.Text)
			}
		}
		begun = begun || err == nil
		return err
	}
}
