package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players/events"
)

func (inv *invocation) newEventCommand() *cobra.Command {
	var plan app.EventPlan
	var game string
	cmd := &cobra.Command{
		Use:   "new league|knockout|sprint EVENT --game GAME",
		Short: "Start a league, a knock-out or a sprint",
		Long: `Start an event. In a league everyone meets everyone once, in any order. A
knock-out is seeded by rating and then by name, with byes for the top seeds.
A fixture is a race, a duel, or a match of Paper, Rock, Scissors. In a sprint
everyone has one attempt at the same boards of a match-3 game.

With --starts, members sign up until then, unless --player names who plays.
At a deadline, a fixture goes to whoever did their part. A SPAN is 90s, 10m, 2h,
3d or 1w. A WHEN is a span from now, 12:30, 'friday 12:30', or a date with or
without a time.`,
		Example: `  tmge event new knockout Friday --game prs --everyone --wins 2
  tmge event new league March --game candy --player Andres --player Itzel --player Bob
  tmge event new knockout Friday --game prs --starts 'friday 12:30' --round 10m --every week
  tmge event new sprint Lunch --game candy --ends 14:00`,
		Args:              argCount(2, 2),
		ValidArgsFunction: completeFirst(1, completeWords(string(events.League), string(events.Knockout), string(events.Sprint))),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			plan.Kind, plan.Name = events.Kind(strings.ReplaceAll(strings.ToLower(args[0]), "-", "")), args[1]
			for _, flag := range []string{"starts", "ends", "round", "every"} {
				if given := cmd.Flag(flag); given.Changed && given.Value.String() == "" {
					return usagef("--%s needs a value", flag)
				}
			}
			switch {
			case plan.Kind != events.League && plan.Kind != events.Knockout && plan.Kind != events.Sprint:
				return usagef("an event is a league, a knockout or a sprint, not %.40q; put one of these before its name", args[0])
			case game == "":
				return usagef("say which game is played with --game")
			case plan.Everyone && len(plan.Players) > 0:
				return usagef("say who plays, with either --player NAME for each or --everyone")
			case !plan.Everyone && len(plan.Players) == 0 && !plan.MayBeForAnyone():
				return usagef("say who plays, with either --player NAME for each or --everyone; with --starts, they sign up")
			case cmd.Flags().Changed("wins") && plan.Wins < 1:
				return usagef("--wins takes a number from 1 to %d", kinds.MaxWins)
			}
			if plan.Game, err = findGame(game); err != nil {
				return err
			}
			if _, err = plan.Calendar(inv.Clock.Now()); err == nil {
				err = plan.Check()
			}
			if err != nil {
				return usageError{err}
			}
			return inv.newEvent(cmd, plan)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&game, "game", "", "the `GAME` that is played")
	completeFlag(cmd, "game", completeGames)
	flags.StringArrayVar(&plan.Players, "player", nil, "enter the player `NAME`; repeat it for each")
	completeFlag(cmd, "player", inv.completePlayers)
	flags.BoolVar(&plan.Everyone, "everyone", false, "enter every saved player")
	flags.IntVar(&plan.Wins, "wins", 0, "a match goes to the first to `N` wins (default 3)")
	flags.StringVar(&plan.Starts, "starts", "", "draw it at the time `WHEN`, with a sign-up until then")
	flags.StringVar(&plan.Ends, "ends", "", "decide all that is left at the time `WHEN`")
	flags.StringVar(&plan.Round, "round", "", "give each round the time `SPAN`")
	flags.StringVar(&plan.Every, "every", "", "repeat it every `PERIOD`: day, week or month")
	completeFlag(cmd, "every", completeWords("day", "week", "month"))
	return cmd
}

func (inv *invocation) newEvent(cmd *cobra.Command, plan app.EventPlan) error {
	ledger, err := inv.openLedger(cmd.Context())
	if err != nil {
		return err
	}
	event, added, err := inv.openClient(cmd.Context()).Events.New(cmd.Context(), plan)
	if err != nil {
		return err
	}
	inv.showNotes()
	if len(added) > 0 {
		inv.notef("New to this ledger: %s.", strings.Join(added, ", "))
	}
	for _, warning := range inv.client.Events.Warnings(cmd.Context(), event) {
		inv.notef("%s", warning)
	}
	printer := inv.printer(ledger)
	printer.Now = inv.Clock.Now()
	return printer.Event(cmd.Context(), event.Name)
}
