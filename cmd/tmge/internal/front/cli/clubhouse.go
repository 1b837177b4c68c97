package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/words/page"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// A report keeps a read of the ledger open until its client has taken it all. Only so many
// run at once, so that slow clients leave the ledger's other connections to the games.
const (
	maxReports         = 16
	maxReportsOfMember = 2
)

// clubhouse is what all of a server's sessions share.
type clubhouse struct {
	// organiser is the run of `tmge serve`, whose hall everyone plays in.
	organiser *invocation

	reports chan struct{}
	mu      sync.Mutex
	ownTurn map[int64]chan struct{} // by player
}

// openClubhouse keeps the ledger's paths from members, and sends its troubles to the log instead.
func (inv *invocation) openClubhouse(log *slog.Logger) *clubhouse {
	// One trouble fails every save and every retry, until it is mended.
	seldom := &rate.Sometimes{First: 3, Interval: 10 * time.Second}
	inv.process.Ledger().HidePath(func(err error) {
		seldom.Do(func() { log.Error("ledger", "reason", err) })
	})
	inv.process.Hall.LogFaults(func(caught *fault.Error) { log.Error("fault", "cause", caught.Error(), "stack", caught.Stack) })
	inv.process.Lobby = lobby.Open(inv.process.Hall, log)
	return &clubhouse{organiser: inv, reports: make(chan struct{}, maxReports), ownTurn: map[int64]chan struct{}{}}
}

// run runs a member's command line on the same tree of commands as a shell's.
func (h *clubhouse) run(ctx context.Context, visit ssh.Visit) int {
	ctx, done := context.WithCancel(ctx)
	defer done()
	return Run(ctx, Env{
		Args: visit.Args, Environ: visit.Environ, Clock: h.organiser.Clock,
		Stdin: visit.Stdin, Stdout: visit.Stdout, Stderr: visit.Stderr, member: &member{visit, h},
	})
}

// awaitReportTurn waits until a member's report may run. The turn lasts as long as their command.
func (inv *invocation) awaitReportTurn(ctx context.Context) error {
	if inv.member == nil {
		return nil
	}
	house := inv.member.house
	for _, turns := range []chan struct{}{house.turnsOf(inv.member.Key.Player.ID), house.reports} {
		select {
		case turns <- struct{}{}:
			context.AfterFunc(ctx, func() { <-turns })
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (h *clubhouse) turnsOf(player int64) chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ownTurn[player] == nil {
		h.ownTurn[player] = make(chan struct{}, maxReportsOfMember)
	}
	return h.ownTurn[player]
}

// edition changes with the ledger, and with the day, which the page's rankings depend on.
func (h *clubhouse) edition(ctx context.Context) (string, error) {
	version, err := h.organiser.process.Ledger().Edition(ctx)
	return fmt.Sprint(version, " ", h.organiser.Clock.Now().Format(time.DateOnly)), err
}

func (h *clubhouse) buildPage(ctx context.Context, out io.Writer) error {
	now := h.organiser.Clock.Now()
	printer := render.Printer{Source: h.organiser.printer(h.organiser.process.Ledger()).Source, Out: out, Zone: now.Location(), Now: now}
	return page.Write(ctx, h.organiser.process.Ledger(), printer, reports.Filter{})
}
