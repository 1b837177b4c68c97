package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/attention"
	"tmge/cmd/tmge/internal/front/plain"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

// screenFlags choose the front end.
type screenFlags struct {
	plain       bool
	noAnimation bool
}

func addScreenFlags(cmd *cobra.Command, f *screenFlags) {
	cmd.Flags().BoolVar(&f.plain, "plain", false, "use plain text screens, as in a pipe (also TMGE_PLAIN=1)")
	cmd.Flags().BoolVar(&f.noAnimation, "no-animation", false, "show each move's result at once on the full screen")
}

func (inv *invocation) fullScreen(flags screenFlags) bool {
	return !flags.plain && inv.getenv("TMGE_PLAIN") != "1" && isSmartTerminal(inv.Env, inv.Stdin) && isSmartTerminal(inv.Env, inv.Stdout)
}

func (inv *invocation) runFullScreen(ctx context.Context, flags screenFlags, config tui.Config) error {
	config.In, config.Out, config.Environ, config.NoAnimation = inv.Stdin, inv.Stdout, inv.Environ, flags.noAnimation
	config.Client, config.Reports = inv.openClient(ctx), inv.printer(inv.process.Ledger()).Source
	config.Client.Enter()
	config.Commands = inv.commands
	inv.showNotes()
	if remote, isRemote := inv.Stdin.(*ssh.Terminal); isRemote {
		config.In, config.Remote = remote.Raw()
		for _, line := range inv.member.Greeting {
			// A note is too narrow for a whole fingerprint, so it breaks after the name of the hash.
			config.Client.Tell(app.Note{Text: strings.Replace(line, " SHA256:", " SHA256: ", 1)})
		}
	}
	defer func() {
		config.Client.Leave()
		if seat := config.Client.Current(); seat != nil {
			if left := config.Client.Departure(ctx, seat.Snapshot()).ForShell(); left.Cause != "" {
				inv.printAdvice(left)
			}
		}
	}()
	return tui.Run(ctx, config)
}

// printer writes reports in the way that suits standard output.
func (inv *invocation) printer(ledger *repo.Ledger) render.Printer {
	width, _ := terminalSize(inv.Stdout)
	return render.Printer{
		Source: render.NewSource(ledger, kinds.Games()), Out: inv.Stdout, Notes: inv.Stderr, Width: width, Zone: inv.Clock.Now().Location(),
		Colour: isSmartTerminal(inv.Env, inv.Stdout) && inv.getenv("NO_COLOR") == "", ASCII: inv.asciiOnly(), Commands: inv.commands,
	}
}

func (inv *invocation) plainScreens(ctx context.Context) *plain.Screens {
	config := plain.Config{
		Client: inv.openClient(ctx), In: inv.Stdin, Out: inv.Stdout, Notes: inv.Stderr,
		Terminal: isTerminal(inv.Stdin), Printer: inv.printer(inv.process.Ledger()),
	}
	config.Client.Enter()
	if config.Terminal {
		_, config.Height = terminalSize(inv.Stdout)
	}
	if isTerminal(inv.Stdout) {
		look := terminal.Config{Out: inv.Stdout, Environ: inv.Environ}.Look()
		config.Alerts = &attention.Signal{BellOnly: look.Console || !isSmartTerminal(inv.Env, inv.Stdout)}
	}
	if keyboard, isFile := inv.Stdin.(*os.File); isFile && config.Terminal {
		config.HideInput = func() func() { return terminal.HideEcho(keyboard) }
	}
	return plain.New(ctx, config)
}
