package ssh

import (
	"context"
	"fmt"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/repo"
)

// headcount lists the open connections and counts their sessions, to hold them to the limits.
type headcount struct {
	limits Limits

	mu      sync.Mutex
	present map[*connection]*attendee
	// running counts all sessions, since one can outlive its connection for a moment.
	running int
	// changed is closed, and replaced, when anything ends.
	changed chan struct{}
}

// attendee is what the headcount knows of a connection.
type attendee struct {
	// key has no player until the client has signed in as a member.
	key      repo.ClubKey
	sessions int
}

func (s *attendee) member() bool { return s.key.Player.ID != 0 }

func newHeadcount(limits Limits) *headcount {
	return &headcount{limits: limits, present: map[*connection]*attendee{}, changed: make(chan struct{})}
}

// arrive adds a stranger. If there are then too many, it returns the one to close: the oldest from the
// address that has most. Refusing the newest would let a few idle sockets lock every member out.
func (h *headcount) arrive(c *connection) (displaced *connection) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.present[c] = &attendee{}
	var strangers []*connection
	for other, attendee := range h.present {
		if !attendee.member() {
			strangers = append(strangers, other)
		}
	}
	if len(strangers) <= h.limits.Strangers {
		return nil
	}
	fromHost := map[string]int{}
	for _, stranger := range strangers {
		fromHost[stranger.host()]++
	}
	displaced = c
	for _, stranger := range strangers {
		more := fromHost[stranger.host()] - fromHost[displaced.host()]
		if more > 0 || more == 0 && stranger.opened.Before(displaced.opened) {
			displaced = stranger
		}
	}
	delete(h.present, displaced)
	return displaced
}

// admit makes a stranger's connection a member's. If the member has too many, it returns those too.
func (h *headcount) admit(c *connection, key repo.ClubKey) (theirs []*connection, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	signedIn := 0
	for other, attendee := range h.present {
		if other == c || !attendee.member() {
			continue
		}
		signedIn++
		if attendee.key.Player.ID == key.Player.ID {
			theirs = append(theirs, other)
		}
	}
	switch {
	case len(theirs) >= h.limits.PerMember:
		return theirs, app.Refusal(fmt.Sprintf("you have %d connections to the club already, which is the limit; close one first", len(theirs)))
	case signedIn >= h.limits.Connections:
		return theirs, app.Refusal(fmt.Sprintf("the club is full, with %d connections; try again in a while", signedIn))
	}
	h.setKey(c, key)
	return nil, nil
}

// identify sets a connection's key without regard to the limits.
func (h *headcount) identify(c *connection, key repo.ClubKey) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.setKey(c, key)
}

func (h *headcount) setKey(c *connection, key repo.ClubKey) {
	if attendee := h.present[c]; attendee != nil {
		attendee.key = key
		if key.Fingerprint != "" { // one that is still being bound has none yet
			c.server.WatchKey(c.ctx, key, func() { c.end(errRemoved) })
		}
	}
}

func (h *headcount) keyOf(c *connection) repo.ClubKey {
	h.mu.Lock()
	defer h.mu.Unlock()
	if attendee := h.present[c]; attendee != nil {
		return attendee.key
	}
	return repo.ClubKey{}
}

func (h *headcount) leave(c *connection) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.present, c)
	h.signalChange()
}

// beginSession counts a session in. A stranger gets one, to give a name in.
func (h *headcount) beginSession(c *connection) (done func(), err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	own := h.present[c]
	if own == nil || !own.member() && own.sessions > 0 {
		return nil, app.Refusal("join the club first")
	}
	sessions := 0
	for _, attendee := range h.present {
		if own.member() && attendee.key.Player.ID == own.key.Player.ID {
			sessions += attendee.sessions
		}
	}
	if sessions >= h.limits.PerMember {
		return nil, app.Refusal(fmt.Sprintf("you have %d screens and commands running already, which is the limit; end one first", sessions))
	}
	own.sessions++
	h.running++
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		own.sessions--
		h.running--
		h.signalChange()
	}, nil
}

func (h *headcount) busy(c *connection) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.present[c] != nil && h.present[c].sessions > 0
}

func (h *headcount) awaitEmpty(patience time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for ctx.Err() == nil {
		h.mu.Lock()
		empty, changed := len(h.present) == 0 && h.running == 0, h.changed
		h.mu.Unlock()
		if empty {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

func (h *headcount) signalChange() {
	close(h.changed)
	h.changed = make(chan struct{})
}
