package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// request is one request with all that its handler needs. A handler answers, or returns an error.
type request struct {
	*http.Request
	w      http.ResponseWriter
	server *server
	// key is the device that signed in, with its player. It is zero for a visitor.
	key    repo.ClubKey
	device *device
	// client is set only on a route for a [member], and within [request.ifMember].
	client *app.Client
	// answerStatus and answerBody are sent once the handler has returned, so that a slow reader holds no lock.
	answerStatus int
	answerBody   []byte
}

func (s *server) serve(route route, w http.ResponseWriter, from *http.Request) {
	r := &request{Request: from, w: w, server: s}
	r.finish(r.run(route))
}

// answer sets what [request.finish] sends.
func (r *request) answer(status int, contentType string, body []byte) error {
	r.w.Header().Set("Content-Type", contentType)
	r.answerStatus, r.answerBody = status, body
	return nil
}

// finish sends the handler's answer or its error, unless it has written to the client itself.
func (r *request) finish(err error) {
	if err != nil {
		r.fail(err)
	}
	if r.answerStatus != 0 {
		r.w.WriteHeader(r.answerStatus)
		r.w.Write(r.answerBody) // it fails only for a client that has gone
	}
}

func (r *request) run(route route) error {
	if err := r.checkOrigin(); err != nil {
		return err
	}
	if err := r.readBody(); err != nil {
		return err
	}
	switch {
	case route.access == joiner && !r.server.joinLimiter.Allow():
		return refuse(http.StatusTooManyRequests, "too many are trying to join just now; try again in a moment")
	case route.access < reader:
		return route.handle(r)
	}
	if err := r.signIn(); errors.Is(err, errSignedOut) && route.access == reader && !r.server.MembersOnly {
		if !r.server.readLimiter.Allow() {
			return refuse(http.StatusTooManyRequests, "too many visitors are reading just now; try again in a moment")
		}
		return route.handle(r)
	} else if err != nil {
		return err
	}
	device, err := r.server.acquire(r.key)
	if err != nil {
		return err
	}
	defer r.server.release(device)
	if r.device = device; !device.requests.Allow() {
		return refuse(http.StatusTooManyRequests, "this device has made too many requests; it may make %d a second", requestRate)
	}
	if route.access == member {
		device.mu.Lock()
		defer device.mu.Unlock()
		if device.ctx.Err() != nil {
			return errSignedOut
		}
		r.client = device.client
		if r.Method == http.MethodPost { // a GET may be automatic, so only a POST shows that the member is active
			r.client.Touch()
		}
	}
	return route.handle(r)
}

func (r *request) forAPI() bool {
	return strings.HasPrefix(r.URL.Path, "/api/") || r.Header.Get("Accept") == "application/json"
}

// checkOrigin refuses what another site has a browser send. That includes the API's GETs, which take a seat.
func (r *request) checkOrigin() error {
	checked := *r.Request
	if strings.HasPrefix(r.URL.Path, "/api/") {
		checked.Method = http.MethodPost
	}
	if r.server.origins.Check(&checked) != nil {
		return refuse(http.StatusForbidden, "this request came from another site; if a proxy serves the club, its address must be the server's --url")
	}
	return nil
}

// readBody takes the whole body in, so that no lock is held while a slow client sends it.
func (r *request) readBody() error {
	body, err := io.ReadAll(http.MaxBytesReader(r.w, r.Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refuse(http.StatusRequestEntityTooLarge, "a request's body can have at most %d bytes", maxBody)
	} else if err != nil {
		return refuse(http.StatusBadRequest, "the request's body did not arrive whole")
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}

// decode reads the body as one JSON object. An unknown key is refused, since it is most likely a slip.
func (r *request) decode(into any) error {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return refuse(http.StatusBadRequest, "%q cannot be a %.40s", wrong.Field, wrong.Value)
	} else if err != nil && !ok && err != io.EOF {
		return refuse(http.StatusBadRequest, "the body is not the JSON expected: %.100s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, more := decoder.Token(); err != nil || more != io.EOF {
		return refuse(http.StatusBadRequest, "the body must be one JSON object")
	}
	return nil
}

func (r *request) writeJSON(status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return r.answer(status, "application/json", append(body, '\n'))
}

// redirect sends the browser to a path such as "play/".
func (r *request) redirect(path string) error {
	http.Redirect(r.w, r.Request, r.server.url(path), http.StatusSeeOther)
	return nil
}

// refusal is an error whose message the client may read, with its HTTP status.
type refusal struct {
	status int
	error
}

func (r refusal) Unwrap() error { return r.error }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

// withStatus makes a refusal of an error of the client, which are all fit for its member to read.
func withStatus(status int, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, repo.ErrNotFound):
		status = http.StatusNotFound
	case errors.Is(err, repo.ErrLocked), errors.Is(err, repo.ErrUnwritable), errors.Is(err, repo.ErrDamaged):
		status = http.StatusServiceUnavailable
	}
	return refusal{status, err}
}

// errorSentence formats an error for a page.
func errorSentence(err error) string { return phrase.Reason(errors.New(phrase.WithoutRemedy(err))) }

// fail answers with an error. Only the log gets the text of one that is no refusal.
func (r *request) fail(err error) {
	refused, known := errors.AsType[refusal](err)
	if !known {
		if r.Context().Err() == nil {
			r.server.Log.Warn("request failed", "route", r.Pattern, "reason", err)
		}
		refused = refusal{http.StatusServiceUnavailable, errors.New("the club cannot answer just now; try again in a while")}
	}
	switch refused.status {
	case http.StatusUnauthorized:
		r.w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		r.w.Header().Set("Retry-After", "1")
	}
	switch {
	case r.forAPI():
		r.writeJSON(refused.status, map[string]string{"error": phrase.WithoutRemedy(refused.error)})
	case refused.status == http.StatusUnauthorized:
		r.renderStatus(refused.status, "welcome", welcome{Open: r.mayJoinByName()})
	default:
		r.renderStatus(refused.status, "error", struct{ Reason, Back string }{errorSentence(refused.error), r.formPage()})
	}
}
