package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/repo"
)

func (inv *invocation) trainCommand() *cobra.Command {
	var flags screenFlags
	var name string
	var puzzles bool
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Solve puzzles, or play the positions that you got wrong",
		Long: `Find the best swap in up to ten positions from your own match-3 games, the
clearest lessons first. A position that you get wrong comes back the next day, and
one that you get right less and less often. No game is stored, and no rating moves.

With --puzzles, do a stated task in one swap. Puzzles need no luck and no earlier
games, never run out, and follow your strength with a rating of their own.`,
		Example: `  tmge train
  tmge train --puzzles
  tmge train --player Itzel`,
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			find := inv.findTrainee
			if puzzles {
				find = inv.puzzleSolver
			}
			people, err := find(cmd, name)
			switch {
			case err != nil:
				return err
			case inv.fullScreen(flags):
				return inv.runFullScreen(cmd.Context(), flags, tui.Config{Train: !puzzles, Puzzles: puzzles, Options: app.Options{Lineup: app.Lineup{People: people}}})
			case puzzles:
				return inv.plainScreens(cmd.Context()).Puzzles(people)
			}
			return inv.plainScreens(cmd.Context()).Train(people)
		},
	}
	addScreenFlags(cmd, &flags)
	cmd.Flags().StringVar(&name, "player", "", "train the player `NAME`")
	cmd.Flags().BoolVar(&puzzles, "puzzles", false, "solve generated puzzles instead")
	completeFlag(cmd, "player", inv.completePlayers)
	return cmd
}

// puzzleSolver is [invocation.findTrainee] for puzzles. Those need no earlier game, so it creates a missing ledger or player, as
// `tmge play` does.
func (inv *invocation) puzzleSolver(cmd *cobra.Command, name string) ([]app.Person, error) {
	if _, err := inv.openLedger(cmd.Context()); err != nil {
		return nil, err
	}
	client, source := inv.openClient(cmd.Context()), "--player"
	if !cmd.Flags().Changed("player") {
		if len(client.Tutor.Trainees(nil)) > 0 {
			return inv.findTrainee(cmd, name)
		}
		name, source = inv.loginName(), "the login name"
	}
	if _, err := personNamed(source, name); err != nil {
		return nil, usagef("%s %.40q cannot be a person's name; give one with --player", source, name)
	}
	person, err := client.LookupOrAdd(name)
	return []app.Person{person}, err
}

// findTrainee returns the player to train, or nil if the screens are to ask. With piped input it defaults to the login name.
func (inv *invocation) findTrainee(cmd *cobra.Command, name string) ([]app.Person, error) {
	named := cmd.Flags().Changed("player")
	if named {
		if _, err := personNamed("--player", name); err != nil {
			return nil, usageError{errors.New("--player takes the name of a person who has played; `tmge players` lists them")}
		}
	}
	ledger, err := inv.existingLedger(cmd.Context())
	if err != nil || inv.member != nil || !named && isTerminal(inv.Stdin) {
		return nil, err
	}
	if !named {
		name = inv.loginName()
	}
	people, err := playersNamed(cmd.Context(), ledger, []string{name})
	if !named && errors.Is(err, repo.ErrNotFound) {
		return nil, nil
	}
	return people, err
}
