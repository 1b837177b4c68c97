package cli

import (
	"context"
	"net"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"tmge/cmd/tmge/internal/club"
	"tmge/cmd/tmge/internal/organise"
	"tmge/cmd/tmge/internal/serve"
	"tmge/repo"
)

type serveFlags struct {
	listen, address, http string
	open                  bool
}

func (a *app) serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run a club that people join with ssh",
		Long: `Run a club on this ledger. Its members play each other and the computer with
nothing but ssh; tmge club invite lets one in. Until --listen says otherwise,
only this computer can connect. The log goes to standard error.`,
		Example: `  tmge serve
  tmge serve --listen :2222 --address games.example.org:2222
  tmge serve --listen :2222 --open --http :8080`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := flags.check(cmd); err != nil {
				return err
			}
			return a.serve(cmd.Context(), flags)
		},
	}
	cmd.Flags().StringVar(&flags.listen, "listen", club.DefaultAddress, "listen on `ADDR`; :2222 is every network")
	cmd.Flags().StringVar(&flags.address, "address", "", "the `HOST:PORT` that invitations name, which is remembered")
	cmd.Flags().BoolVar(&flags.open, "open", false, "let anyone join, as the ssh user join")
	cmd.Flags().StringVar(&flags.http, "http", "", "serve the report page on `ADDR`, to anyone who can reach it")
	return cmd
}

func (f serveFlags) check(cmd *cobra.Command) error {
	if err := serve.CheckListen(f.listen); err != nil {
		return usagef("--listen %v", err)
	}
	if err := club.CheckAddress(f.address); err != nil && cmd.Flags().Changed("address") {
		return usagef("--address %v", err)
	}
	if err := serve.CheckListen(f.http); err != nil && cmd.Flags().Changed("http") {
		return usagef("--http %v", err)
	}
	return nil
}

func (a *app) serve(ctx context.Context, flags serveFlags) error {
	register, err := a.register(ctx, a.openLedger)
	if err != nil {
		return err
	}
	// An empty update creates the ledger, beside which the lock and the host key stand.
	if err := register.Ledger.Update(ctx, func(*repo.Writer) error { return nil }); err != nil {
		return err
	}
	release, err := serve.Claim(register.Ledger.Path())
	if err != nil {
		return err
	}
	defer release()
	hostKey, fingerprint, err := serve.HostKey(register.Ledger.Path())
	if err != nil {
		return err
	}
	listener, listening, err := serve.Listen(flags.listen, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	var web net.Listener
	if flags.http != "" {
		if web, flags.http, err = serve.Listen(flags.http, "--http"); err != nil {
			return err
		}
		defer web.Close()
	}
	door, err := register.OpenDoor(ctx, club.Door{Address: serve.Reachable(listening), HostKey: fingerprint}, flags.address)
	if err != nil {
		return err
	}
	flags.listen = listening
	a.printf("%s", flags.announcement(door))
	a.showNotes()

	log, flush := serve.NewLog(a.Stderr)
	defer flush()
	defer log.Info("stopped")
	servers, ctx := errgroup.WithContext(ctx)
	house := a.openClubhouse(log)
	servers.Go(func() error {
		return serve.Serve(ctx, listener, serve.Config{
			Register: register, HostKey: hostKey, Door: door, Open: flags.open, Limits: serve.DefaultLimits(), Log: log, Run: house.run,
		})
	})
	servers.Go(func() error {
		logLedgerNotes(ctx, a.hall, log)
		return nil
	})
	servers.Go(func() error {
		organise.NewHerald(a.hall).Run(ctx)
		return nil
	})
	servers.Go(func() error {
		house.lobby.Run(ctx)
		return nil
	})
	if web != nil {
		servers.Go(func() error {
			return serve.ServePage(ctx, web, serve.Page{Edition: house.edition, Build: house.buildPage, Log: log})
		})
	}
	return servers.Wait()
}

// announcement is what the server prints once it listens. Scripts read its first line.
func (f serveFlags) announcement(door club.Door) string {
	lines := []string{
		"Listening on " + f.listen,
		"Invite someone:    tmge club invite NAME",
		"Members come by:   " + door.Command(""),
	}
	if f.open {
		lines = append(lines, "Anyone can join:   "+door.Command("join"))
	}
	if f.http != "" {
		lines = append(lines, "Anyone can read:   http://"+serve.Reachable(f.http)+"/")
	}
	lines = append(lines, "The club's key is: "+door.HostKey)
	if (club.Door{Address: f.listen}).Local() {
		lines = append(lines, "Only this computer can connect. To open the club to a network, run",
			"  tmge serve --listen :2222 --address HOST:2222")
	}
	return strings.Join(append(lines, "Ctrl-C stops the server."), "\n")
}
