package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/club/events"
)

func (inv *invocation) eventCommand() *cobra.Command {
	cmd := inv.listEventsCommand()
	cmd.Use, cmd.Short, cmd.Args = "event", "Run and play leagues and knock-outs", noUnknownCommand
	cmd.Long = `An event is a league or a knock-out of 2 to 128 people in one game. Each meeting
of two is a fixture, and only a game begun for it counts. Alone, this command
lists the events.`
	cmd.Example = `  tmge event new knockout Friday --game prs --everyone
  tmge event play Friday
  tmge event show Friday`
	cmd.AddCommand(inv.listEventsCommand(), inv.showEventCommand(), inv.playEventCommand(), inv.newEventCommand(),
		inv.awardCommand(), inv.withdrawCommand(), inv.closeEventCommand(), inv.removeEventCommand())
	return cmd
}

func (inv *invocation) listEventsCommand() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:     "list",
		Short:   "List the events, those under way first",
		Example: "  tmge event list --player Itzel",
	}, reportOptions{players: true, limited: "events"}, func(ctx context.Context, r request) error {
		return r.Events(ctx, r.filter, r.limit)
	})
}

func (inv *invocation) showEventCommand() *cobra.Command {
	return inv.asEventReport(&cobra.Command{
		Use:     "show EVENT",
		Short:   "Show an event's bracket or table, and what is left to play",
		Example: "  tmge event show Friday",
	}, reportOptions{}, func(ctx context.Context, r request) error { return r.Event(ctx, r.args[0]) })
}

func (inv *invocation) standingsReport() *cobra.Command {
	return inv.asEventReport(&cobra.Command{
		Use:   "standings EVENT",
		Short: "Rank the players of an event",
		Long: `Rank the players of an event. In a league a win gives 3 points and a tie 1; level
players are parted by the points among themselves, then by wins. A knock-out
ranks by how long each player stayed in.`,
		Example: "  tmge report standings March --format csv",
	}, reportOptions{players: true, limited: "players"}, func(ctx context.Context, r request) error {
		return r.Standings(ctx, r.filter, r.args[0], r.limit)
	})
}

func (inv *invocation) fixturesReport() *cobra.Command {
	return inv.asEventReport(&cobra.Command{
		Use:     "fixtures EVENT",
		Short:   "List who meets whom in an event, and how it went",
		Example: "  tmge report fixtures March --player Itzel",
	}, reportOptions{players: true, limited: "fixtures"}, func(ctx context.Context, r request) error {
		return r.Fixtures(ctx, r.filter, r.args[0], r.limit)
	})
}

// asEventReport is asReport for a report on one event, which has its own game and dates.
func (inv *invocation) asEventReport(cmd *cobra.Command, options reportOptions, show func(context.Context, request) error) *cobra.Command {
	filters := []string{"game", "since", "until"}
	cmd.Args, cmd.ValidArgsFunction = arguments(1, 1), completeFirst(1, inv.completeEvents)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		for _, flag := range filters {
			if cmd.Flags().Changed(flag) {
				return usagef("`%s` always shows the whole event; leave --%s out", cmd.CommandPath(), flag)
			}
		}
		return nil
	}
	inv.asReport(cmd, options, show)
	for _, flag := range filters {
		cmd.Flags().MarkHidden(flag)
	}
	return cmd
}

func (inv *invocation) awardCommand() *cobra.Command {
	var undo bool
	cmd := inv.asRuling(&cobra.Command{
		Use:   "award EVENT WINNER LOSER",
		Short: "Decide a fixture without a game",
		Long:  "Decide a fixture without a game, as when one player does not turn up. It counts\nas a win and a loss in the event, and moves no rating.",
		Example: `  tmge event award Friday Itzel Andres
  tmge event award Friday Itzel Andres --undo`,
	}, 3, func(ctx context.Context, desk *events.Service, args []string) (string, error) {
		if undo {
			return desk.UndoAward(ctx, args[0], args[1], args[2])
		}
		return desk.Award(ctx, args[0], args[1], args[2])
	})
	cmd.Flags().BoolVar(&undo, "undo", false, "take the award back")
	return cmd
}

func (inv *invocation) withdrawCommand() *cobra.Command {
	var undo bool
	cmd := inv.asRuling(&cobra.Command{
		Use:     "withdraw EVENT NAME",
		Short:   "Take a player out of an event",
		Long:    "Forfeit all the fixtures that a player has left. Their results so far stand.",
		Example: "  tmge event withdraw Friday Andres",
	}, 2, func(ctx context.Context, desk *events.Service, args []string) (string, error) {
		if undo {
			return desk.UndoWithdrawal(ctx, args[0], args[1])
		}
		return desk.Withdraw(ctx, args[0], args[1])
	})
	cmd.Flags().BoolVar(&undo, "undo", false, "give the player their fixtures back")
	return cmd
}

func (inv *invocation) closeEventCommand() *cobra.Command {
	return inv.asRuling(&cobra.Command{
		Use:     "close EVENT",
		Short:   "End a league as it stands",
		Long:    "End a league as it stands, for good. The fixtures that are not decided are\ndropped, and a game still running is kept as an ordinary one.",
		Example: "  tmge event close March",
	}, 1, func(ctx context.Context, desk *events.Service, args []string) (string, error) {
		return desk.Close(ctx, args[0])
	})
}

func (inv *invocation) removeEventCommand() *cobra.Command {
	return inv.asRuling(&cobra.Command{
		Use:     "remove EVENT",
		Short:   "Forget an event, and keep its games",
		Example: "  tmge event remove Friday",
	}, 1, func(ctx context.Context, desk *events.Service, args []string) (string, error) {
		return desk.Remove(ctx, args[0])
	})
}

// asRuling makes a command of a change to an event, which returns a sentence about what it
// did. The first of its count arguments names the event, and the others name players.
func (inv *invocation) asRuling(cmd *cobra.Command, count int, rule func(context.Context, *events.Service, []string) (string, error)) *cobra.Command {
	cmd.Args = arguments(count, count)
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
