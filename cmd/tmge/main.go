// Command tmge is a terminal game platform that remembers: games for named players, at one keyboard
// or over SSH, and one SQLite ledger with every result. `tmge --help` lists its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/front/cli"
	"tmge/cmd/tmge/internal/play"
)

func main() { os.Exit(run(play.SystemClock{})) }

func run(clock play.Clock) int {
	restoreConsole := prepareConsole()
	defer restoreConsole()

	cobra.EnableCommandSorting = false // help lists first what most people want

	// A closed pipe then shows as a failed write, which lets the ledger be closed.
	signal.Ignore(syscall.SIGPIPE)

	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // as under nohup, or in the background of a script
			signal.Notify(signals, ending)
		}
	}
	go func() {
		received := <-signals
		signal.Reset(os.Interrupt) // a second Ctrl-C ends the program at once
		stop(cli.Signalled(received.(syscall.Signal)))
	}()

	return cli.Run(ctx, cli.Env{
		Args: os.Args[1:], Environ: os.Environ(), Clock: clock,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	})
}
