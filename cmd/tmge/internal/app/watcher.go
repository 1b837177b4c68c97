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
	// pollInterval is how often the ledger is checked for changes by other processes, such as the organiser's commands.
	// It is in real time, not on the injected clock.
	pollInterval = 500 * time.Millisecond
	// pollBurst is how many extra polls, caused by players sitting down or leaving, may run in quick succession.
	pollBurst = 5
)

// errRetry is returned by a job that wants to run again at the next poll. It is not logged.
var errRetry = errors.New("not done yet")

// A pollJob keeps something up to date with the ledger. It runs after each change of the ledger, when the time that it
// returned has come (unless that is zero), and at the next poll after an error.
type pollJob struct {
	name string
	run  func(context.Context) (next time.Time, err error)
	// edition is the ledger's edition at the job's last successful run.
	edition int64
	next    time.Time
	// stale forces a run at the next poll.
	stale atomic.Bool
}

// watcher is the one loop that polls the ledger.
type watcher struct {
	// polling is held during a poll. No client ever waits for it.
	polling sync.Mutex
	jobs    []*pollJob
	// logLimit keeps a repeating error from filling the log.
	logLimit rate.Sometimes
	manual   bool
	wake     chan struct{}
	stop     context.CancelFunc
	stopped  sync.WaitGroup
}

// addJob adds a poll job. Jobs run in the order in which they were added.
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

// whenChanged adapts a job that runs only when the ledger changes, and never at a set time.
func whenChanged(follow func(context.Context) error) func(context.Context) (time.Time, error) {
	return func(ctx context.Context) (time.Time, error) { return time.Time{}, follow(ctx) }
}

// throttled limits a job to a twentieth of a core, by skipping it for twenty times as long as its last run took.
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

// wakeWatcher asks for a poll soon.
func (p *Process) wakeWatcher() {
	select {
	case p.watcher.wake <- struct{}{}:
	default:
	}
}

// watch polls while a club is served or a game is played. A server also polls when a player sits down or leaves..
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

// Poll runs the jobs that are due. A process polls by itself unless [Config.Manual] is set.
func (p *Process) Poll(ctx context.Context) {
	p.watcher.polling.Lock()
	defer p.watcher.polling.Unlock()
	edition, unreadable := p.Ledger().Edition(ctx)
	for _, f := range p.watcher.jobs {
		if unreadable != nil {
			break // the jobs must not take an unreadable ledger for an empty one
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
		edition, unreadable = p.Ledger().Edition(ctx) // the job may have written to the ledger
	}
	if c := p.club.Load(); c != nil {
		if caught := fault.Catch(c.lobby.NotifyChanges); caught != nil {
			p.logFault(caught)
		}
	}
}
