package play

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// Session is the local user or one member's connection: who it may play as, and its unread notes. Its screens use it
// from one goroutine; the hall and other sessions may add notes from any.
type Session struct {
	hall *Hall
	ctx  context.Context
	// member is the one person that a connection plays as. It is nil at a keyboard.
	member  *Person
	changed chan struct{}
	// keepsSeats is set by [Session.KeepSeats].
	keepsSeats atomic.Bool
	last       Lineup
	// key is the fingerprint of the member's key or device. Unless it is "", each save checks that it is still theirs.
	key string

	mu       sync.Mutex
	seat     *Seat
	notes    []Note
	toldOnce map[string]bool
	// unsaved has the keys of this session's saves that the ledger lacks, and trouble warns of them.
	unsaved     map[saveKey]bool
	saveWarning string
}

// Keyboard returns a session for whoever runs tmge. It may seat anyone, and change players.
func (h *Hall) Keyboard(ctx context.Context) *Session { return h.newSession(ctx, nil) }

// SignIn returns a session that plays only as the owner of a key, and is told no path of this machine.
// Once the key is no longer theirs, its moves are refused. If ctx ends during a game, the link has
// dropped, and the seat is kept for [Session.Return].
func (h *Hall) SignIn(ctx context.Context, key repo.ClubKey) *Session {
	s := h.newSession(ctx, &key.Player)
	s.key = key.Fingerprint
	return s
}

func (s *Session) checkKey(r *repo.Reader) error {
	if s.key == "" {
		return nil
	}
	key, found, err := r.ClubKey(s.key)
	owner := *s.member
	if found && key.Player.ID != owner.ID {
		owner, _ = r.PlayerByID(owner.ID) // a merge may have passed the key on
	}
	if err == nil && (!found || key.Player.ID != owner.ID) {
		return refusef("%s has been signed out of the club, so the game stops here", s.member.Name)
	}
	return err
}

func (h *Hall) newSession(ctx context.Context, member *Person) *Session {
	s := &Session{
		hall: h, ctx: ctx, member: member, changed: make(chan struct{}, 1), toldOnce: map[string]bool{}, unsaved: map[saveKey]bool{},
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sessions = append(h.sessions, s)
	return s
}

// KeepSeats makes leaving a game keep its seat, as a dropped connection does. It is for a browser, whose tabs share one
// session and switch between games.
func (s *Session) KeepSeats() { s.keepsSeats.Store(true) }

// leftInvoluntarily reports whether a seat which the session leaves now is kept, because the connection dropped or
// [Session.KeepSeats] was called.
func (s *Session) leftInvoluntarily() bool { return s.keepsSeats.Load() || s.ctx.Err() != nil }

// Close leaves the game in progress, and the hall.
func (s *Session) Close() {
	s.Leave()
	s.hall.mu.Lock()
	defer s.hall.mu.Unlock()
	s.hall.sessions = slices.DeleteFunc(s.hall.sessions, func(other *Session) bool { return other == s })
}

// MemberID returns the ID of the one player that a connection plays as, or 0 at a keyboard.
func (s *Session) MemberID() int64 {
	if s.member == nil {
		return 0
	}
	return s.member.ID
}

// Member returns that player, under the name that they have now.
func (s *Session) Member() (member Person, isMember bool) {
	if s.member == nil {
		return Person{}, false
	}
	member = *s.member
	s.read(func(r facts) error {
		now, err := r.PlayerByID(member.ID)
		if now.ID == member.ID {
			member = now
		}
		return err
	})
	return member, true
}

// Now returns the time in the session's zone.
func (s *Session) Now() time.Time { return s.hall.config.Clock.Now() }

// Zone returns the time zone in which dates are shown.
func (s *Session) Zone() *time.Location { return s.Now().Location() }

// Changed signals that something which the session shows may have been changed by someone else.
func (s *Session) Changed() <-chan struct{} { return s.changed }

// Wake signals [Session.Changed].
func (s *Session) Wake() { signal(s.changed) }

// Current returns the seat that was taken last, even if it has been left, or nil.
func (s *Session) Current() *Seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.seat
}

// Leave leaves the game in progress, if any. See [Seat.Leave].
func (s *Session) Leave() {
	if seat := s.Current(); seat != nil {
		seat.Leave()
	}
}

// read reads the ledger for something that play can do without. A failure becomes a note to the player.
func (s *Session) read(view func(facts) error) {
	switch err := s.hall.view(view); {
	case err == nil, errors.Is(err, repo.ErrNotFound):
	case s.member == nil:
		s.tellOnce(Note{Text: phrase.Reason(err), Lasting: true})
	default:
		s.tellOnce(Note{Text: "The club's ledger cannot be read just now."})
	}
}

// SignedInWith returns the fingerprint of a member's key or device, or "".
func (s *Session) SignedInWith() string { return s.key }
