package serve

import (
	"context"
	"fmt"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/club"
	"tmge/repo"
)

// roll lists the open connections and counts their sessions, to hold them to the limits.
type roll struct {
	limits Limits

	mu      sync.Mutex
	present map[*connection]*standing
	// running counts all sessions, since one can outlive its connection for a moment.
	running int
	// changed is closed, and replaced, when a member comes or anything ends.
	changed chan struct{}
}

// standing is what the roll knows of a connection.
type standing struct {
	// key has no player until the client has signed in as a member.
	key      repo.ClubKey
	sessions int
}

func (s *standing) member() bool { return s.key.Player.ID != 0 }

func newRoll(limits Limits) *roll {
	return &roll{limits: limits, present: map[*connection]*standing{}, changed: make(chan struct{})}
}

// arrive adds a stranger. If there are then too many, it returns the one to close: the oldest from the
// address that has most. Refusing the newest would let a few idle sockets lock every member out.
func (r *roll) arrive(c *connection) (displaced *connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.present[c] = &standing{}
	var strangers []*connection
	for other, standing := range r.present {
		if !standing.member() {
			strangers = append(strangers, other)
		}
	}
	if len(strangers) <= r.limits.Strangers {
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
	delete(r.present, displaced)
	return displaced
}

// admit makes a stranger's connection a member's. If the member has too many, it returns those too.
func (r *roll) admit(c *connection, key repo.ClubKey) (crowd []*connection, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	members := 0
	for other, standing := range r.present {
		if other == c || !standing.member() {
			continue
		}
		members++
		if standing.key.Player.ID == key.Player.ID {
			crowd = append(crowd, other)
		}
	}
	switch {
	case len(crowd) >= r.limits.PerMember:
		return crowd, club.Refusal(fmt.Sprintf("you have %d connections to the club already, which is the limit; close one first", len(crowd)))
	case members >= r.limits.Connections:
		return crowd, club.Refusal(fmt.Sprintf("the club is full, with %d connections; try again in a while", members))
	}
	r.setKey(c, key)
	return nil, nil
}

// identify sets a connection's key without regard to the limits.
func (r *roll) identify(c *connection, key repo.ClubKey) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.setKey(c, key)
}

func (r *roll) setKey(c *connection, key repo.ClubKey) {
	if standing := r.present[c]; standing != nil {
		standing.key = key
		r.announce()
	}
}

func (r *roll) keyOf(c *connection) repo.ClubKey {
	r.mu.Lock()
	defer r.mu.Unlock()
	if standing := r.present[c]; standing != nil {
		return standing.key
	}
	return repo.ClubKey{}
}

func (r *roll) leave(c *connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.present, c)
	r.announce()
}

// beginSession counts a session in. A stranger gets one, to give a name in.
func (r *roll) beginSession(c *connection) (done func(), err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	own := r.present[c]
	if own == nil || !own.member() && own.sessions > 0 {
		return nil, club.Refusal("join the club first")
	}
	sessions := 0
	for _, standing := range r.present {
		if own.member() && standing.key.Player.ID == own.key.Player.ID {
			sessions += standing.sessions
		}
	}
	if sessions >= r.limits.PerMember {
		return nil, club.Refusal(fmt.Sprintf("you have %d screens and commands running already, which is the limit; end one first", sessions))
	}
	own.sessions++
	r.running++
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		own.sessions--
		r.running--
		r.announce()
	}, nil
}

func (r *roll) busy(c *connection) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.present[c] != nil && r.present[c].sessions > 0
}

// members returns the members' connections, each with its key.
func (r *roll) members() map[*connection]repo.ClubKey {
	r.mu.Lock()
	defer r.mu.Unlock()
	members := map[*connection]repo.ClubKey{}
	for c, standing := range r.present {
		// A key that is still being bound has no fingerprint here yet.
		if standing.member() && standing.key.Fingerprint != "" {
			members[c] = standing.key
		}
	}
	return members
}

// awaitMember returns true once a member is here, and false once ctx has ended.
func (r *roll) awaitMember(ctx context.Context) bool {
	return r.await(ctx, func() bool {
		for _, standing := range r.present {
			if standing.member() {
				return true
			}
		}
		return false
	})
}

func (r *roll) awaitEmpty(patience time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	r.await(ctx, func() bool { return len(r.present) == 0 && r.running == 0 })
}

// await waits for a condition, which it checks under the lock.
func (r *roll) await(ctx context.Context, holds func() bool) bool {
	for ctx.Err() == nil {
		r.mu.Lock()
		held, changed := holds(), r.changed
		r.mu.Unlock()
		if held {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return false
}

func (r *roll) announce() {
	close(r.changed)
	r.changed = make(chan struct{})
}
