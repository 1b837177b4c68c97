package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui"
)

type eventPlayFlags struct {
	screenFlags
	people  []string
	against string
}

func (inv *invocation) playEventCommand() *cobra.Command {
	var flags eventPlayFlags
	cmd := &cobra.Command{
		Use:   "play EVENT",
		Short: "Play your next fixture, or go on with it",
		Long: `Play your next fixture in an event, or go on with the one that has begun. In a
league, --against chooses the opponent. Without --player, a terminal shows the
event and asks who plays. In a sprint it is your one attempt.`,
		Example: `  tmge event play Friday
  tmge event play March --player Andres --against Itzel`,
		Args:              argCount(1, 1),
		ValidArgsFunction: completeFirst(1, inv.completeEvents),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch given := cmd.Flags().Changed; {
			case given("seed") || given("relaxed"):
				return usagef("an event's games have no chosen seed and no relaxed clock")
			case len(flags.people) == 2 && !given("against"):
				flags.people, flags.against = flags.people[:1], flags.people[1]
			case len(flags.people) > 1:
				return usagef("a fixture has two players; name one with --player and the other with --against")
			case given("against") && flags.against == "":
				return usagef("--against needs a name")
			}
			return inv.playEvent(cmd, args[0], flags)
		},
	}
	addScreenFlags(cmd, &flags.screenFlags)
	cmd.Flags().StringArrayVar(&flags.people, "player", nil, "play the fixture of the player `NAME`")
	cmd.Flags().StringVar(&flags.against, "against", "", "play the fixture against the player `NAME`")
	completeFlag(cmd, "player", inv.completePlayers)
	completeFlag(cmd, "against", inv.completePlayers)
	// These are known only so that they are refused with a reason.
	cmd.Flags().String("seed", "", "")
	cmd.Flags().Bool("relaxed", false, "")
	cmd.Flags().MarkHidden("seed")
	cmd.Flags().MarkHidden("relaxed")
	return cmd
}

func (inv *invocation) playEvent(cmd *cobra.Command, name string, flags eventPlayFlags) error {
	ctx := cmd.Context()
	if _, err := inv.existingLedger(ctx); err != nil {
		return err
	}
	service := inv.openClient(ctx).Events
	name = service.RunningInSeries(ctx, name)
	event, err := service.Event(ctx, name)
	if err != nil {
		return err
	}
	var turns []app.Turn
	switch member, isMember := inv.openClient(ctx).Member(); {
	case isMember:
		turns, err = service.Turns(ctx, name, member.Name, flags.against)
	case len(flags.people) > 0:
		turns, err = service.Turns(ctx, name, flags.people[0], flags.against)
	case !isTerminal(inv.Stdin):
		turns, err = service.Turns(ctx, name, inv.loginName(), flags.against)
		if err != nil && !event.Over && !event.Undrawn {
			return fmt.Errorf("as %s, the login name (--player NAME plays as someone else): %w", inv.loginName(), err)
		}
	case flags.against != "":
		return usagef("say with --player who plays against %s, or leave --against out to choose on the screen", flags.against)
	case !inv.fullScreen(flags.screenFlags):
		return inv.plainScreens(ctx).Event(event.Name)
	default:
		return inv.runFullScreen(ctx, flags.screenFlags, tui.Config{Event: event.Name})
	}
	if err != nil {
		return err
	}
	seat, err := service.Sit(ctx, turns[0])
	if err != nil {
		return err
	}
	if inv.fullScreen(flags.screenFlags) {
		return inv.runFullScreen(ctx, flags.screenFlags, tui.Config{Seat: seat})
	}
	inv.notef("%s.", turns[0])
	return inv.plainScreens(ctx).PlayAt(seat)
}
