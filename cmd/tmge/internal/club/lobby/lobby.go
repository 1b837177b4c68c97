// Package lobby is where a club's members meet: who is here, their challenges, and the news.
//
// A server has one [Lobby], which reads the ledger for everyone and keeps what it found. Each
// session with screens is a [Visitor] in it, so drawing the lobby costs no query.
package lobby

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
	"tmge/reports"
)

const (
	// refreshInterval is how often the ledger is checked for the organiser's changes while
	// anyone is here. It is also the least time between refreshes, after a burst.
	refreshInterval = time.Second
	refreshBurst    = 5
)

// Lobby is safe for concurrent use.
type Lobby struct {
	hall *play.Hall
	log  *slog.Logger
	// changed signals that a visitor has changed the room.
	changed chan struct{}

	// changing is held while the ledger is read and changed. It guards the next fields.
	changing sync.Mutex
	register []registered
	stored   []Challenge
	results  []reports.Entry
	// version is the ledger's at the last refresh.
	version           int64
	openedAt, sweptAt time.Time
	// announced is the room that the visitors were last woken for.
	announced room

	// mu guards the rest, which is all that a redraw needs. It is never held while the ledger is.
	mu       sync.Mutex
	room     room
	visitors []*Visitor
}

// Open returns the lobby of a hall. It follows the hall and the ledger once [Lobby.Run] is called.
func Open(hall *play.Hall, log *slog.Logger) *Lobby {
	l := &Lobby{hall: hall, log: log, changed: make(chan struct{}, 1), version: -1}
	l.openedAt = l.now().Truncate(time.Millisecond)
	return l
}

func (l *Lobby) now() time.Time { return l.hall.Clock().Now() }

// view has no context, since what it reads is short and serves everyone.
func (l *Lobby) view(read func(*repo.Reader) error) error {
	return l.hall.Ledger().View(context.Background(), read)
}

// Run keeps the lobby current until ctx ends. With nobody here, it wakes only to sweep.
func (l *Lobby) Run(ctx context.Context) {
	sweeps := time.NewTicker(sweepInterval)
	defer sweeps.Stop()
	pace := rate.NewLimiter(rate.Every(refreshInterval), refreshBurst)
	for next := l.Sweep; pace.Wait(ctx) == nil; {
		if caught := fault.Catch(next); caught != nil {
			l.log.Error("fault", "cause", caught.Error(), "stack", caught.Stack)
		}
		var poll <-chan time.Time
		if len(l.present()) > 0 {
			poll = time.After(refreshInterval) // other programs change the ledger in real time
		}
		select {
		case <-ctx.Done():
		case <-sweeps.C:
			next = l.Sweep
		case <-l.changed:
			next = l.Refresh
		case <-l.hall.SeatsChanged():
			next = l.Refresh
		case <-poll:
			next = l.refreshIfBehind
		}
	}
}

func (l *Lobby) refreshIfBehind() {
	version, err := l.hall.Ledger().Edition(context.Background())
	l.changing.Lock()
	behind := err == nil && version != l.version
	l.changing.Unlock()
	if behind {
		l.Refresh()
	}
}

// Refresh catches up with the ledger and the hall. If anything has changed, it wakes the
// visitors who are not playing.
func (l *Lobby) Refresh() {
	l.changing.Lock()
	defer l.changing.Unlock()
	l.catchUp()
	now := l.publish()
	if now.equal(l.announced) {
		return
	}
	l.callToTables(l.announced.challenges, now.challenges)
	l.announced = now
	for _, v := range l.present() {
		if _, playing := v.session.Glance(); !playing {
			v.session.Wake()
		}
	}
}

// catchUp reads the ledger if that has changed. If it cannot, the room stays as it was until the next try.
func (l *Lobby) catchUp() {
	version, err := l.hall.Ledger().Edition(context.Background())
	if err == nil && version != l.version && errors.Join(l.readClub(), l.readResults()) == nil {
		l.version = version
	}
}

// roomChanged shows a visitor's change to them at once, and to the others at the next refresh.
// It needs the changing lock.
func (l *Lobby) roomChanged() {
	l.publish()
	l.signalChange()
}

func (l *Lobby) signalChange() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

func (l *Lobby) present() []*Visitor {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.visitors)
}

func (l *Lobby) visitorsOf(member int64) []*Visitor {
	return slices.DeleteFunc(l.present(), func(v *Visitor) bool { return v.id != member })
}
