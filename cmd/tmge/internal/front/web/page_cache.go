package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"time"
)

const (
	// After a build, the next waits restFactor times as long as it took, so that visitors cannot
	// take the processor from players. Rather than wait over maxRest, they get the last page.
	restFactor   = 4
	maxRest      = time.Second
	buildTimeout = 50 * time.Second
)

// pageSource makes the club's read-only page.
type pageSource struct {
	// edition returns a version string that changes whenever the page would.
	edition func(context.Context) (string, error)
	build   func(context.Context, io.Writer) error
}

// pageCache builds the page when a visitor comes and it has changed.
type pageCache struct {
	pageSource
	ctx context.Context
	log *slog.Logger
	// lock is a mutex, as a channel so that waiting for it can be cancelled. It guards the fields below.
	lock      chan struct{}
	latest    builtPage
	restUntil time.Time
}

// builtPage is one build of the page.
type builtPage struct {
	edition, tag string
	html         []byte
	begun        time.Time
}

func (p *pageCache) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	page, err := p.current(r.Context())
	if err != nil {
		if r.Context().Err() == nil {
			p.log.Warn("no page", "reason", err)
		}
		http.Error(w, "The club's page cannot be made just now. Try again in a while.", http.StatusServiceUnavailable)
		return
	}
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Cache-Control", "private, no-cache") // a proxy must not keep a member's cookie, or a members-only page
	header.Set("ETag", page.tag)
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(page.html))
}

// current returns a page that is at least as new as the request, unless the next build is over maxRest away.
func (p *pageCache) current(visitor context.Context) (builtPage, error) {
	came := time.Now()
	select {
	case p.lock <- struct{}{}:
		defer func() { <-p.lock }()
	case <-visitor.Done():
		return builtPage{}, visitor.Err()
	}
	if p.latest.begun.After(came) || time.Until(p.restUntil) > maxRest {
		return p.latest, nil
	}
	// The build is for all who wait, so it goes on if this visitor leaves.
	ctx, cancel := context.WithTimeout(p.ctx, buildTimeout)
	defer cancel()
	edition, err := p.edition(ctx)
	if err != nil || edition == p.latest.edition {
		return p.latest, err
	}
	time.Sleep(time.Until(p.restUntil))
	page, err := p.rebuild(ctx, edition)
	if err == nil {
		p.latest, p.restUntil = page, time.Now().Add(restFactor*time.Since(page.begun))
	}
	return page, err
}

func (p *pageCache) rebuild(ctx context.Context, edition string) (builtPage, error) {
	begun := time.Now()
	var html bytes.Buffer
	err := p.build(ctx, &html)
	return builtPage{edition, fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(html.Bytes())), html.Bytes(), begun}, err
}
