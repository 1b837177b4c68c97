package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/ssh"
	"tmge/cmd/tmge/internal/front/web"
	"tmge/repo"
)

// checkWeb checks the flags of the web server, and cleans its URL.
func (f *serveFlags) checkWeb(cmd *cobra.Command) (err error) {
	given := cmd.Flags().Changed
	if err := ssh.CheckListen(f.http); err != nil && given("http") {
		return usagef("--http %v", err)
	}
	if f.membersOnly && !given("http") {
		return usagef("--members-only is about the web server, so it needs --http")
	}
	if !given("url") {
		return nil
	}
	if f.url, err = app.CleanURL(f.url); err != nil {
		return usagef("--url %v", err)
	} else if !given("http") {
		return usagef("--url names the web server in links, so it needs --http")
	}
	return nil
}

// webAnnouncement is the web server's part of [serveFlags.announcement].
func (f serveFlags) webAnnouncement(endpoint app.Endpoint) (lines []string) {
	if f.http == "" {
		return nil
	}
	if !f.membersOnly {
		lines = append(lines, "Anyone can read:   "+endpoint.URL+"/")
	}
	lines = append(lines, "Members play at:   "+endpoint.URL+"/play/", "Invite a phone:    tmge club invite NAME --link")
	if f.open && endpoint.URLGiven {
		lines = append(lines, "Anyone can join:   "+endpoint.URL+"/play/")
	}
	if endpoint.URLGiven {
		lines = append(lines, "HTTP listens on:   "+f.http)
	}
	if strings.HasPrefix(endpoint.URL, "http:") && !endpoint.LocalURL() {
		lines = append(lines, "Links are plain http, so others on the network can read them and sign in as a member.",
			"Beyond a network that you trust, put an https proxy in front and name it with --url.")
	}
	return lines
}

func (inv *invocation) webConfig(flags serveFlags, endpoint app.Endpoint, log *slog.Logger) web.Config {
	process := inv.process
	return web.Config{
		Process: process, URL: endpoint.URL, Open: flags.open && endpoint.URLGiven, MembersOnly: flags.membersOnly,
		Reports: inv.printer(process.Ledger()).Source, Log: log,
		Command: func(ctx context.Context, key repo.ClubKey, args []string, out io.Writer) error {
			visitor := &invocation{Env: inv.envOf(ssh.Visit{
				Key: key, Args: args, Endpoint: endpoint, Stdin: strings.NewReader(""), Stdout: out, Stderr: io.Discard,
			})}
			defer visitor.closeMemberClient()
			err := visitor.execute(ctx)
			if errors.As(err, new(usageError)) {
				if cmd, _, _ := visitor.rootCommand().Find(args); cmd.HasSubCommands() {
					return web.ErrNoReport
				}
			}
			return err
		},
	}
}
