package app

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"tmge/cmd/tmge/internal/fault"
)

const (
	// pollInterval is how often the ledger is asked whether it has changed. It has to be asked,
	// since the organiser changes it from other processes. That happens in real time.
	pollInterval = 500 * time.Millisecond
	// pollBurst is how many looks may follow each other sooner than that.
	pollBurst = 5
)

// errRetry is a follower's request to be called at the next look, with nothing to log.
var errRetry = errors.New("not done yet")

// A follower keeps something in step with the ledger. It is called after each change of that, and
// once the time that it returns has come; the zero time never does. After an error it is called again soon.
type pollJob struct {
	name string
	run  func(context.Context) (next time.Time, err error)
	// edition is the ledger's when it last succeeded.
	edition int64
	next    time.Time
	// stale has it called at the next look in any case.
	stale atomic.Bool
}

// watcher is the one loop that polls the ledger.
type watcher struct {
	// polling is held during a look, which no client ever waits for.
	polling sync.Mutex
	jobs    []*pollJob
	// logLimit keeps one lasting trouble from filling the log.
	logLimit rate.Sometimes
	manual   bool
	wake     chan struct{}
	stop     context.CancelFunc
	stopped  sync.WaitGroup
}

// addJob adds a follower. They are called in the order in which they were added.
func (p *Process) addJob(name string, follow func(context.Context) (time.Time, error)) *pollJob {
	return p.addPollJob(&pollJob{name: name, run: follow})
}

func (p *Process) addPollJob(f *pollJob) *pollJob {
	f.stale.Store(true)
	p.watcher.polling.Lock()
	defer p.watcher.polling.Unlock()
	p.watcher.jobs = append(p.watcher.jobs, f)
	return f
}

// whenChanged makes a follower of something that needs no clock.
func whenChanged(follow func(context.Context) error) func(context.Context) (time.Time, error) {
	return func(ctx context.Context) (time.Time, error) { return time.Time{}, follow(ctx) }
}

// throttled has work take at most a twentieth of a core, however dear it is in this ledger.
func (p *Process) throttled(work func(context.Context) (time.Time, error)) func(context.Context) (time.Time, error) {
	var restUntil time.Time
	return func(ctx context.Context) (time.Time, error) {
		began := time.Now()
		if began.Before(restUntil) && !p.watcher.manual {
			return time.Time{}, errRetry
		}
		defer func() { restUntil = began.Add(20 * time.Since(began)) }()
		return work(ctx)
	}
}

func (p *Process) startWatcher(manual bool) {
	w := &p.watcher
	ctx, stop := context.WithCancel(context.Background())
	w.stop, w.manual, w.wake, w.logLimit.Interval = stop, manual, make(chan struct{}, 1), time.Minute
	if !manual {
		w.stopped.Go(func() { p.watch(ctx) })
	}
}

func (p *Process) stopWatcher() {
	p.watcher.stop()
	p.watcher.stopped.Wait()
	if c := p.club.Load(); c != nil {
		c.outbox.Close()
	}
}

// wakeWatcher asks for a look soon.
func (p *Process) wakeWatcher() {
	select {
	case p.watcher.wake <- struct{}{}:
	default:
	}
}

// watch polls while a club is served or a game is played. A server also looks when a seat changes hands.
func (p *Process) watch(ctx context.Context) {
	pace := rate.NewLimiter(rate.Every(pollInterval), pollBurst)
	var poll <-chan time.Time
	for trouble := ""; ; {
		serving := p.club.Load() != nil
		if poll == nil && (serving || !p.Hall.Idle()) {
			poll = time.After(pollInterval)
		}
		select {
		case <-ctx.Done():
			return
		case <-poll:
			poll = nil
			p.Poll(ctx)
		case <-p.watcher.wake:
			p.Poll(ctx)
		case <-p.Hall.SeatsChanged():
			if serving && pace.Allow() {
				p.Poll(ctx)
			}
		case <-p.Hall.NotesChanged():
			if p.club.Load() != nil {
				trouble = p.logLedgerNotes(trouble)
			}
		}
	}
}

// Poll brings all that follows the ledger or the clock up to date. A process does that by itself unless [Config.Manual] is set.
func (p *Process) Poll(ctx context.Context) {
	p.watcher.polling.Lock()
	defer p.watcher.polling.Unlock()
	edition, unreadable := p.Ledger().Edition(ctx)
	for _, f := range p.watcher.jobs {
		if unreadable != nil {
			break // which is no reason to end games
		}
		if !f.stale.Swap(false) && edition == f.edition && (f.next.IsZero() || p.Hall.Clock().Now().Before(f.next)) {
			continue
		}
		var err error
		f.edition = -1
		if caught := fault.Catch(func() { f.next, err = f.run(ctx) }); caught != nil {
			p.logFault(caught)
		} else if err == nil {
			f.edition = edition
		} else if !errors.Is(err, errRetry) && ctx.Err() == nil {
			p.watcher.logLimit.Do(func() { p.log().Warn(f.name, "reason", err) })
		}
		edition, unreadable = p.Ledger().Edition(ctx) // the follower may have changed it
	}
	if c := p.club.Load(); c != nil {
		if caught := fault.Catch(c.lobby.NotifyChanges); caught != nil {
			p.logFault(caught)
		}
	}
}
