package cli

import (
	"math/rand/v2"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app/simulate"
	"tmge/cmd/tmge/internal/words/phrase"
)

const (
	maxSimulatedPlayers = 10_000
	maxSimulatedDays    = 3650
)

func (inv *invocation) simulateCommand() *cobra.Command {
	var plan simulate.Plan
	var seed string
	also := map[string]*bool{}
	cmd := &cobra.Command{
		Use:   "simulate --db FILE --games N",
		Short: "Fill a new ledger with games by made-up players",
		Long: `Fill a new ledger with rated games, really played by computer strategies under
made-up names and spread over the days up to now. It refuses a ledger that
already has games.`,
		Example: `  tmge simulate --db demo.db --games 2000 --players 6 --days 120
  tmge report leaderboard --db demo.db`,
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			plan.Seed, plan.Until = rand.Int64N(1<<53), inv.Clock.Now()
			switch {
			case inv.dbFlag == "":
				return usagef("name a new ledger with --db FILE, so that made-up games stay out of your own")
			case plan.Games < 1:
				return usagef("say how many games to play with --games N, at least 1")
			case plan.Players < 2 || plan.Players > maxSimulatedPlayers:
				return usagef("--players takes a number from 2 to %d", maxSimulatedPlayers)
			case plan.Days < 1 || plan.Days > maxSimulatedDays:
				return usagef("--days takes a number from 1 to %d", maxSimulatedDays)
			case cmd.Flags().Changed("seed"):
				if plan.Seed, err = parseSeed(seed); err != nil {
					return err
				}
			}
			for game, wanted := range also {
				if *wanted {
					plan.Also = append(plan.Also, game)
				}
			}
			ledger, err := inv.openLedger(cmd.Context())
			if err != nil {
				return err
			}
			err = inv.withProgress("Playing", "The ledger keeps the games written so far.", func(bar *progressBar) error {
				return simulate.Run(cmd.Context(), ledger, plan, bar.set)
			})
			if err != nil {
				return err
			}
			inv.showNotes()
			return inv.printf("Simulated %s by %s over %s, from seed %d.", phrase.Count(plan.Games, "game"),
				phrase.Count(plan.Players, "player"), phrase.Count(plan.Days, "day"), plan.Seed)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&plan.Games, "games", 0, "play `N` games")
	flags.IntVar(&plan.Players, "players", 8, "make up `P` players")
	flags.IntVar(&plan.Days, "days", 365, "spread the games over the last `D` days")
	for _, kind := range simulate.LaterGames() {
		also[kind.ID] = flags.Bool(kind.ID, false, "let some of the games be "+kind.Title)
	}
	flags.BoolVar(&plan.Events, "events", false, "also play a knock-out, Cup, and part of a league, League")
	flags.StringVar(&seed, "seed", "", "play the games that the number `N` gives (default random)")
	return cmd
}
