package web

import (
	"cmp"
	"encoding/base64"
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/render"
)

const (
	cookieName     = "tmge"
	cookieLifetime = 365 * 24 * time.Hour
)

var errSignedOut = refuse(http.StatusUnauthorized, "this is no device of a member; an invitation makes it one")

// token returns a program's token or else a browser's, or "".
func (r *request) token() (token string, inCookie bool) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token), false
	}
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return "", false
	}
	return cookie.Value, true
}

// signIn asks the ledger on every request, so that a removed device gets nothing more.
func (r *request) signIn() error {
	token, inCookie := r.token()
	if token == "" {
		return errSignedOut
	}
	key, err := r.server.Process.Registry().SignInDevice(r.Context(), token)
	if _, refused := errors.AsType[app.Refusal](err); refused {
		return errSignedOut
	} else if err != nil {
		return err
	}
	if r.key = key; inCookie && !r.forAPI() {
		r.setCookie(token)
	}
	return nil
}

func (r *request) setCookie(token string) {
	http.SetCookie(r.w, &http.Cookie{
		Name: cookieName, Value: token, Path: cmp.Or(r.server.address.EscapedPath(), "/"), MaxAge: int(cookieLifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.server.address.Scheme == "https",
	})
}

// publicError gives a status to an [app.Refusal], which a stranger may read. Other errors go only to the log.
func publicError(status int, err error) error {
	if reason, refused := errors.AsType[app.Refusal](err); refused {
		return refusal{status, reason}
	}
	return err
}

// invitationPage does not use the invitation up, since chat apps and mail scanners prefetch links.
func (r *request) invitationPage() error {
	signedIn := r.signIn() == nil
	player, err := r.server.Process.Registry().Invited(r.Context(), r.PathValue("code"))
	if _, spent := errors.AsType[app.Refusal](err); spent && signedIn {
		return r.redirect("play/") // people keep the link as their way in
	} else if err != nil {
		return publicError(http.StatusNotFound, err)
	}
	page := struct{ Name, Replaces string }{Name: player.Name}
	if signedIn && r.key.Player.ID != player.ID {
		page.Replaces = r.key.Player.Name
	}
	return r.render("invitation", page)
}

func (r *request) acceptInvitation() error {
	device, err := r.server.Process.Registry().AddDevice(r.Context(), r.PathValue("code"), r.PostFormValue("token"), deviceLabel(r.UserAgent()))
	if errors.Is(err, app.ErrSpentCode) && r.signIn() == nil {
		return r.redirect("play/") // it was spent in another tab
	} else if err != nil {
		return publicError(http.StatusNotFound, err)
	}
	return r.welcomeBrowser(device)
}

func (r *request) welcomeBrowser(device app.NewDevice) error {
	r.logJoined(device)
	r.setCookie(device.Token)
	return r.redirect("play/?joined")
}

func (r *request) logJoined(device app.NewDevice) {
	r.server.Log.Info("joined", "player", device.Player.Name, "key", device.Fingerprint)
}

// welcome is the page for a visitor who has no device.
type welcome struct {
	Open          bool
	Name, Refusal string
}

func (r *request) mayJoinByName() bool {
	if token, _ := r.token(); r.server.Open && token != "" {
		_, err := r.server.Process.Registry().SignInDevice(r.Context(), token)
		return !errors.Is(err, app.ErrBlockedKey)
	}
	return r.server.Open
}

func (r *request) joinByName() error {
	if r.signIn() == nil {
		return r.redirect("play/")
	}
	if !r.mayJoinByName() {
		return refuse(http.StatusForbidden, "this club takes new members by invitation; ask its organiser for a link")
	}
	name := r.PostFormValue("name")
	device, err := r.server.Process.Registry().EnrolDevice(r.Context(), name, r.PostFormValue("token"), deviceLabel(r.UserAgent()))
	if reason, refused := errors.AsType[app.Refusal](err); refused {
		return r.renderStatus(http.StatusUnprocessableEntity, "welcome", welcome{true, name, errorSentence(reason)})
	} else if err != nil {
		return err
	}
	return r.welcomeBrowser(device)
}

func (r *request) join() error {
	var body struct {
		Code string `json:"code"`
	}
	if err := r.decode(&body); err != nil {
		return err
	}
	if body.Code == "" {
		return refuse(http.StatusBadRequest, `"code" is missing; it is the end of an invitation's link`)
	}
	device, err := r.server.Process.Registry().AddDevice(r.Context(), strings.TrimSpace(body.Code), "", deviceLabel(r.UserAgent()))
	if err != nil {
		return publicError(http.StatusForbidden, err)
	}
	r.logJoined(device)
	return r.writeJSON(http.StatusOK, map[string]string{"player": device.Player.Name, "token": device.Token})
}

// linkPage makes a link that signs the member in on another device or browser.
func (r *request) linkPage() error {
	invitation, err := r.client.InviteOwn(r.Context())
	if err != nil {
		return publicError(http.StatusForbidden, err)
	}
	return r.renderLink(invitation, "")
}

// renderLink shows a new code, which is for the member themselves unless it names someone.
func (r *request) renderLink(invitation app.Invitation, name string) error {
	picture, err := render.QRCodePNG(invitation.Link())
	if err != nil {
		return err
	}
	return r.render("link", struct {
		For, Link, Command string
		Picture            template.URL
	}{name, invitation.Link(), invitation.Command(), template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(picture))})
}

// deviceLabel tells a member's devices apart in a list, as "Safari on iPhone" or "curl".
func deviceLabel(userAgent string) string {
	product, _, _ := strings.Cut(userAgent, "/")
	if product != "Mozilla" {
		return product
	}
	first := func(otherwise string, names ...string) string {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(userAgent, name) }); i >= 0 {
			return names[i]
		}
		return otherwise
	}
	userAgent = strings.NewReplacer("Edg", "Edge", "CriOS", "Chrome", "FxiOS", "Firefox").Replace(userAgent)
	return first("A browser", "Edge", "Firefox", "Chrome", "Safari") + " on " + first("a computer", "iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
}
