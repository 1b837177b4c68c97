package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/store/roster"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/repo"
)

func (inv *invocation) clubCommand() *cobra.Command {
	cmd := inv.listMembersCommand()
	cmd.Use, cmd.Short, cmd.Args = "club", "List and invite the club's members", noUnknownCommand
	cmd.Long = `List or change who can sign in to the club that tmge serve runs. A member is a
player with SSH keys. Changes take effect at once, also while the server runs.`
	cmd.Example = `  tmge club
  tmge club invite Itzel`
	cmd.AddCommand(inv.listMembersCommand(), inv.inviteCommand(), inv.addKeysCommand(), inv.removeMemberCommand())
	return cmd
}

// register opens the list of members in one of the two ways in which a ledger is opened.
func (inv *invocation) register(ctx context.Context, open func(context.Context) (*repo.Ledger, error)) (members.Register, error) {
	ledger, err := open(ctx)
	return members.Register{Ledger: ledger, Now: inv.Clock.Now}, err
}

func (inv *invocation) listMembersCommand() *cobra.Command {
	var format, delimiter string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the members, their keys and open invitations",
		Example: "  tmge club list --format json",
		Args:    arguments(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return inv.listMembers(cmd, format, delimiter) },
	}
	cmd.Flags().StringVar(&format, "format", string(render.Table), "the `FORMAT`: table, csv or json")
	addDelimiterFlag(cmd, &delimiter)
	completeFlag(cmd, "format", completeWords(asWords(render.Formats())...))
	return cmd
}

func (inv *invocation) listMembers(cmd *cobra.Command, typedFormat, typedDelimiter string) error {
	ctx := cmd.Context()
	format, err := choose("format", typedFormat, render.Formats())
	if err != nil {
		return err
	}
	delimiter, err := chooseDelimiter(cmd, typedDelimiter, format)
	if err != nil {
		return err
	}
	register, err := inv.register(ctx, inv.existingLedger)
	if err != nil {
		return err
	}
	var members []members.Member
	if inv.member == nil {
		members, err = register.Members(ctx)
	} else {
		members, err = register.MembersSeenBy(ctx, inv.member.Key.Fingerprint)
	}
	if err != nil {
		return err
	}
	printer := inv.printer(register.Ledger)
	printer.Format, printer.Delimiter = format, delimiter
	lines := make([]render.Member, len(members))
	for i, member := range members {
		lines[i] = render.Member(member)
	}
	return printer.Members(ctx, lines)
}

func (inv *invocation) inviteCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "invite NAME",
		Short: "Print an ssh command that lets someone join",
		Long: `Print an ssh command to send to NAME, who becomes a player if they are none yet.
It works once, within 7 days, and binds their SSH key to that player.`,
		Example:           `  tmge club invite "Mary Ann"`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
		RunE:              func(cmd *cobra.Command, args []string) error { return inv.invite(cmd.Context(), args, format) },
	}
	if inv.member != nil {
		cmd.Use, cmd.Short, cmd.Example = "invite", "Print an ssh command that adds another computer of yours", "  tmge club invite"
		cmd.Long = cmd.Short + ".\nIt works once, within 7 days, and whoever runs it signs in as you from then on."
		cmd.Args = func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError{phrase.Advise("only the organiser can invite someone by name", "; %s alone adds another computer of yours", "club invite")}
			}
			return nil
		}
	}
	addTextOrJSONFlag(cmd, &format)
	return cmd
}

func (inv *invocation) invite(ctx context.Context, args []string, typedFormat string) error {
	format, err := choose("format", typedFormat, []string{"text", "table", "json"})
	if err != nil {
		return err
	}
	register, err := inv.register(ctx, inv.openLedger)
	if err != nil {
		return err
	}
	var invitation members.Invitation
	if inv.member == nil {
		invitation, err = register.Invite(ctx, args[0])
	} else {
		invitation, err = register.InviteOwn(ctx, inv.member.Key.Fingerprint)
	}
	if err != nil {
		return err
	}
	if inv.member == nil {
		inv.cautionAbout(ctx, register, invitation.Account)
	}
	if format == "json" {
		return inv.printJSON(struct {
			Player    string `json:"player"`
			Code      string `json:"code"`
			ExpiresAt string `json:"expires_at"`
			Command   string `json:"command"`
		}{invitation.Player.Name, invitation.Code, invitation.ExpiresAt.UTC().Format("2006-01-02T15:04:05.000Z"), invitation.Command()})
	}
	return inv.showInvitation(invitation)
}

// showInvitation leaves the command alone on standard output, ready to be piped into a message.
func (inv *invocation) showInvitation(invitation members.Invitation) error {
	action := "Send this to " + invitation.Player.Name + ", and to nobody else."
	if inv.member != nil {
		action = "Run this on your other computer."
	}
	inv.notef("%s It works once, until %s:", action, invitation.ExpiresAt.Format(time.DateOnly))
	if err := inv.printf("%s", invitation.Command()); err != nil {
		return err
	}
	if invitation.Endpoint.HostKey == "" {
		inv.notef("The club is open while `tmge serve` runs.")
	} else {
		inv.notef("ssh will ask to trust the key %s", invitation.Endpoint.HostKey)
	}
	if invitation.Endpoint.Local() && inv.member == nil {
		inv.notef("Only this computer can use that address; `tmge help serve` says how to open it.")
	}
	return nil
}

// cautionAbout says what the organiser may not have meant: a player who exists, or one who looks like another.
func (inv *invocation) cautionAbout(ctx context.Context, register members.Register, account members.Account) {
	inv.showNotes()
	if caution := account.Caution(); caution != "" {
		inv.notef("%s", caution)
	} else if note := roster.LookAlikeNote(ctx, register.Ledger, account.Player.Name); note != "" {
		inv.notef("%s", note)
	}
}

func (inv *invocation) addKeysCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "add NAME KEYFILE",
		Short: "Make a player a member by their public keys",
		Long: `Give NAME the public keys in KEYFILE, which has one on each line, as in
authorized_keys; - is standard input. A key belongs to one player.`,
		Example:           "  tmge club add Andres ~/.ssh/id_ed25519.pub",
		Args:              arguments(2, 2),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
		RunE:              func(cmd *cobra.Command, args []string) error { return inv.addKeys(cmd.Context(), args[0], args[1]) },
	}
}

func (inv *invocation) addKeys(ctx context.Context, name, path string) error {
	if _, err := players.CleanName(name); err != nil {
		return err
	}
	keys, err := inv.readKeys(path)
	if err != nil {
		return err
	}
	register, err := inv.register(ctx, inv.openLedger)
	if err != nil {
		return err
	}
	account, added, err := register.Add(ctx, name, keys)
	if err != nil {
		return err
	}
	if len(added) == 0 {
		return inv.printf("%s already has every key in it; nothing changed.", account.Player.Name)
	}
	inv.cautionAbout(ctx, register, account)
	var done []string
	for _, key := range added {
		if key.HasOptions {
			inv.notef("The options in front of the key %s do not apply in the club.", key.Fingerprint)
		}
		done = append(done, fmt.Sprintf("Added the key %s for %s.", key.Fingerprint, account.Player.Name))
	}
	return inv.printf("%s", strings.Join(done, "\n"))
}

func (inv *invocation) readKeys(path string) ([]members.PublicKey, error) {
	var source io.Reader = inv.Stdin
	name := "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("the key file %s cannot be opened: %w", path, errors.Unwrap(err))
		}
		defer file.Close()
		source, name = file, path
	}
	keys, err := members.ReadKeys(source)
	if err != nil {
		return nil, fmt.Errorf("no key was added from %s: %w", name, err)
	}
	return keys, nil
}

func (inv *invocation) removeMemberCommand() *cobra.Command {
	var fingerprint string
	cmd := &cobra.Command{
		Use:   "remove NAME",
		Short: "Shut a member out, or take one of their keys",
		Long: `Take all of a member's keys and invitations, or with --key just one key. The
connections that used them end. The player and their games stay.`,
		Example: `  tmge club remove Itzel
  tmge club remove Itzel --key SHA256:uNiVztksCsDhcc0u9e8BujQXVUpKZIDTMczCvj3tD2s`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("key") && fingerprint == "" {
				return usagef("--key needs a fingerprint; `tmge club list` shows them")
			}
			register, err := inv.register(cmd.Context(), inv.existingLedger)
			if err != nil {
				return err
			}
			done, err := register.Remove(cmd.Context(), args[0], fingerprint)
			if err != nil {
				return err
			}
			for _, line := range done {
				if err := inv.advise(line); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&fingerprint, "key", "", "take only the key with this `FINGERPRINT`")
	return cmd
}
