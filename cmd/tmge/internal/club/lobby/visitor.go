package lobby

import (
	"cmp"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/inbox"
	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/play"
	"tmge/reports"
)

// Visitor is one member's session in the lobby. It acts only as that member.
type Visitor struct {
	lobby   *Lobby
	session *play.Session
	id      int64
	// reader is set before the visitor counts as here.
	reader *inbox.Reader
}

// Visitor returns a member's access to the lobby. They are not here until [Visitor.Enter].
func (l *Lobby) Visitor(session *play.Session) *Visitor {
	before := l.stored()
	if now, err := l.refresh(); err == nil && now.sequence != before.sequence { // if it cannot be read, the snapshot stays as it was
		l.publish()
	}
	return &Visitor{lobby: l, session: session, id: session.MemberID()}
}

// Enter shows the member as online. The reader gets their alerts.
func (v *Visitor) Enter(reader *inbox.Reader) {
	l := v.lobby
	l.mu.Lock()
	v.reader, l.visitors = reader, append(l.visitors, v)
	l.mu.Unlock()
	l.publish()
	l.reportPresence()
}

// Leave ends the visit, and any wait.
func (v *Visitor) Leave() {
	l := v.lobby
	defer l.reportPresence()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.visitors = slices.DeleteFunc(l.visitors, func(other *Visitor) bool { return other == v })
	l.waits = slices.DeleteFunc(l.waits, func(w *Wait) bool { return w.visitor == v })
}

func (v *Visitor) snapshot() snapshot {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	return v.lobby.published
}

// Members returns all the others: those who are here first, and otherwise by name.
func (v *Visitor) Members() []Member {
	return slices.DeleteFunc(slices.Clone(v.snapshot().members), func(member Member) bool { return member.ID == v.id })
}

// Here returns the others who are here.
func (v *Visitor) Here() (here []Member) {
	for _, member := range v.snapshot().members {
		if member.Here && member.ID != v.id {
			here = append(here, member)
		}
	}
	return here
}

// Received returns the challenges that the member may accept: first those whose challenger
// sits and waits, and last the open ones.
func (v *Visitor) Received() []Challenge {
	place := func(c Challenge) int {
		switch {
		case c.AtTable:
			return 1
		case !c.Open():
			return 2
		}
		return 3
	}
	received := filter(v.snapshot().challenges, v.mayAccept)
	slices.SortStableFunc(received, func(a, b Challenge) int { return cmp.Compare(place(a), place(b)) })
	return received
}

// Sent returns the member's own challenges, the oldest first.
func (v *Visitor) Sent() []Challenge {
	return filter(v.snapshot().challenges, func(c Challenge) bool { return c.From.ID == v.id && c.ID != 0 })
}

// Rematch returns the rival's challenge to the game of these options, if there is one.
func (v *Visitor) Rematch(played play.Options) (c Challenge, offered bool) {
	return findFirst(v.snapshot().challenges, func(c Challenge) bool {
		return len(played.People) == 2 && c.ID != 0 && c.To.ID == v.id && c.From.ID == played.People[1].ID && c.Kind == played.Kind
	})
}

// Results returns the club's latest finished games, the newest first. They must not be changed.
func (v *Visitor) Results() []reports.Entry { return v.snapshot().results }

// ClubInfo returns the club's name and notice.
func (v *Visitor) ClubInfo() members.ClubInfo { return v.snapshot().info }

func (v *Visitor) watching() bool {
	seat := v.session.Current()
	if seat == nil {
		return false
	}
	game := seat.Snapshot()
	return game.Seat == 0 && game.Ended == nil && !game.Over
}

// rival returns the member against whom the session's last seat plays, if any.
func (v *Visitor) rival() (rival play.Person) {
	if seat := v.session.Current(); seat != nil && seat.Options().Against {
		return seat.Options().People[1]
	}
	return rival
}

// lastPlayed reports whether the session's last seat, which it may still hold, is at this game against this rival.
func (v *Visitor) lastPlayed(kind *kinds.Kind, rival play.Person) bool {
	seat := v.session.Current()
	return seat != nil && seat.Options().Kind == kind && play.IndexOf(seat.Options().People, rival) == 1
}
