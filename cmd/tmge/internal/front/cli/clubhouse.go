package cli

import (
	"context"

	"tmge/cmd/tmge/internal/front/ssh"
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
