package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/plain"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/narrate"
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

func (a *app) fullScreen(flags screenFlags) bool {
	return !flags.plain && a.getenv("TMGE_PLAIN") != "1" && capable(a.Env, a.Stdin) && capable(a.Env, a.Stdout)
}

func (a *app) runFullScreen(ctx context.Context, flags screenFlags, config tui.Config) error {
	config.In, config.Out, config.Environ, config.NoAnimation = a.Stdin, a.Stdout, a.Environ, flags.noAnimation
	config.Session, config.Reports = a.openSession(ctx), a.printer(a.hall.Ledger()).Source
	config.Tutor, config.Events, config.Lobby = a.coach.For(config.Session), a.desk(ctx), a.enterLobby(ctx)
	config.Commands = a.commands
	a.showNotes()
	if remote, isRemote := a.Stdin.(*ssh.Terminal); isRemote {
		config.In, config.Remote = remote.Raw()
		for _, line := range a.member.Greeting {
			// A note is too narrow for a whole fingerprint, so it breaks after the name of the hash.
			config.Session.Tell(play.Note{Text: strings.Replace(line, " SHA256:", " SHA256: ", 1)})
		}
	}
	defer func() {
		config.Session.Leave()
		if seat := config.Session.Current(); seat != nil {
			game := seat.Snapshot()
			departure := narrate.Departure{Game: game, FixtureClosed: config.Events.FixtureClosed(ctx, game.Record)}
			if left := departure.ForShell(); left != "" {
				a.advisef("%s", left)
			}
		}
	}()
	return tui.Run(ctx, config)
}

// printer writes reports in the way that suits standard output.
func (a *app) printer(ledger *repo.Ledger) render.Printer {
	width, _ := terminalSize(a.Stdout)
	return render.Printer{
		Source: render.NewSource(ledger, kinds.Games()), Out: a.Stdout, Notes: a.Stderr, Width: width, Zone: a.Clock.Now().Location(),
		Colour: capable(a.Env, a.Stdout) && a.getenv("NO_COLOR") == "", ASCII: a.asciiOnly(), Commands: a.commands,
	}
}

func (a *app) plainScreens(ctx context.Context) *plain.Screens {
	config := plain.Config{
		Session: a.openSession(ctx), In: a.Stdin, Out: a.Stdout, Notes: a.Stderr,
		Terminal: isTerminal(a.Stdin), Printer: a.printer(a.hall.Ledger()),
	}
	config.Tutor, config.Events, config.Lobby = a.coach.For(config.Session), a.desk(ctx), a.enterLobby(ctx)
	if config.Terminal {
		_, config.Height = terminalSize(a.Stdout)
	}
	if keyboard, isFile := a.Stdin.(*os.File); isFile && config.Terminal {
		config.HideInput = func() func() { return terminal.HideEcho(keyboard) }
	}
	return plain.New(ctx, config)
}
