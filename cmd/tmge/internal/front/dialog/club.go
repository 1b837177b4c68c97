package dialog

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

// ClubLabel names the entry of a member's menu that opens [Dialogs.Club].
func ClubLabel(role app.Role) string {
	if role.Moderates() {
		return "Club: moderate, devices"
	}
	return "Club: members, devices"
}

// Club returns a member's menu of the club. A moderator's also has their tools, and the choices in runEvents.
func (d Dialogs) Club(runEvents ...Choice) Menu {
	info, _ := d.Client.ClubInfo(d.Context) // each choice reports a ledger that cannot be read
	m := Menu{Title: cmp.Or(info.Name, "The club")}
	m.addOpener("Add a phone or computer", d.inviteOwn)
	m.addOpener("Remove a key or device of yours", d.ownKeys)
	m.addOpener("List the members", d.members)
	m.addOpener("Read the moderators' log", d.log)
	if !d.Client.Role(d.Context).Moderates() {
		return m
	}
	m.Choices = append(m.Choices, runEvents...)
	m.addOpener("Set the notice", d.notice)
	m.add("Invite a newcomer", Question{"What is the newcomer's name?", "It must be one that no player has or had.", d.invite})
	m.addOpener("Remove a member", d.removableMembers)
	m.add("Void games", d.void(true))
	m.add("Put games back", d.void(false))
	m.addOpener("Hide or show a knight's name", d.knights)
	return m
}

func (d Dialogs) day(at time.Time) string { return at.In(d.Client.Zone()).Format(time.DateOnly) }

// joinAdvice joins the confirmations of a change, with any command in the form that this member would type.
func (d Dialogs) joinAdvice(done []phrase.Advice, err error) (string, error) {
	sentences := make([]string, len(done))
	for i, advice := range done {
		sentences[i] = d.Commands.Format(advice)
	}
	return strings.Join(sentences, " "), err
}

func (d Dialogs) inviteOwn() (Step, error) {
	invitation, err := d.Client.InviteOwn(d.Context)
	return d.invitation("Add a phone or computer", "Whoever uses this signs in as you.", invitation), err
}

func (d Dialogs) invite(name string) (Step, error) {
	invitation, err := d.Client.Invite(d.Context, name)
	return d.invitation("Invitation", "Send this to "+invitation.Player.Name+", and to nobody else.", invitation), err
}

func (d Dialogs) invitation(title, warning string, invitation app.Invitation) Page {
	page := Page{Title: title, Link: invitation.Link(), Lines: []string{warning + " It works once, until " + d.day(invitation.ExpiresAt) + "."}}
	if page.Link != "" {
		page.Lines = append(page.Lines, "", "In a browser:", page.Link)
	}
	page.Lines = append(page.Lines, "", "In a terminal:", invitation.Command())
	if key := invitation.Endpoint.HostKey; key != "" {
		page.Lines = append(page.Lines, "ssh will ask to trust the key "+key)
	}
	return page
}

func (d Dialogs) ownKeys() (Step, error) {
	keys, err := d.Client.OwnKeys(d.Context)
	if len(keys) == 1 {
		return Done("You have only the key that you are signed in with, and your last cannot be removed."), err
	}
	m := Menu{Title: "Remove which?"}
	for _, key := range keys {
		name := strings.TrimSpace(fmt.Sprintf("%.15s %.30s", key.Fingerprint, key.Comment))
		used, warning := "added "+d.day(key.AddedAt), "It will no longer sign you in."
		if key.InUse {
			used, warning = "in use here", "You are signed in with it, so this connection will end."
		} else if !key.UsedAt.IsZero() {
			used = "last used " + d.day(key.UsedAt)
		}
		m.add(name+" ("+used+")", Confirmation{"Remove " + name + "? " + warning, func() (string, error) {
			return d.joinAdvice(d.Client.RemoveOwnKey(d.Context, key.Fingerprint))
		}})
	}
	return m, err
}

func (d Dialogs) describe(member app.Membership) string {
	text := member.Player.Name
	if member.Moderator {
		text += " (moderator)"
	}
	switch {
	case member.Connected:
		return text + ": connected"
	case !member.LastSeen.IsZero():
		return text + ": last seen " + d.day(member.LastSeen)
	case !member.InvitedUntil.IsZero():
		return text + ": invited until " + d.day(member.InvitedUntil)
	}
	return text + ": never seen"
}

func (d Dialogs) members() (Step, error) {
	members, err := d.Client.Members(d.Context)
	page := Page{Title: "Members"}
	for _, member := range members {
		page.Lines = append(page.Lines, d.describe(member))
	}
	return page, err
}

func (d Dialogs) removableMembers() (Step, error) {
	members, err := d.Client.Members(d.Context)
	m := Menu{Title: "Remove whom? Moderators, and your rivals in an event, are not listed."}
	for _, member := range members {
		if name := member.Player.Name; member.Removable {
			m.add(d.describe(member), Confirmation{"Shut " + name + " out of the club? Their games stay, and only the organiser can let them in again.",
				func() (string, error) { return d.joinAdvice(d.Client.RemoveMember(d.Context, name, "")) }})
		}
	}
	return m.orElse("Only the organiser can remove a moderator, or your rival in an event, and there is nobody else."), err
}

func (d Dialogs) log() (Step, error) {
	acts, err := d.Client.ModeratorActs(d.Context)
	if len(acts) == 0 {
		return Done(render.NoModeratorActs), err
	}
	page := Page{Title: "The moderators' log"}
	for _, act := range acts {
		page.Lines = append(page.Lines, dates.Near(act.At, d.Client.Now())+", "+act.By+": "+act.Text)
	}
	return page, err
}

func (d Dialogs) notice() (Step, error) {
	set := func(text string) (string, error) { return d.Client.SetNotice(d.Context, text) }
	write := Question{"What is the notice?", fmt.Sprintf("Up to %d characters, for every home, the page and the club's channel.", app.MaxNotice),
		func(typed string) (Step, error) {
			if typed == "" {
				return Done("Nothing was changed."), nil
			}
			done, err := set(typed)
			return Done(done), err
		}}
	info, err := d.Client.ClubInfo(d.Context)
	if info.Notice == "" {
		return write, err
	}
	m := Menu{Title: "There is a notice already."}
	m.add("Replace it", write)
	m.add("Clear it", Change(func() (string, error) { return set("") }))
	return m, err
}

func (d Dialogs) void(void bool) Question {
	question := "Take %s out of every statistic?"
	if !void {
		question = "Put %s back?"
	}
	return Question{"Which games?", "Their IDs, as the history and the log have them. For example: 7 12-31.", func(typed string) (Step, error) {
		ranges, err := app.ParseIDs(typed)
		return Confirmation{fmt.Sprintf(question, "game "+typed), func() (string, error) {
			changed, err := d.Client.Void(d.Context, ranges, void)
			return narrate.Voided(changed, void), err
		}}, err
	}}
}

func (d Dialogs) knights() (Step, error) {
	knights, err := d.Client.KnightNames(d.Context)
	m := Menu{Title: "Which name? The duels stay as they are."}
	for _, knight := range knights {
		verb := "Hide"
		if knight.Hidden {
			verb = "Show"
		}
		m.add(fmt.Sprintf("%s %s (%s, game %d)", verb, knight.Name, knight.Player, knight.Game), Change(func() (string, error) {
			return d.Client.HideKnightName(d.Context, knight.Game, knight.Player, !knight.Hidden)
		}))
	}
	return m.orElse(render.NoKnightNames), err
}
