package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

func (inv *invocation) resumeCommand() *cobra.Command {
	var flags screenFlags
	var people []string
	cmd := &cobra.Command{
		Use:   "resume [ID]",
		Short: "Go on with an unfinished match-3 game or Melee",
		Long: `Go on with an unfinished match-3 game, at the same board, score, hints and
clock, or with a Melee. With several and no ID, tmge lists them and asks which.`,
		Example: `  tmge resume
  tmge resume --player Itzel
  tmge resume 42`,
		Args:              argCount(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, args []string) error { return inv.resume(cmd.Context(), args, people, flags) },
	}
	addScreenFlags(cmd, &flags)
	cmd.Flags().StringArrayVar(&people, "player", nil, "offer only the games of the player `NAME`")
	completeFlag(cmd, "player", inv.completePlayers)
	return cmd
}

func (inv *invocation) resume(ctx context.Context, args, people []string, flags screenFlags) error {
	var id int64
	if len(args) > 0 {
		var err error
		if id, err = parseID(args[0]); err != nil {
			return err
		}
	}
	ledger, err := inv.existingLedger(ctx)
	if err != nil {
		return err
	}
	client := inv.openClient(ctx)
	if id == 0 && len(people) == 0 {
		if seat := client.Return(); seat != nil {
			return inv.playAt(ctx, flags, seat)
		}
	}
	named, err := playersNamed(ctx, ledger, people)
	if err != nil {
		return err
	}
	unfinished := client.Unfinished(named...)
	if id != 0 {
		unfinished = slices.DeleteFunc(unfinished, func(open app.OpenGame) bool { return open.Record.ID != id })
	}
	switch {
	case id != 0 && len(unfinished) == 0:
		unfinished = []app.OpenGame{{Record: repo.Record{ID: id}}} // Resume will return the reason
		othersRun := func(open app.OpenGame) bool { return open.Record.ID == id && open.Run != 0 }
		if len(named) > 0 && slices.ContainsFunc(client.Unfinished(), othersRun) {
			return fmt.Errorf("%s has no open run in game %d", named[0].Name, id)
		}
	case len(unfinished) == 0 && inv.process.RescuePending():
		return errors.New("a game that is only in a rescue file can be resumed once the ledger can be written; try again then")
	case len(unfinished) == 0:
		return inv.printAdvice(phrase.Advise("There is no unfinished game to resume.", " %s starts a new one.", ""))
	}
	switch {
	case !inv.fullScreen(flags):
		return inv.plainScreens(ctx).Resume(unfinished)
	case len(unfinished) > 1:
		return inv.runFullScreen(ctx, flags, tui.Config{Unfinished: unfinished})
	}
	seat, err := client.Resume(unfinished[0].Record.ID, unfinished[0].Run)
	if err != nil {
		return err
	}
	return inv.playAt(ctx, flags, seat)
}

func (inv *invocation) playAt(ctx context.Context, flags screenFlags, seat *app.Seat) error {
	if inv.fullScreen(flags) {
		return inv.runFullScreen(ctx, flags, tui.Config{Seat: seat})
	}
	return inv.plainScreens(ctx).PlayAt(seat)
}

func playersNamed(ctx context.Context, ledger *repo.Ledger, names []string) (people []app.Person, err error) {
	err = ledger.View(ctx, func(r *repo.Reader) error {
		for _, name := range names {
			person, err := r.Player(name)
			if err != nil {
				return err
			}
			people = append(people, person)
		}
		return nil
	})
	return people, err
}
