package app

import (
	"cmp"
	"io"

	"tmge/cmd/tmge/internal/club/lobby"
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
}

// Process is all that one run of tmge keeps for its clients. It is safe for concurrent use.
type Process struct {
	Hall  *play.Hall
	coach *coach.Coach
	// Lobby is nil unless the process serves a club.
	Lobby *lobby.Lobby

	reports     reportLimits
	dailyScores dailyScores
}

// Open puts a process together, after bringing in what earlier runs rescued.
func Open(config Config) *Process {
	p := &Process{reports: newReportLimits()}
	config.Ledger.SetClock(config.Clock.Now)
	p.Hall = play.Open(play.Config{
		Ledger: config.Ledger, Clock: config.Clock, SpareFolder: config.SpareFolder,
		Finished: func(record repo.Record) { p.coach.Finished(record) },
	})
	p.coach = coach.New(p.Hall)
	return p
}

// Ledger is for the organiser's commands and for reports. Screens are not given it.
func (p *Process) Ledger() *repo.Ledger { return p.Hall.Ledger() }

// Close stops every clock and makes a last attempt to save. If no file has taken the results,
// it prints them to the first of lastResorts that works, and fails. The ledger stays open.
func (p *Process) Close(lastResorts ...io.Writer) error {
	p.coach.Close()
	return cmp.Or(p.Hall.Close(lastResorts...))
}
