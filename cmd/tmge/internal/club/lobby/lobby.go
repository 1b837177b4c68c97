// Package lobby is where a club's members meet: who is here, their challenges, and the latest results.
//
// A server has one [Lobby], which keeps what was last read of the ledger for everyone. Each member's
// session is a [Visitor] in it, so drawing the lobby costs no query. What a visitor does is decided
// on the ledger as it is then, under the locks of the two players concerned.
package lobby

import (
	"context"
	"slices"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/club/inbox"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
	"tmge/reports"
)

// Lobby is safe for concurrent use. Its exported methods that take a context, and [Lobby.NotifyChanges],
// are for the one watcher of the ledger.
type Lobby struct {
	// OnPresence, if it is set before anyone comes, is called when someone has come or gone. It gets a function, not a
	// list, so that it can read the list under its own lock and never publish a stale one.
	OnPresence func(here func() []int64)

	hall     *play.Hall
	inbox    *inbox.Inbox
	openedAt time.Time
	locks    play.PlayerLocks

	// Only the ledger's watcher uses these. announced is the snapshot at the last NotifyChanges.
	announced snapshot
	nextSweep time.Time

	// publishing is held while a snapshot is made, so that an older one never replaces a newer. That needs no I/O.
	publishing sync.Mutex

	// mu guards the rest, which is all that a redraw needs. It is never held while the ledger is.
	mu sync.Mutex
	// lastSequence numbers the reads of the ledger as they begin. latest is the newest that has completed.
	lastSequence int
	latest       storedState
	results      []reports.Entry
	published    snapshot
	visitors     []*Visitor
	waits        []*Wait
}

// Open returns the lobby of a hall.
func Open(hall *play.Hall, inbox *inbox.Inbox) *Lobby {
	return &Lobby{hall: hall, inbox: inbox, openedAt: hall.Clock().Now().Truncate(time.Millisecond)}
}

func (l *Lobby) now() time.Time { return l.hall.Clock().Now() }

// view has no context, since what it reads is short and serves everyone.
func (l *Lobby) view(read func(*repo.Reader) error) error {
	return l.hall.Ledger().View(context.Background(), read)
}

// NotifyChanges wakes the screens of idle visitors if the lobby has changed, and alerts those whose rival has just sat
// down.
func (l *Lobby) NotifyChanges() {
	now := l.publish()
	if now.equal(l.announced) {
		return
	}
	l.notifyRivalWaiting(l.announced.challenges, now.challenges)
	l.alertRivalArrived(l.announced.challenges, now.challenges)
	l.announced = now
	for _, v := range l.present() {
		if _, playing := v.session.PublicSnapshot(); !playing {
			v.session.Wake()
		}
	}
}

func (l *Lobby) notifyRivalWaiting(before, now []Challenge) {
	for _, c := range now {
		same := func(earlier Challenge) bool {
			return earlier.AtTable && earlier.Kind == c.Kind && earlier.From.ID == c.From.ID && earlier.To.ID == c.To.ID
		}
		if !c.AtTable || slices.ContainsFunc(before, same) {
			continue
		}
		for _, v := range l.visitorsOf(c.To.ID) {
			game, playing := v.session.PublicSnapshot()
			atThatTable := playing && !game.Over && v.lastPlayed(c.Kind, c.From)
			if !atThatTable && !v.comingToTable() {
				v.reader.Tell(news.RivalWaiting{Meeting: c.meetingWith(c.From)})
			}
		}
	}
}

// alertRivalArrived alerts those who sat waiting at a table, and whose rival has sat down.
func (l *Lobby) alertRivalArrived(before, now []Challenge) {
	for _, c := range before {
		if !c.AtTable || slices.Contains(now, c) {
			continue
		}
		for _, v := range l.visitorsOf(c.From.ID) {
			if game, playing := v.session.PublicSnapshot(); playing && v.lastPlayed(c.Kind, c.To) && game.Rival().Present {
				v.reader.AddAlert(news.GameReady{Meeting: c.meetingWith(c.To)})
			}
		}
	}
}

func (l *Lobby) present() []*Visitor {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.visitors)
}

func (l *Lobby) reportPresence() {
	if l.OnPresence == nil {
		return
	}
	l.OnPresence(func() (here []int64) {
		for _, v := range l.present() {
			here = append(here, v.id)
		}
		return here
	})
}

func (l *Lobby) visitorsOf(member int64) []*Visitor {
	return slices.DeleteFunc(l.present(), func(v *Visitor) bool { return v.id != member })
}
