package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/front/plain"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/cmd/tmge/internal/play/coach"
	"tmge/cmd/tmge/internal/words/phrase"
)

func (a *app) reviewCommand() *cobra.Command {
	var format string
	var all bool
	var flags screenFlags
	cmd := &cobra.Command{
		Use:   "review [ID]",
		Short: "Show the best moves missed in a match-3 game, and why",
		Long: `Compare each swap of a match-3 game, or of the latest one, with the best that the
hard computer's search finds. The review judges the choice, not the luck of the
refill. A finished game's review is kept, for reports and for training. The full
screen steps through the swaps; --plain and pipes get them all as text.`,
		Example: `  tmge review
  tmge review 42 --format json
  tmge review --all`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case all && (len(args) > 0 || cmd.Flags().Changed("format")):
				return usagef("--all stores reviews and shows none, so it takes no ID and no --format")
			case all:
				return a.reviewAll(cmd.Context())
			}
			return a.review(cmd, args, format, flags)
		},
	}
	addScreenFlags(cmd, &flags)
	addTextOrJSONFlag(cmd, &format)
	cmd.Flags().BoolVar(&all, "all", false, "review every finished game that has no review yet; safe to interrupt")
	return cmd
}

func (a *app) review(cmd *cobra.Command, args []string, format string, flags screenFlags) error {
	ctx := cmd.Context()
	if len(args) == 0 {
		if _, err := a.existingLedger(ctx); err != nil {
			return err
		}
		id, err := a.coach.For(a.openSession(ctx)).Latest(ctx)
		if err != nil {
			return err
		}
		args = []string{strconv.FormatInt(id, 10)}
	}
	recording, asJSON, err := a.loadRecording(cmd, args[0], format)
	if err != nil {
		return err
	}
	tutor := a.coach.For(a.openSession(ctx))
	if err := tutor.Refusal(recording); err != nil {
		return err
	}
	if a.fullScreen(flags) && !cmd.Flags().Changed("format") {
		return a.runFullScreen(ctx, flags, tui.Config{Review: &recording})
	}
	var review bots.Report
	err = a.withProgress("Reviewing", "There is no review.", func(bar *progressBar) (err error) {
		review, err = tutor.Review(ctx, recording, bar.count)
		return err
	})
	switch {
	case err != nil:
		return err
	case asJSON:
		return a.printJSON(reviewJSONOf(recording.Record, review))
	case recording.Withheld != "":
		defer a.notef("%s", recording.Withheld)
	}
	return plain.Review(a.Stdout, recording.Record, review)
}

func (b *progressBar) count(done, total int) { b.set(int64(done), int64(total)) }

func (a *app) reviewAll(ctx context.Context) error {
	if _, err := a.existingLedger(ctx); err != nil {
		return err
	}
	var backlog coach.Backlog
	err := a.withProgress("Reviewing", "The reviews made are kept; `tmge review --all` goes on from there.", func(bar *progressBar) (err error) {
		backlog, err = a.coach.For(a.openSession(ctx)).CatchUp(ctx, bar.count)
		return err
	})
	for _, fault := range backlog.Skipped {
		a.notef("%s", phrase.Reason(fault))
	}
	switch {
	case backlog.Reviewed < backlog.Total:
		a.printf("Reviewed %d of %s.", backlog.Reviewed, phrase.Count(backlog.Total, "game"))
	case backlog.Total > 0:
		a.printf("Reviewed %s.", phrase.Count(backlog.Total, "game"))
	case err == nil:
		a.printf("No game is waiting for a review.")
	}
	if err == nil && len(backlog.Skipped) > 0 {
		return fmt.Errorf("%s could not be reviewed", phrase.Count(len(backlog.Skipped), "game"))
	}
	return err
}
