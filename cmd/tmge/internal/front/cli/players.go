package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/store/roster"
	"tmge/repo"
)

func (inv *invocation) playersCommand() *cobra.Command {
	cmd := inv.listPlayersCommand()
	cmd.Use, cmd.Short, cmd.Args = "players", "List, add, rename, merge and remove players", noUnknownCommand
	cmd.Long = `List or change the saved players. A name has 1 to 32 characters in any script.
Letter case, Unicode form and extra spaces make no new player.`
	cmd.Example = `  tmge players
  tmge players add "Mary Ann"`
	cmd.AddCommand(inv.listPlayersCommand(), inv.addPlayerCommand(), inv.renamePlayerCommand(), inv.mergePlayersCommand(), inv.removePlayerCommand())
	return cmd
}

func (inv *invocation) listPlayersCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the saved players",
		Example: "  tmge players list",
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ledger, err := inv.existingLedger(cmd.Context())
			if err != nil {
				return err
			}
			return roster.List(cmd.Context(), ledger, inv.Stdout)
		},
	}
}

func (inv *invocation) addPlayerCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "add NAME",
		Short:   "Add a player",
		Example: `  tmge players add "Mary Ann"`,
		Args:    argCount(1, 1),
		RunE: inv.changePlayers(inv.openLedger, func(ctx context.Context, ledger *repo.Ledger, args []string) (string, error) {
			return roster.Add(ctx, ledger, args[0])
		}, inv.noteLookAlike),
	}
}

func (inv *invocation) renamePlayerCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rename OLD NEW",
		Short:             "Give a player a new name",
		Long:              "Give a player a new name in every report. The old name still finds the player,\nuntil it is given to someone else.",
		Example:           "  tmge players rename Bob Robert",
		Args:              argCount(2, 2),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
		RunE: inv.changePlayers(inv.existingLedger, func(ctx context.Context, ledger *repo.Ledger, args []string) (string, error) {
			return roster.Rename(ctx, ledger, args[0], args[1], inv.Clock.Now())
		}, inv.noteLookAlike),
	}
}

func (inv *invocation) mergePlayersCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "merge FROM INTO",
		Short:             "Make two profiles one player",
		Long:              "Give all games and names of FROM to INTO. Games that the two played against each\nother become void for good.",
		Example:           "  tmge players merge Itzle Itzel",
		Args:              argCount(2, 2),
		ValidArgsFunction: completeFirst(2, inv.completePlayers),
		RunE: inv.changePlayers(inv.existingLedger, func(ctx context.Context, ledger *repo.Ledger, args []string) (string, error) {
			return roster.Merge(ctx, ledger, args[0], args[1], inv.Clock.Now())
		}),
	}
}

func (inv *invocation) removePlayerCommand() *cobra.Command {
	var withGames bool
	cmd := &cobra.Command{
		Use:   "remove NAME",
		Short: "Remove a player",
		Long:  "Remove a player who has no games. With --with-games, back up the ledger and then\ndelete every game that the player sat in.",
		Example: `  tmge players remove Guest
  tmge players remove Guest --with-games`,
		Args:              argCount(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completePlayers),
		RunE: inv.changePlayers(inv.existingLedger, func(ctx context.Context, ledger *repo.Ledger, args []string) (string, error) {
			return roster.Remove(ctx, ledger, args[0], withGames)
		}),
	}
	cmd.Flags().BoolVar(&withGames, "with-games", false, "delete the player's games too, after a backup")
	return cmd
}

// changePlayers returns a RunE that makes a change to the players, prints its confirmation, and then calls each of remarks.
func (inv *invocation) changePlayers(
	open func(context.Context) (*repo.Ledger, error),
	change func(ctx context.Context, ledger *repo.Ledger, args []string) (string, error),
	remarks ...func(ctx context.Context, ledger *repo.Ledger, args []string),
) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ledger, err := open(cmd.Context())
		if err != nil {
			return err
		}
		var done string
		err = inv.withProgress("Updating the ledger", nothingChanged, func(*progressBar) (err error) {
			done, err = change(cmd.Context(), ledger, args)
			return err
		})
		if err != nil {
			return err
		}
		inv.showNotes()
		err = inv.printf("%s", done)
		for _, remark := range remarks {
			remark(cmd.Context(), ledger, args)
		}
		return err
	}
}

// noteLookAlike warns and does not ask, so that a script runs as it always did.
func (inv *invocation) noteLookAlike(ctx context.Context, ledger *repo.Ledger, args []string) {
	name := args[len(args)-1]
	if note := roster.LookAlikeNote(ctx, ledger, name); note != "" {
		inv.notef("%s", note)
	}
}
