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
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Play the positions that you got wrong",
		Long: `Find the best swap in up to ten positions from your own match-3 games, the
costliest miss first. A position that you get wrong comes back the next day, and
one that you get right less and less often. No game is stored, and no rating moves.`,
		Example: `  tmge train
  tmge train --player Itzel`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			people, err := inv.pupil(cmd, name)
			switch {
			case err != nil:
				return err
			case inv.fullScreen(flags):
				return inv.runFullScreen(cmd.Context(), flags, tui.Config{Train: true, Options: app.Options{Lineup: app.Lineup{People: people}}})
			}
			return inv.plainScreens(cmd.Context()).Train(people)
		},
	}
	addScreenFlags(cmd, &flags)
	cmd.Flags().StringVar(&name, "player", "", "train the player `NAME`")
	completeFlag(cmd, "player", inv.completePlayers)
	return cmd
}

// pupil returns who trains, or nobody if the screens are to ask. As in `tmge play`, a pipe's
// player is the one with the login name, if there is one.
func (inv *invocation) pupil(cmd *cobra.Command, name string) ([]app.Person, error) {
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
	var person app.Person
	err = ledger.View(cmd.Context(), func(r *repo.Reader) (err error) {
		person, err = r.Player(name)
		return err
	})
	if !named && errors.Is(err, repo.ErrNotFound) {
		return nil, nil
	}
	return []app.Person{person}, err
}
