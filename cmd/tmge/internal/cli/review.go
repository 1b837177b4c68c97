package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/bots"
	"tmge/cmd/tmge/internal/coach"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/plain"
)

func (a *app) reviewCommand() *cobra.Command {
	var format string
	var all bool
	cmd := &cobra.Command{
		Use:   "review [ID]",
		Short: "Show the best moves missed in a match-3 game, and why",
		Long: `Compare each swap of a match-3 game, or of the latest one, with the best that the
hard computer's search finds. The review judges the choice, not the luck of the
refill. A finished game's review is kept, for reports and for training.`,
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
			case len(args) == 0:
				return usagef("name a game by its ID")
			}
			recording, asJSON, err := a.loadRecording(cmd, args[0], format)
			if err != nil {
				return err
			}
			record := recording.Record
			if !recording.Kind.Can(record.Setup.Rules).Review {
				return fmt.Errorf("game %d is %s, and only match-3 games have a review; `tmge replay %[1]d` shows it", record.ID, recording.Kind.Title)
			}
			var review bots.Report
			err = a.withProgress("Reviewing", "There is no review.", func(bar *progressBar) (err error) {
				review, err = coach.New(a.hall.Ledger()).Review(cmd.Context(), record, bar.count)
				return err
			})
			switch {
			case err != nil:
				return err
			case asJSON:
				return a.printJSON(reviewJSONOf(record, review))
			}
			return plain.Review(a.Stdout, record, review)
		},
	}
	addTextOrJSONFlag(cmd, &format)
	cmd.Flags().BoolVar(&all, "all", false, "review every finished game that has no review yet; safe to interrupt")
	return cmd
}

func (b *progressBar) count(done, total int) { b.set(int64(done), int64(total)) }

func (a *app) reviewAll(ctx context.Context) error {
	ledger, err := a.existingLedger(ctx)
	if err != nil {
		return err
	}
	var backlog coach.Backlog
	err = a.withProgress("Reviewing", "The reviews made are kept; `tmge review --all` goes on from there.", func(bar *progressBar) (err error) {
		backlog, err = coach.New(ledger).CatchUp(ctx, bar.count)
		return err
	})
	for _, fault := range backlog.Passed {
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
	if err == nil && len(backlog.Passed) > 0 {
		return fmt.Errorf("%s could not be reviewed", phrase.Count(len(backlog.Passed), "game"))
	}
	return err
}
