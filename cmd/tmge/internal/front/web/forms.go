package web

import (
	"errors"
	"net/http"
	"net/url"

	"tmge/cmd/tmge/internal/app"
)

var errNoAct = refuse(http.StatusBadRequest, "this form has no such button")

// conclude ends a form: with the client's refusal, or by going to a page that says what was done.
// That is kept with the device, so that no link can put words into the club's mouth.
func (r *request) conclude(path, done string, err error) error {
	if err != nil {
		return withStatus(statusOf(err), err)
	}
	r.device.done.Store(done)
	return r.redirect(path + "?done")
}

func statusOf(err error) int {
	if _, forbidden := errors.AsType[app.Refusal](err); forbidden {
		return http.StatusForbidden
	}
	return http.StatusUnprocessableEntity
}

// ifMember gives the handler of a [reader] route the device's client for a moment, unless the reader is a visitor.
func (r *request) ifMember(use func()) {
	if r.device == nil {
		return
	}
	r.device.locked(func() {
		if r.device.ctx.Err() == nil {
			r.client = r.device.client
			use()
			r.client = nil
		}
	})
}

// formPage returns the club's own page from which a form was sent, or "".
func (r *request) formPage() string {
	from, err := url.Parse(r.Referer())
	if err != nil || r.Method != http.MethodPost || from.Host != r.Host && from.Host != r.server.address.Host {
		return ""
	}
	query := from.Query()
	query.Del("done")
	from.RawQuery = query.Encode()
	return from.String()
}
