package web

import (
	"errors"
	"net/http"
	"net/url"

	"tmge/cmd/tmge/internal/app"
)

var errUnknownAction = refuse(http.StatusBadRequest, "this form has no such button")

// finishForm finishes a form: it returns err, or redirects to a page that shows done. The text is stored with the device and not
// in the URL, so that a crafted link cannot fake a message.
func (r *request) finishForm(path, done string, err error) error {
	if err != nil {
		return withStatus(statusOf(err), err)
	}
	r.device.lastResult.Store(done)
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
