package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

type inviteFlags struct {
	format string
	link   bool
}

func (inv *invocation) inviteCommand() *cobra.Command {
	var flags inviteFlags
	cmd := &cobra.Command{
		Use:   "invite NAME",
		Short: "Print an ssh command or a link that lets someone join",
		Long: `Print an ssh command to send to NAME, who becomes a player if they are none yet.
It works once, within 7 days, and binds their SSH key to that player. With --link
it prints a link that signs a browser in, and on a terminal its QR code.`,
		Example: `  tmge club invite "Mary Ann"
  tmge club invite Itzel --link`,
		Args:              argCount(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
		RunE:              func(cmd *cobra.Command, args []string) error { return inv.invite(cmd.Context(), args, flags) },
	}
	switch inv.role() {
	case app.RoleModerator:
		cmd.Use, cmd.Short, cmd.Args = "invite [NAME]", "Invite a newcomer, or add another computer or phone of yours", argCount(0, 1)
		cmd.Long = `Print an ssh command, or with --link a link for a browser. It works once, within
7 days. NAME must be one that no player has or had. Without a name, whoever uses
it signs in as you.`
		cmd.Example += "\n  tmge club invite --link"
	case app.RoleMember:
		cmd.Use, cmd.Short = "invite", "Add another computer of yours, or with --link a phone"
		cmd.Long = `Print an ssh command for another computer of yours, or with --link a link for a
browser. It works once, within 7 days, and whoever uses it signs in as you.`
		cmd.Example = "  tmge club invite\n  tmge club invite --link"
		cmd.Args = refuseNameArgument("invite", "; %s alone adds another computer of yours", "club invite")
	}
	addTextOrJSONFlag(cmd, &flags.format)
	cmd.Flags().BoolVar(&flags.link, "link", false, "print a link for a browser, in place of the ssh command")
	return cmd
}

func (inv *invocation) invite(ctx context.Context, args []string, flags inviteFlags) error {
	format, err := parseChoice("format", flags.format, []string{"text", "table", "json"})
	if err != nil {
		return err
	}
	client, err := inv.clientWith(ctx, inv.openLedger)
	if err != nil {
		return err
	}
	if flags.link {
		if err := needWebAddress(ctx, client); err != nil {
			return err
		}
	}
	var invitation app.Invitation
	if len(args) == 0 {
		invitation, err = client.InviteOwn(ctx)
	} else if invitation, err = client.Invite(ctx, args[0]); err == nil {
		inv.warnAboutName(ctx, invitation.Account)
	}
	switch {
	case err != nil:
		return err
	case format == "json":
		return inv.printJSON(invitationJSON(invitation))
	case flags.link:
		return inv.showLink(invitation, len(args) == 0)
	}
	return inv.showSSHCommand(invitation, len(args) == 0)
}

func needWebAddress(ctx context.Context, client *app.Client) error {
	endpoint, err := client.Endpoint(ctx)
	if err == nil && endpoint.URL == "" {
		return phrase.Advise("the club has no web address, so no link was made", "; %s gives it one", "serve --http ADDR")
	}
	return err
}

type invitationData struct {
	Player    string  `json:"player"`
	Code      string  `json:"code"`
	ExpiresAt string  `json:"expires_at"`
	Command   string  `json:"command"`
	URL       *string `json:"url"`
}

func invitationJSON(invitation app.Invitation) invitationData {
	data := invitationData{
		Player: invitation.Player.Name, Code: invitation.Code, Command: invitation.Command(),
		ExpiresAt: invitation.ExpiresAt.UTC().Format("2006-01-02T15:04:05.000Z"),
	}
	if link := invitation.Link(); link != "" {
		data.URL = &link
	}
	return data
}

// printInvitation leaves the command or link alone on standard output, ready to be piped into a message.
func (inv *invocation) printInvitation(invitation app.Invitation, text string, own bool, ownAction string) error {
	action := "Send this to " + invitation.Player.Name + ", and to nobody else."
	if own {
		action = ownAction
	}
	inv.notef("%s It works once, until %s:", action, invitation.ExpiresAt.Format(time.DateOnly))
	return inv.printf("%s", text)
}

func (inv *invocation) showSSHCommand(invitation app.Invitation, own bool) error {
	if err := inv.printInvitation(invitation, invitation.Command(), own, "Run this on your other computer."); err != nil {
		return err
	}
	if invitation.Endpoint.HostKey == "" {
		inv.notef("The club is open while `tmge serve` runs.")
	} else {
		inv.notef("ssh will ask to trust the key %s", invitation.Endpoint.HostKey)
	}
	inv.warnIfLocal(invitation.Endpoint.Local())
	return nil
}

func (inv *invocation) showLink(invitation app.Invitation, own bool) error {
	if err := inv.printInvitation(invitation, invitation.Link(), own, "Open this on your other device."); err != nil {
		return err
	}
	switch {
	case isSmartTerminal(inv.Env, inv.Stdout) && !inv.asciiOnly():
		code, err := render.QRCode(invitation.Link(), inv.getenv("NO_COLOR") == "")
		if err != nil {
			return err
		}
		fmt.Fprint(inv.Stdout, code)
	case inv.member != nil && !isTerminal(inv.Stdout):
		inv.notef("With `ssh -t`, it comes with a QR code to scan.")
	}
	inv.warnIfLocal(invitation.Endpoint.LocalURL())
	return nil
}

func (inv *invocation) warnIfLocal(local bool) {
	if local && inv.member == nil {
		inv.notef("Only this computer can use that address; `tmge help serve` says how to open it.")
	}
}
