package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
)

func (inv *invocation) awardCommand() *cobra.Command {
	var undo bool
	cmd := inv.asEventChange(&cobra.Command{
		Use:   "award EVENT WINNER LOSER",
		Short: "Decide a fixture without a game",
		Long:  "Decide a fixture without a game, as when one player does not turn up. It counts\nas a win and a loss in the event, and moves no rating. It also changes what a\ndeadline decided; after --undo such a fixture has one more round's time.",
		Example: `  tmge event award Friday Itzel Andres
  tmge event award Friday Itzel Andres --undo`,
	}, 3, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		if undo {
			return service.UndoAward(ctx, args[0], args[1], args[2])
		}
		return service.Award(ctx, args[0], args[1], args[2])
	})
	cmd.Flags().BoolVar(&undo, "undo", false, "take the award back")
	return cmd
}

func (inv *invocation) withdrawCommand() *cobra.Command {
	var undo bool
	cmd := inv.asEventChange(&cobra.Command{
		Use:     "withdraw EVENT NAME",
		Short:   "Take a player out of an event",
		Long:    "Forfeit all the fixtures that a player has left. Their results so far stand, but\nthey win no title. Before the draw, it takes them off the list.",
		Example: "  tmge event withdraw Friday Andres",
	}, 2, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		if undo {
			return service.UndoWithdrawal(ctx, args[0], args[1])
		}
		return service.Withdraw(ctx, args[0], args[1])
	})
	cmd.Flags().BoolVar(&undo, "undo", false, "give the player their fixtures back")
	return cmd
}

func (inv *invocation) disqualifyCommand() *cobra.Command {
	var undo bool
	cmd := inv.asEventChange(&cobra.Command{
		Use:     "disqualify EVENT NAME",
		Short:   "Take a player out of an event, also after its end",
		Long:    "Withdraw a player and put them last. A title that they won goes to the next best.",
		Example: "  tmge event disqualify Friday Andres",
	}, 2, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		if undo {
			return service.UndoWithdrawal(ctx, args[0], args[1])
		}
		return service.Disqualify(ctx, args[0], args[1])
	})
	cmd.Flags().BoolVar(&undo, "undo", false, "bring the player back")
	return cmd
}

func (inv *invocation) closeEventCommand() *cobra.Command {
	var series bool
	cmd := inv.asEventChange(&cobra.Command{
		Use:   "close EVENT",
		Short: "End a league or a sprint as it stands",
		Long: `End a league or a sprint as it stands, for good. The fixtures that are not decided
are dropped, and a game still running is kept as an ordinary one. An attempt in a
sprint counts with the points made. An event that is still open is called off,
and does not repeat.`,
		Example: `  tmge event close March
  tmge event close Friday --series`,
	}, 1, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		if series {
			return service.EndSeries(ctx, args[0])
		}
		return service.Close(ctx, args[0])
	})
	cmd.Flags().BoolVar(&series, "series", false, "end only the repeats: the one that is open is the last")
	return cmd
}

func (inv *invocation) removeEventCommand() *cobra.Command {
	return inv.asEventChange(&cobra.Command{
		Use:     "remove EVENT",
		Short:   "Forget an event, and keep its games",
		Example: "  tmge event remove Friday",
	}, 1, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		return service.Remove(ctx, args[0])
	})
}

// asEventChange makes cmd run a change to an event and print its confirmation. It takes count arguments: the event, then players.
func (inv *invocation) asEventChange(cmd *cobra.Command, count int, rule func(context.Context, *app.EventService, []string) (string, error)) *cobra.Command {
	cmd.Args = argCount(count, count)
	cmd.ValidArgsFunction = completeFirst(count, func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return inv.completeEvents(cmd, args, typed)
		}
		return inv.completePlayers(cmd, args, typed)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := inv.existingLedger(cmd.Context()); err != nil {
			return err
		}
		done, err := rule(cmd.Context(), inv.openClient(cmd.Context()).Events, args)
		if err != nil {
			return err
		}
		return inv.printf("%s", done)
	}
	return cmd
}
