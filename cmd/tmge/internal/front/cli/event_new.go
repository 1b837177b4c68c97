package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/catalog/kinds"
	clubevents "tmge/cmd/tmge/internal/club/events"
	"tmge/players/events"
)

func (inv *invocation) newEventCommand() *cobra.Command {
	var plan clubevents.Plan
	var game string
	cmd := &cobra.Command{
		Use:   "new league|knockout EVENT --game GAME",
		Short: "Start a league or a knock-out",
		Long: `Start an event. In a league everyone meets everyone once, in any order. A
knock-out is seeded by rating and then by name, with byes for the top seeds.
A fixture is a race, a duel, or a match of Paper, Rock, Scissors.`,
		Example: `  tmge event new knockout Friday --game prs --everyone --wins 2
  tmge event new league March --game candy --player Andres --player Itzel --player Bob`,
		Args:              arguments(2, 2),
		ValidArgsFunction: completeFirst(1, completeWords(string(events.League), string(events.Knockout))),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			plan.Kind, plan.Name = events.Kind(strings.ReplaceAll(strings.ToLower(args[0]), "-", "")), args[1]
			switch {
			case plan.Kind != events.League && plan.Kind != events.Knockout:
				return usagef("an event is a league or a knockout, not %.40q; the kind comes before the name", args[0])
			case game == "":
				return usagef("say which game is played with --game")
			case plan.Everyone == (len(plan.Players) > 0):
				return usagef("say who plays, with either --player NAME for each or --everyone")
			case cmd.Flags().Changed("wins") && plan.Wins < 1:
				return usagef("--wins takes a number from 1 to %d", kinds.MaxWins)
			}
			if plan.Game, err = findGame(game); err != nil {
				return err
			}
			if err := plan.Check(); err != nil {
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
	return cmd
}

func (inv *invocation) newEvent(cmd *cobra.Command, plan clubevents.Plan) error {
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
	return inv.printer(ledger).Event(cmd.Context(), event.Name)
}
