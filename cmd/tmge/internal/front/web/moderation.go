package web

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
)

func (r *request) devicesPage() error {
	keys, err := r.client.OwnKeys(r.Context())
	if err != nil {
		return err
	}
	return r.render("devices", keys)
}

func (r *request) removeDevice() error {
	done, err := r.client.RemoveOwnKey(r.Context(), r.PostFormValue("fingerprint"))
	return r.finishForm("play/devices", adviceText(done), err)
}

// adviceText joins the messages of some advice, without the commands, which a browser cannot run.
func adviceText(advice []phrase.Advice) string {
	var sentences []string
	for _, a := range advice {
		sentences = append(sentences, phrase.Capital(strings.TrimSuffix(a.Cause, "."))+".")
	}
	return strings.Join(sentences, " ")
}

// moderationPage has the log for every member, and the tools for a moderator.
func (r *request) moderationPage() (err error) {
	ctx := r.Context()
	shown := struct {
		Moderates bool
		Club      app.ClubInfo
		MaxNotice int
		Members   []app.Membership
		Knights   []app.KnightName
		Acts      []app.ModeratorAct
	}{Moderates: r.client.Role(ctx).Moderates(), MaxNotice: app.MaxNotice}
	if shown.Acts, err = r.client.ModeratorActs(ctx); err != nil {
		return err
	}
	if shown.Members, err = r.client.Members(ctx); err != nil {
		return err
	}
	if shown.Club, err = r.client.ClubInfo(ctx); err != nil {
		return err
	}
	if shown.Moderates {
		if shown.Knights, err = r.client.KnightNames(ctx); err != nil {
			return err
		}
	}
	return r.render("moderation", shown)
}

func (r *request) moderate() error {
	const back = "play/moderate"
	ctx, form := r.Context(), r.PostFormValue
	switch act := form("act"); act {
	case "notice":
		done, err := r.client.SetNotice(ctx, form("notice"))
		return r.finishForm(back, done, err)
	case "invite":
		invitation, err := r.client.Invite(ctx, form("name"))
		if err != nil {
			return withStatus(statusOf(err), err)
		}
		return r.renderLink(invitation, invitation.Player.Name)
	case "remove":
		done, err := r.client.RemoveMember(ctx, form("name"), "")
		return r.finishForm(back, adviceText(done), err)
	case "hide", "show":
		game, err := strconv.ParseInt(form("game"), 10, 64)
		if err != nil {
			return refuse(http.StatusBadRequest, "a game's ID is a number from 1")
		}
		done, err := r.client.HideKnightName(ctx, game, form("name"), act == "hide")
		return r.finishForm(back, done, err)
	case "void", "undo-void":
		return r.void(back, act == "void")
	}
	return errUnknownAction
}

func (r *request) void(next string, void bool) error {
	ids, err := app.ParseIDs(r.PostFormValue("games"))
	if err != nil {
		return withStatus(http.StatusBadRequest, err)
	}
	changed, err := r.client.Void(r.Context(), ids, void)
	if r.PostFormValue("from") == "game" && len(ids) == 1 {
		next = fmt.Sprint("game/", ids[0].First)
	}
	return r.finishForm(next, narrate.Voided(changed, void), err)
}
