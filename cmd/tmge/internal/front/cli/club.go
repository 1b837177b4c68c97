package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/store/roster"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/repo"
)

func (inv *invocation) clubCommand() *cobra.Command {
	cmd := inv.listMembersCommand()
	cmd.Use, cmd.Short, cmd.Args = "club", "List and invite members, and run the club", noUnknownCommand
	cmd.Long = `List or change who can sign in to the club that tmge serve runs. A member is a
player with SSH keys or signed-in devices. Changes take effect at once, also while
the server runs.`
	cmd.Example = `  tmge club
  tmge club invite Itzel`
	cmd.AddCommand(inv.listMembersCommand(), inv.inviteCommand(), inv.addKeysCommand(), inv.removeMemberCommand(), inv.notifyCommand())
	cmd.AddCommand(inv.clubNameCommand(), inv.noticeCommand(), inv.moderatorCommand(), inv.knightsCommand(), inv.hideCommand(), inv.actsCommand())
	return cmd
}

// register opens the ledger with open, which is openLedger or existingLedger, and returns the club's list of keys.
func (inv *invocation) register(ctx context.Context, open func(context.Context) (*repo.Ledger, error)) (app.Registry, error) {
	if _, err := open(ctx); err != nil {
		return app.Registry{}, err
	}
	return inv.process.Registry(), nil
}

// clientWith opens the ledger with open, which is openLedger or existingLedger, and returns the client.
func (inv *invocation) clientWith(ctx context.Context, open func(context.Context) (*repo.Ledger, error)) (*app.Client, error) {
	if _, err := open(ctx); err != nil {
		return nil, err
	}
	return inv.openClient(ctx), nil
}

func (inv *invocation) listMembersCommand() *cobra.Command {
	return inv.asList(&cobra.Command{
		Use:     "list",
		Short:   "List the members, who is connected, and their keys and devices",
		Example: "  tmge club list --format json",
	}, func(ctx context.Context, printer render.Printer) error {
		members, err := inv.openClient(ctx).Members(ctx)
		if err != nil {
			return err
		}
		return printer.Members(ctx, members)
	})
}

// warnAboutName warns the organiser if a new member's name is that of an existing player, or looks like one.
func (inv *invocation) warnAboutName(ctx context.Context, account app.Account) {
	inv.showNotes()
	if caution := account.Warning(); caution != "" {
		inv.notef("%s", caution)
	} else if note := roster.LookAlikeNote(ctx, inv.process.Ledger(), account.Player.Name); note != "" {
		inv.notef("%s", note)
	}
}

func (inv *invocation) addKeysCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "add NAME KEYFILE",
		Short: "Make a player a member by their public keys",
		Long: `Give NAME the public keys in KEYFILE, such as a .pub file, authorized_keys, or
what PuTTY saves; - is standard input. A key belongs to one player.`,
		Example:           "  tmge club add Andres ~/.ssh/id_ed25519.pub",
		Args:              argCount(2, 2),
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
	inv.warnAboutName(ctx, account)
	if known := len(keys) - len(added); known > 0 {
		inv.notef("Left out %s that %s has already.", phrase.Count(known, "key"), account.Player.Name)
	}
	var done []string
	for _, key := range added {
		if key.HasOptions {
			inv.notef("The options in front of the key %s do not apply in the club.", key.Fingerprint)
		}
		done = append(done, fmt.Sprintf("Added the key %s for %s.", key.Fingerprint, account.Player.Name))
	}
	return inv.printf("%s", strings.Join(done, "\n"))
}

func (inv *invocation) readKeys(path string) ([]app.PublicKey, error) {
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
	file, err := app.ReadKeys(source)
	if err != nil {
		return nil, fmt.Errorf("no key was added from %s: %w", name, err)
	}
	for _, line := range file.CommentedOut {
		inv.notef("The key on line %d is left out, since the line begins with #.", line)
	}
	return file.Keys, nil
}

// refuseNameArgument is an argument check that refuses any NAME, which only a moderator may give to this command.
func refuseNameArgument(verb, remedy, command string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return usageError{phrase.Advise("only the organiser can "+verb+" someone by name, or a moderator", remedy, command)}
		}
		return nil
	}
}

func (inv *invocation) removeMemberCommand() *cobra.Command {
	const removeOwnExample = "  tmge club remove --key SHA256:uNiVztksCsDhcc0u9e8BujQXVUpKZIDTMczCvj3tD2s"
	var fingerprint string
	cmd := &cobra.Command{
		Use:   "remove NAME",
		Short: "Shut a member out, or take one of their keys or devices",
		Long: `Take all of a member's keys, devices and invitations, or with --key just one key
or device. The connections that used them end, and they cannot join an open club
again. The player and their games stay.`,
		Example: `  tmge club remove Itzel
  tmge club remove Itzel --key SHA256:uNiVztksCsDhcc0u9e8BujQXVUpKZIDTMczCvj3tD2s`,
		Args:              argCount(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
		RunE: func(cmd *cobra.Command, args []string) error {
			if (cmd.Flags().Changed("key") || len(args) == 0) && fingerprint == "" {
				return usageError{phrase.Advise("--key needs a fingerprint", "; %s shows them", "club list")}
			}
			return inv.removeMember(cmd.Context(), args, fingerprint)
		},
	}
	switch inv.role() {
	case app.RoleModerator:
		cmd.Use, cmd.Short, cmd.Args = "remove NAME | --key FINGERPRINT", "Shut a member out, or remove one of your keys or devices", argCount(0, 1)
		cmd.Long = `Take all of a member's keys, devices and invitations. The player and their games
stay. With --key alone, remove one of your own, unless it is your last.`
		cmd.Example = "  tmge club remove Itzel\n" + removeOwnExample
	case app.RoleMember:
		cmd.Use, cmd.Short = "remove --key FINGERPRINT", "Remove one of your keys or devices"
		cmd.Long = "Remove one of your keys or devices, unless it is your last. The invitations that\nwere made with it go too."
		cmd.Example = removeOwnExample
		cmd.Args = refuseNameArgument("remove", "; %s removes a key or device of yours", "club remove --key FINGERPRINT")
	}
	cmd.Flags().StringVar(&fingerprint, "key", "", "take only the key or device with this `FINGERPRINT`")
	return cmd
}

func (inv *invocation) removeMember(ctx context.Context, args []string, fingerprint string) error {
	client, err := inv.clientWith(ctx, inv.existingLedger)
	if err != nil {
		return err
	}
	var done []phrase.Advice
	if len(args) == 0 {
		done, err = client.RemoveOwnKey(ctx, fingerprint)
	} else {
		done, err = client.RemoveMember(ctx, args[0], fingerprint)
	}
	for _, line := range done {
		if err == nil {
			err = inv.printAdvice(line)
		}
	}
	return err
}
