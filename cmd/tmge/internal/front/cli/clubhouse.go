package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/words/page"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// clubhouse is what all of a server's sessions share.
type clubhouse struct {
	// organiser is the run of `tmge serve`, whose hall everyone plays in.
	organiser *invocation
}

// run runs a member's command line on the same tree of commands as a shell's.
func (h *clubhouse) run(ctx context.Context, visit ssh.Visit) int {
	ctx, done := context.WithCancel(ctx)
	defer done()
	return Run(ctx, Env{
		Args: visit.Args, Environ: visit.Environ, Clock: h.organiser.Clock,
		Stdin: visit.Stdin, Stdout: visit.Stdout, Stderr: visit.Stderr, member: &member{Visit: visit, house: h},
	})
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
