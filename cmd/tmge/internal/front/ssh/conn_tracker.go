package ssh

import (
	"context"
	"fmt"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/repo"
)

// connTracker tracks the open connections and their sessions, and enforces the limits on both.
type connTracker struct {
	limits Limits

	mu      sync.Mutex
	clients map[*connection]*clientState
	// running counts all sessions, since one can outlive its connection for a moment.
	running int
	// changed is closed, and replaced, when anything ends.
	changed chan struct{}
}

// clientState is what the tracker knows of a connection.
type clientState struct {
	// key has no player until the client has signed in as a member.
	key      repo.ClubKey
	sessions int
}

func (s *clientState) isMember() bool { return s.key.Player.ID != 0 }

func newConnTracker(limits Limits) *connTracker {
	return &connTracker{limits: limits, clients: map[*connection]*clientState{}, changed: make(chan struct{})}
}

// addStranger adds a connection that has not signed in. If there are then too many, it returns the one to close: the oldest
// from the address that has most. Refusing the newest would let a few idle sockets lock every member out.
func (h *connTracker) addStranger(c *connection) (displaced *connection) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.clients[c] = &clientState{}
	var strangers []*connection
	for other, client := range h.clients {
		if !client.isMember() {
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
	delete(h.clients, displaced)
	return displaced
}

// admit marks a connection as a member's. If a limit is reached, it returns an error and the member's other connections.
func (h *connTracker) admit(c *connection, key repo.ClubKey) (theirs []*connection, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	signedIn := 0
	for other, client := range h.clients {
		if other == c || !client.isMember() {
			continue
		}
		signedIn++
		if client.key.Player.ID == key.Player.ID {
			theirs = append(theirs, other)
		}
	}
	switch {
	case len(theirs) >= h.limits.PerMember:
		return theirs, app.Refusal(fmt.Sprintf("you have %d connections to the club already, which is the limit; close one first", len(theirs)))
	case signedIn >= h.limits.Connections:
		return theirs, app.Refusal(fmt.Sprintf("the club is full, with %d connections; try again in a while", signedIn))
	}
	h.setKeyLocked(c, key)
	return nil, nil
}

// setKey sets a connection's key without regard to the limits.
func (h *connTracker) setKey(c *connection, key repo.ClubKey) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.setKeyLocked(c, key)
}

func (h *connTracker) setKeyLocked(c *connection, key repo.ClubKey) {
	if client := h.clients[c]; client != nil {
		client.key = key
		// A key that is still being bound has no fingerprint yet, and a stranger's has no player.
		if key.Fingerprint != "" && client.isMember() {
			c.server.WatchKey(c.ctx, key, func() { c.end(errRemoved) })
		}
	}
}

func (h *connTracker) keyOf(c *connection) repo.ClubKey {
	h.mu.Lock()
	defer h.mu.Unlock()
	if client := h.clients[c]; client != nil {
		return client.key
	}
	return repo.ClubKey{}
}

func (h *connTracker) remove(c *connection) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.clients, c)
	h.signalChange()
}

// beginSession registers a session, unless a limit is reached. A client that has yet to join gets one, to enter a name.
func (h *connTracker) beginSession(c *connection) (done func(), err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	own := h.clients[c]
	if own == nil || !own.isMember() && own.sessions > 0 {
		return nil, app.Refusal("join the club first")
	}
	sessions := 0
	for _, client := range h.clients {
		if own.isMember() && client.key.Player.ID == own.key.Player.ID {
			sessions += client.sessions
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

func (h *connTracker) hasSessions(c *connection) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.clients[c] != nil && h.clients[c].sessions > 0
}

func (h *connTracker) awaitEmpty(timeout time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	for ctx.Err() == nil {
		h.mu.Lock()
		empty, changed := len(h.clients) == 0 && h.running == 0, h.changed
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

func (h *connTracker) signalChange() {
	close(h.changed)
	h.changed = make(chan struct{})
}
