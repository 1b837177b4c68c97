package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/dates"
)

func (inv *invocation) joinCommand() *cobra.Command {
	return inv.asJoinOrLeave(&cobra.Command{
		Use:   "join EVENT",
		Short: "Sign up for an event",
		Long: `Sign up for an event that has a sign-up. After its start, a league can be joined
until its last round, and a knock-out while it has a bye to take. The name of
an event that repeats stands for the one that is open.`,
		Example: "  tmge event join Friday",
	}, (*app.EventService).Join)
}

func (inv *invocation) leaveCommand() *cobra.Command {
	return inv.asJoinOrLeave(&cobra.Command{
		Use:     "leave EVENT",
		Short:   "Take back your sign-up",
		Long:    "Take back your sign-up. After the draw, that forfeits the fixtures that are left.",
		Example: "  tmge event leave Friday",
	}, (*app.EventService).Leave)
}

// asJoinOrLeave makes cmd join or leave an event, as the member or as the player that --player names.
func (inv *invocation) asJoinOrLeave(cmd *cobra.Command, change func(*app.EventService, context.Context, string, string) (string, error)) *cobra.Command {
	var player string
	cmd.Flags().StringVar(&player, "player", "", "act as the player `NAME` (default: the login name)")
	completeFlag(cmd, "player", inv.completePlayers)
	return inv.asEventChange(cmd, 1, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		if cmd.Flags().Changed("player") && player == "" {
			return "", usagef("--player needs a name")
		}
		return change(service, ctx, args[0], cmp.Or(player, inv.loginName()))
	})
}

func (inv *invocation) addEntrantCommand() *cobra.Command {
	return inv.asEventChange(&cobra.Command{
		Use:   "add EVENT NAME",
		Short: "Add a player, also after the draw",
		Long: `Add a player to an event. A latecomer to a league meets everyone, by its end.
In a knock-out they take a bye whose next fixture has not begun. No seed changes.`,
		Example: "  tmge event add March Itzel",
	}, 2, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		return service.Add(ctx, args[0], args[1])
	})
}

func (inv *invocation) extendCommand() *cobra.Command {
	cmd := inv.asEventChange(&cobra.Command{
		Use:     "extend EVENT SPAN",
		Short:   "Move an event's deadlines",
		Long:    "Move every deadline that has not passed by a span, such as 10m, 2h, 3d or 1w.\nAn event that is still open also starts that much later.",
		Example: "  tmge event extend March 3d",
	}, 2, func(ctx context.Context, service *app.EventService, args []string) (string, error) {
		span, err := dates.ParseSpan(args[1])
		if err != nil {
			return "", usageError{err}
		}
		return service.Extend(ctx, args[0], span)
	})
	cmd.ValidArgsFunction = completeFirst(1, inv.completeEvents)
	return cmd
}
