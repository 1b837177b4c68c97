package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (inv *invocation) eventCommand() *cobra.Command {
	cmd := inv.listEventsCommand()
	cmd.Use, cmd.Short, cmd.Args = "event", "Run and play leagues, knock-outs and sprints", noUnknownCommand
	cmd.Long = `An event is a league, a knock-out or a sprint of up to 128 people in one game.
Each meeting of two is a fixture, and only a game begun for it counts. With
dates, an event runs itself. Alone, this command lists the events.`
	cmd.Example = `  tmge event new knockout Friday --game prs --everyone
  tmge event play Friday
  tmge event show Friday`
	cmd.AddCommand(inv.listEventsCommand(), inv.showEventCommand(), inv.playEventCommand(), inv.newEventCommand(),
		inv.joinCommand(), inv.leaveCommand(), inv.addEntrantCommand(), inv.extendCommand(),
		inv.awardCommand(), inv.withdrawCommand(), inv.disqualifyCommand(), inv.closeEventCommand(), inv.removeEventCommand())
	return cmd
}

func (inv *invocation) listEventsCommand() *cobra.Command {
	return inv.asReport(&cobra.Command{
		Use:     "list",
		Short:   "List the events, those under way first",
		Example: "  tmge event list --player Itzel",
	}, reportOptions{players: true, limitNoun: "events"}, func(ctx context.Context, r reportRequest) error {
		inv.keepTime(ctx)
		return r.Events(ctx, r.filter, r.limit)
	})
}

func (inv *invocation) showEventCommand() *cobra.Command {
	return inv.asEventReport(&cobra.Command{
		Use:     "show EVENT",
		Short:   "Show an event's bracket or table, and what is left to play",
		Example: "  tmge event show Friday",
	}, reportOptions{}, func(ctx context.Context, r reportRequest) error { return r.Event(ctx, r.args[0]) })
}

func (inv *invocation) standingsReport() *cobra.Command {
	return inv.asEventReport(&cobra.Command{
		Use:   "standings EVENT",
		Short: "Rank the players of an event",
		Long: `Rank the players of an event. In a league a win gives 3 points and a tie 1; level
players are parted by the points among themselves, then by wins. A knock-out
ranks by how long each player stayed in, and a sprint by score.`,
		Example: "  tmge report standings March --format csv",
	}, reportOptions{players: true, limitNoun: "players"}, func(ctx context.Context, r reportRequest) error {
		return r.Standings(ctx, r.filter, r.args[0], r.limit)
	})
}

func (inv *invocation) fixturesReport() *cobra.Command {
	return inv.asEventReport(&cobra.Command{
		Use:     "fixtures EVENT",
		Short:   "List who meets whom in an event, and how it went",
		Example: "  tmge report fixtures March --player Itzel",
	}, reportOptions{players: true, limitNoun: "fixtures"}, func(ctx context.Context, r reportRequest) error {
		return r.Fixtures(ctx, r.filter, r.args[0], r.limit)
	})
}

// asEventReport is asReport for a report on one event, which has its own game and dates.
func (inv *invocation) asEventReport(cmd *cobra.Command, options reportOptions, show func(context.Context, reportRequest) error) *cobra.Command {
	filters := []string{"game", "since", "until"}
	cmd.Args, cmd.ValidArgsFunction = argCount(1, 1), completeFirst(1, inv.completeEvents)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		for _, flag := range filters {
			if cmd.Flags().Changed(flag) {
				return usagef("`%s` always shows the whole event; leave --%s out", cmd.CommandPath(), flag)
			}
		}
		return nil
	}
	inv.asReport(cmd, options, func(ctx context.Context, r reportRequest) error {
		inv.keepTime(ctx)
		return show(ctx, r)
	})
	for _, flag := range filters {
		cmd.Flags().MarkHidden(flag)
	}
	return cmd
}

// keepTime applies the starts and deadlines of events that are due. If that fails, it only prints a warning.
func (inv *invocation) keepTime(ctx context.Context) {
	if err := inv.process.RunDueEvents(ctx); err != nil {
		inv.notef("A start or a deadline that has come is not applied yet. %s", inv.commands.Reason(err))
	}
}
