package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui"
	"tmge/repo"
)

func (a *app) resumeCommand() *cobra.Command {
	var flags screenFlags
	var people []string
	cmd := &cobra.Command{
		Use:   "resume [ID]",
		Short: "Go on with an unfinished match-3 game",
		Long: `Go on with an unfinished match-3 game, at the same board, score, hints and
clock. With several such games and no ID, tmge lists them and asks which.`,
		Example: `  tmge resume
  tmge resume --player Itzel
  tmge resume 42`,
		Args:              arguments(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.resume(cmd.Context(), args, people, flags) },
	}
	addScreenFlags(cmd, &flags)
	cmd.Flags().StringArrayVar(&people, "player", nil, "offer only the games of the player `NAME`")
	cmd.RegisterFlagCompletionFunc("player", a.completePlayers)
	return cmd
}

func (a *app) resume(ctx context.Context, args, people []string, flags screenFlags) error {
	var id int64
	if len(args) > 0 {
		var err error
		if id, err = parseID(args[0]); err != nil {
			return err
		}
	}
	ledger, err := a.existingLedger(ctx)
	if err != nil {
		return err
	}
	host := play.NewHost(a.keeper)
	if id == 0 {
		unfinished, err := unfinishedOf(ctx, ledger, people)
		switch {
		case err != nil:
			return err
		case len(unfinished) == 0 && a.keeper.Behind():
			return errors.New("a game that is only in a rescue file can be resumed once the ledger can be written; try again then")
		case len(unfinished) == 0:
			return a.printf("There is no unfinished game to resume. `tmge` starts a new one.")
		case len(unfinished) == 1:
			id = unfinished[0].ID
		case a.fullScreen(flags):
			return a.runFullScreen(ctx, flags, tui.Config{Host: host, PickResume: true, Unfinished: unfinished})
		default:
			return a.plainScreens(ctx, host).PickResume(unfinished)
		}
	}
	match, err := host.Resume(ctx, id)
	if err != nil {
		return err
	}
	if a.fullScreen(flags) {
		return a.runFullScreen(ctx, flags, tui.Config{Host: host, Resume: match})
	}
	return a.plainScreens(ctx, host).Resume(match)
}

// unfinishedOf returns the unfinished games in which all these people sit.
func unfinishedOf(ctx context.Context, ledger *repo.Ledger, people []string) (records []repo.Record, err error) {
	err = ledger.View(ctx, func(r *repo.Reader) error {
		if records, err = r.Unfinished(); err != nil {
			return err
		}
		for _, typed := range people {
			player, err := r.Player(typed)
			if err != nil {
				return err
			}
			records = play.WithPeople(records, player.Name)
		}
		return nil
	})
	return records, err
}
