package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
)

// runClubChange opens the ledger, makes a change to the club, and prints the confirmation that the change returns.
func (inv *invocation) runClubChange(cmd *cobra.Command, open func(context.Context) (*repo.Ledger, error), change func(context.Context, *app.Client) (string, error)) error {
	client, err := inv.clientWith(cmd.Context(), open)
	if err != nil {
		return err
	}
	done, err := change(cmd.Context(), client)
	if err != nil {
		return err
	}
	inv.showNotes()
	return inv.printf("%s", phrase.Sanitize(done))
}

func (inv *invocation) clubNameCommand() *cobra.Command {
	return inv.asClubText(&cobra.Command{
		Use:     "name TEXT",
		Short:   "Name the club",
		Long:    "Give the club a name of up to 40 characters, for every home and for the page.",
		Example: "  tmge club name 'Third Floor Games'",
	}, "name", (*app.Client).SetClubName)
}

func (inv *invocation) noticeCommand() *cobra.Command {
	return inv.asClubText(&cobra.Command{
		Use:   "notice TEXT",
		Short: "Put a notice on every home",
		Long: `Put a notice of up to 200 characters on every home and on the page, in place of
the last one. It also goes to the club's channel.`,
		Example: "  tmge club notice 'Finals on Friday at 12:30'\n  tmge club notice --clear",
	}, "notice", (*app.Client).SetNotice)
}

// asClubText makes cmd set or clear a text. The arguments are joined by spaces, because ssh strips quotes.
func (inv *invocation) asClubText(cmd *cobra.Command, what string, set func(*app.Client, context.Context, string) (string, error)) *cobra.Command {
	var clear bool
	cmd.Flags().BoolVar(&clear, "clear", false, "take the "+what+" away")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text := strings.TrimSpace(strings.Join(args, " "))
		if clear == (text != "") {
			return usagef("give either the text of the %s or --clear", what)
		}
		return inv.runClubChange(cmd, inv.openLedger, func(ctx context.Context, client *app.Client) (string, error) { return set(client, ctx, text) })
	}
	return cmd
}

func (inv *invocation) moderatorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "moderator",
		Short: "Let a member help to run the club",
		Long: `A moderator may run events, void games, set the notice, hide a knight's name,
invite newcomers and remove members, from their own screens and over SSH. They
rule on nothing of their own or of another moderator's. The members see each act.`,
		Example: "  tmge club moderator add Itzel",
		Args:    noUnknownCommand,
		RunE: func(*cobra.Command, []string) error {
			return usageError{phrase.Advise("say add NAME or remove NAME", "; %s marks the moderators", "club list")}
		},
	}
	for verb, short := range map[string]string{"add": "Make a member a moderator", "remove": "Make a moderator a plain member again"} {
		cmd.AddCommand(&cobra.Command{
			Use: verb + " NAME", Short: short, Example: "  tmge club moderator " + verb + " Itzel",
			Args: argCount(1, 1), ValidArgsFunction: completeFirst(1, inv.completePlayers),
			RunE: func(cmd *cobra.Command, args []string) error {
				return inv.runClubChange(cmd, inv.existingLedger, func(ctx context.Context, client *app.Client) (string, error) {
					return client.SetModerator(ctx, args[0], verb == "add")
				})
			},
		})
	}
	return cmd
}

func (inv *invocation) hideCommand() *cobra.Command {
	var undo bool
	cmd := &cobra.Command{
		Use:   "hide ID [PLAYER]",
		Short: "Hide a knight's name, and keep the duel",
		Long: `Hide the name that a knight has in a duel. Replays and the page then show its
player's name, in every duel that has it. If both knights have a name of their
own, say whose is meant. The command club knights lists the latest names.`,
		Example:           "  tmge club hide 42 Andres\n  tmge club hide 42 Andres --undo",
		Args:              argCount(1, 2),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := parseID(args[0])
			if err != nil {
				return err
			}
			return inv.runClubChange(cmd, inv.existingLedger, func(ctx context.Context, client *app.Client) (string, error) {
				return client.HideKnightName(ctx, id, strings.Join(args[1:], ""), !undo)
			})
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, "show the name again")
	return cmd
}

func (inv *invocation) knightsCommand() *cobra.Command {
	return inv.asList(&cobra.Command{
		Use:     "knights",
		Short:   "List the names that knights were given in the latest duels",
		Example: "  tmge club knights",
	}, func(ctx context.Context, printer render.Printer) error {
		names, err := inv.openClient(ctx).KnightNames(ctx)
		if err != nil {
			return err
		}
		return printer.KnightNames(ctx, names)
	})
}

func (inv *invocation) actsCommand() *cobra.Command {
	return inv.asList(&cobra.Command{
		Use:     "log",
		Short:   "List what the moderators have done in the last 90 days",
		Example: "  tmge club log",
	}, func(ctx context.Context, printer render.Printer) error {
		acts, err := inv.openClient(ctx).ModeratorActs(ctx)
		if err != nil {
			return err
		}
		return printer.ModeratorActs(ctx, acts)
	})
}
