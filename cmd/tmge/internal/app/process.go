package app

import (
	"context"
	"io"
	"log/slog"
	"sync/atomic"
	"time"

	"tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/play/coach"
	"tmge/repo"
)

// Config is what a process works with.
type Config struct {
	Ledger *repo.Ledger
	Clock  Clock
	// SpareFolder takes the rescue files that cannot lie beside the ledger.
	SpareFolder string
	// Manual is for tests. It turns off polling, so that they call [Process.Poll] themselves, and background reviews.
	Manual bool
}

// Process is all that one run of tmge keeps for its clients. It is safe for concurrent use.
type Process struct {
	// Hall is not for front ends, which reach it through a client.
	Hall  *play.Hall
	coach *coach.Coach
	// club is nil unless the process serves one.
	club       atomic.Pointer[club]
	serverLock *members.ServerLock
	watcher    watcher

	reports     reportLimits
	dailyScores dailyScores
}

// Open assembles a process, after importing the rescue files of earlier runs.
func Open(config Config) *Process {
	p := &Process{reports: newReportLimits()}
	config.Ledger.SetClock(config.Clock.Now)
	p.Hall = play.Open(play.Config{
		Ledger: config.Ledger, Clock: config.Clock, SpareFolder: config.SpareFolder,
		Finished: func(record repo.Record) {
			if !config.Manual {
				p.coach.Finished(record)
			}
		},
	})
	p.coach = coach.New(p.Hall)
	p.addJob("calendar", func(ctx context.Context) (time.Time, error) {
		return events.RunDue(ctx, p.Ledger(), config.Clock.Now())
	})
	p.addJob("tables", whenChanged(p.recheckTables))
	p.startWatcher(config.Manual)
	return p
}

// Ledger is for the organiser's commands and for reports. Screens are not given it.
func (p *Process) Ledger() *repo.Ledger { return p.Hall.Ledger() }

// Now is the time on the process's clock, in its zone.
func (p *Process) Now() time.Time { return p.Hall.Clock().Now() }

// Notes returns new messages about the ledger's files, such as an upgrade. Each is returned once.
func (p *Process) Notes() []string { return p.Hall.Notes() }

// RescuePending reports whether an earlier run's rescued results have yet to reach the ledger.
func (p *Process) RescuePending() bool { return p.Hall.RescuePending() }

// log discards everything unless the process serves a club.
func (p *Process) log() *slog.Logger {
	if c := p.club.Load(); c != nil {
		return c.log
	}
	return slog.New(slog.DiscardHandler)
}

func (p *Process) logFault(caught *fault.Error) {
	p.log().Error("fault", "cause", caught.Error(), "stack", caught.Stack)
}

func (p *Process) recheckTables(context.Context) error {
	if !p.Hall.Idle() && !p.Hall.Recheck() {
		return errRetry
	}
	return nil
}

// Close stops every clock and makes a last attempt to save. If no file has taken the results,
// it prints them to the first of lastResorts that works, and fails. The ledger stays open.
func (p *Process) Close(lastResorts ...io.Writer) error {
	p.stopWatcher()
	p.coach.Close()
	return p.Hall.Close(lastResorts...)
}
