package app

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/club/inbox"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/club/notify"
	"tmge/repo"
)

// club is the state that a process has only while it serves a club.
type club struct {
	log    *slog.Logger
	lobby  *lobby.Lobby
	inbox  *inbox.Inbox
	outbox *notify.Outbox
	keys   *pollJob

	mu       sync.Mutex
	signedIn map[*keyWatch]bool
}

// keyWatch is a connection's key, with the function to call if that is revoked.
type keyWatch struct {
	key       repo.ClubKey
	onRevoked func()
}

// LockServer makes this the ledger's one server, until it calls release or ends in any way. It comes before [Process.OpenClub].
func (p *Process) LockServer(ctx context.Context) (release func(), err error) {
	if p.serverLock, err = members.LockServer(ctx, p.Ledger().Path()); err != nil {
		return nil, err
	}
	return p.serverLock.Release, nil
}

// OpenClub makes the process a club's server. From now on members are told no path of this
// machine: the ledger's troubles and any panic go to the log instead.
func (p *Process) OpenClub(ctx context.Context, log *slog.Logger) {
	// One failure repeats with every save and retry, so the log is rate-limited.
	seldom := &rate.Sometimes{First: 3, Interval: 10 * time.Second}
	p.Ledger().HidePath(func(err error) {
		seldom.Do(func() { log.Error("ledger", "reason", err) })
	})
	p.Hall.LogFaults(p.logFault)
	c := &club{log: log, inbox: inbox.New(p.Hall), signedIn: map[*keyWatch]bool{}}
	c.lobby = lobby.Open(p.Hall, c.inbox)
	if p.serverLock != nil {
		c.lobby.OnPresence = p.serverLock.Publish
	}
	p.club.Store(c)

	c.keys = p.addJob("keys", whenChanged(p.endRevoked))
	p.addJob("members", whenChanged(c.lobby.Refresh))
	p.addJob("sweep", c.lobby.Sweep)
	p.addJob("results", p.throttled(whenChanged(c.lobby.ReadResults)))
	p.addJob("news of events", events.NewNotifier(p.Hall).Update)
	p.addJob("turns", p.throttled(c.lobby.PostTurns))
	p.addJob("acts", whenChanged(p.actLogger()))
	p.addJob("inbox", whenChanged(c.inbox.Deliver))
	p.addOutboxJob(c)
	p.Poll(ctx)
	p.wakeWatcher()
}

// Registry returns the club's keys, devices and invitations.
func (p *Process) Registry() Registry {
	return members.Registry{Ledger: p.Ledger(), Now: p.Hall.Clock().Now}
}

// WatchKey calls onRevoked, within a second, if a key or device is revoked before ctx ends.
func (p *Process) WatchKey(ctx context.Context, key repo.ClubKey, lapsed func()) {
	c, watch := p.club.Load(), &keyWatch{key, lapsed}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.signedIn[watch] = true
	c.keys.stale.Store(true) // it may have been revoked since the sign-in
	context.AfterFunc(ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.signedIn, watch)
	})
}

func (p *Process) endRevoked(ctx context.Context) error {
	c := p.club.Load()
	c.mu.Lock()
	watches := slices.Collect(maps.Keys(c.signedIn))
	c.mu.Unlock()
	keys := make([]repo.ClubKey, len(watches))
	for i, watch := range watches {
		keys[i] = watch.key
	}
	lapsed, err := p.Registry().Revoked(ctx, keys)
	for _, watch := range watches {
		if lapsed[watch.key] {
			watch.onRevoked()
		}
	}
	return err
}

// logLedgerNotes logs the ledger's notes, and why saves are failing if that differs from last. It returns the present
// failure, which the caller passes as last the next time.
func (p *Process) logLedgerNotes(last string) (trouble string) {
	log := p.log()
	for _, note := range p.Hall.Notes() {
		log.Warn("ledger", "note", note)
	}
	switch trouble = p.Hall.SaveFailure(); trouble {
	case last:
	case "":
		log.Info("the ledger has caught up")
	default:
		log.Warn("results are not reaching the ledger", "cause", trouble)
	}
	return trouble
}
