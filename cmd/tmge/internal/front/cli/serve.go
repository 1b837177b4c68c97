package cli

import (
	"context"
	"net"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/front/web"
	"tmge/repo"
)

type serveFlags struct {
	listen, address, http, url string
	open, membersOnly          bool
}

func (inv *invocation) serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run a club that people join with ssh or a browser",
		Long: `Run a club on this ledger. Its members play each other and the computer with
nothing but ssh or, with --http, a browser; tmge club invite lets one in. Until
--listen or --http says otherwise, only this computer can connect. The log goes
to standard error.`,
		Example: `  tmge serve
  tmge serve --listen :2222 --address games.example.org:2222
  tmge serve --listen :2222 --open --http :8080
  tmge serve --http localhost:8080 --url https://example.org/games`,
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := flags.check(cmd); err != nil {
				return err
			}
			return inv.serve(cmd.Context(), flags)
		},
	}
	cmd.Flags().StringVar(&flags.listen, "listen", app.DefaultAddress, "listen on `ADDR`; :2222 is every network")
	cmd.Flags().StringVar(&flags.address, "address", "", "the `HOST:PORT` that invitations name, which is remembered")
	cmd.Flags().BoolVar(&flags.open, "open", false, "let anyone join, as the ssh user join; with --url, in a browser too")
	cmd.Flags().StringVar(&flags.http, "http", "", "serve the club to browsers on `ADDR`, and its report page to anyone")
	cmd.Flags().StringVar(&flags.url, "url", "", "the `URL` that links name, which is remembered")
	cmd.Flags().BoolVar(&flags.membersOnly, "members-only", false, "show the report page only to members")
	return cmd
}

func (f *serveFlags) check(cmd *cobra.Command) error {
	if err := ssh.CheckListen(f.listen); err != nil {
		return usagef("--listen %v", err)
	}
	if err := app.CheckAddress(f.address); err != nil && cmd.Flags().Changed("address") {
		return usagef("--address %v", err)
	}
	return f.checkWeb(cmd)
}

func (inv *invocation) serve(ctx context.Context, flags serveFlags) error {
	register, err := inv.register(ctx, inv.openLedger)
	if err != nil {
		return err
	}
	// An empty update creates the ledger's file and folder, which the lock and the host key need.
	if err := register.Ledger.Update(ctx, func(*repo.Writer) error { return nil }); err != nil {
		return err
	}
	release, err := inv.process.LockServer(ctx)
	if err != nil {
		return err
	}
	defer release()
	inv.warnOfNewHostKey(register.Ledger.Path(), lastHostKey(ctx, register.Ledger), "stop the server and")
	hostKey, fingerprint, err := ssh.HostKey(register.Ledger.Path())
	if err != nil {
		return err
	}
	listener, listening, err := ssh.Listen(flags.listen, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	var webListener net.Listener
	if flags.http != "" {
		if webListener, flags.http, err = ssh.Listen(flags.http, "--http"); err != nil {
			return err
		}
		defer webListener.Close()
	}
	actual := app.Endpoint{Address: ssh.Reachable(listening), HostKey: fingerprint}
	if flags.http != "" {
		actual.URL = "http://" + ssh.Reachable(flags.http)
	}
	endpoint, err := register.SaveEndpoint(ctx, actual, app.Endpoint{Address: flags.address, URL: flags.url})
	if err != nil {
		return err
	}
	flags.listen = listening
	inv.printf("%s", flags.announcement(endpoint))
	inv.showNotes()

	log, flush := ssh.NewLog(inv.Stderr)
	defer flush()
	defer log.Info("stopped")
	servers, ctx := errgroup.WithContext(ctx)
	inv.process.OpenClub(ctx, log)
	servers.Go(func() error {
		return ssh.Serve(ctx, listener, ssh.Config{
			Register: register, HostKey: hostKey, Endpoint: endpoint, Open: flags.open, Limits: ssh.DefaultLimits(), Log: log, Run: inv.runVisit,
			WatchKey: inv.process.WatchKey,
		})
	})
	if webListener != nil {
		servers.Go(func() error {
			return web.Serve(ctx, webListener, inv.webConfig(flags, endpoint, log))
		})
	}
	return servers.Wait()
}

// announcement is what the server prints once it listens. Scripts read its first line.
func (f serveFlags) announcement(endpoint app.Endpoint) string {
	lines := []string{
		"Listening on " + f.listen,
		"Invite someone:    tmge club invite NAME",
		"Members come by:   " + endpoint.Command(""),
	}
	if f.open {
		lines = append(lines, "Anyone can join:   "+endpoint.Command("join"))
	}
	lines = append(lines, f.webAnnouncement(endpoint)...)
	lines = append(lines, "The club's key is: "+endpoint.HostKey)
	if (app.Endpoint{Address: f.listen}).Local() && (f.http == "" || endpoint.LocalURL()) {
		lines = append(lines, "Only this computer can connect. To open the club to a network, run",
			"  tmge serve --listen :2222 --address HOST:2222")
	}
	return strings.Join(append(lines, "Ctrl-C stops the server."), "\n")
}
