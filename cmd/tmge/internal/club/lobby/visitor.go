package lobby

import (
	"cmp"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
	"tmge/reports"
)

// Visitor is one member's session in the lobby. It acts only as that member.
type Visitor struct {
	lobby   *Lobby
	session *play.Session
	id      int64
	// welcomed says that this counts as a visit.
	welcomed bool

	// The lobby's mu guards these.
	wait *Wait
	news []string
}

// Enter makes a member's session one of those who are here.
func (l *Lobby) Enter(session *play.Session) *Visitor {
	v := &Visitor{lobby: l, session: session, id: session.MemberID()}
	l.changing.Lock()
	defer l.changing.Unlock()
	l.catchUp()
	if l.now().Sub(l.sweptAt) >= sweepInterval {
		l.sweep()
	}
	l.mu.Lock()
	l.visitors = append(l.visitors, v)
	l.mu.Unlock()
	l.roomChanged()
	return v
}

// Leave ends the visit.
func (v *Visitor) Leave() {
	l := v.lobby
	l.mu.Lock()
	l.visitors = slices.DeleteFunc(l.visitors, func(other *Visitor) bool { return other == v })
	l.mu.Unlock()
	l.signalChange()
	if v.welcomed {
		l.hall.Change(func(w *repo.Writer) error { // if this fails, the visit counts from its start
			_, err := w.NoteVisit(v.id, l.now())
			return err
		})
	}
}

func (v *Visitor) room() room {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	return v.lobby.room
}

// Members returns all the others: those who are here first, and otherwise by name.
func (v *Visitor) Members() []Member {
	return slices.DeleteFunc(slices.Clone(v.room().members), func(member Member) bool { return member.ID == v.id })
}

// Here returns the others who are here.
func (v *Visitor) Here() (here []Member) {
	for _, member := range v.room().members {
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
	received := v.challenges(v.mayAccept)
	slices.SortStableFunc(received, func(a, b Challenge) int { return cmp.Compare(place(a), place(b)) })
	return received
}

// Sent returns the member's own challenges, the oldest first.
func (v *Visitor) Sent() []Challenge {
	return v.challenges(func(c Challenge) bool { return c.From.ID == v.id && c.ID != 0 })
}

// Rematch returns the rival's challenge to the game of these options, if there is one.
func (v *Visitor) Rematch(played play.Options) (c Challenge, offered bool) {
	offers := v.challenges(func(c Challenge) bool {
		return len(played.People) == 2 && c.ID != 0 && c.To.ID == v.id && c.From.ID == played.People[1].ID && c.Kind == played.Kind
	})
	if len(offers) == 0 {
		return c, false
	}
	return offers[0], true
}

func (v *Visitor) challenges(fits func(Challenge) bool) (fitting []Challenge) {
	for _, c := range v.room().challenges {
		if fits(c) {
			fitting = append(fitting, c)
		}
	}
	return fitting
}

// Results returns the club's latest finished games, the newest first. They must not be changed.
func (v *Visitor) Results() []reports.Entry { return v.room().results }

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

// lastPlayed says that the session's last seat, which it may still hold, is at this game against this rival.
func (v *Visitor) lastPlayed(kind *kinds.Kind, rival play.Person) bool {
	seat := v.session.Current()
	return seat != nil && seat.Options().Kind == kind && play.IndexOf(seat.Options().People, rival) == 1
}
