package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/front/plain"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/cmd/tmge/internal/words/phrase"
)

func (inv *invocation) reviewCommand() *cobra.Command {
	var format string
	var all bool
	var flags screenFlags
	cmd := &cobra.Command{
		Use:   "review [ID]",
		Short: "Show the best moves missed in a match-3 game or a Melee, and why",
		Long: `Compare each swap of a match-3 game, or of the latest one, with the best that the
hard computer's search finds. The review judges the choice, not the luck of the
refill. A finished game's review is kept, for reports and for training. The full
screen steps through the swaps; --plain and pipes get them all as text.

A finished Melee is set against its exact solution: the winning chance round by
round, the choices that are never right, and any habit that hard would punish.`,
		Example: `  tmge review
  tmge review 42 --format json
  tmge review --all`,
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case all && (len(args) > 0 || cmd.Flags().Changed("format")):
				return usagef("--all stores reviews and shows none, so it takes no ID and no --format")
			case all:
				return inv.reviewAll(cmd.Context())
			}
			return inv.review(cmd, args, format, flags)
		},
	}
	addScreenFlags(cmd, &flags)
	addTextOrJSONFlag(cmd, &format)
	cmd.Flags().BoolVar(&all, "all", false, "review every finished game that has no review yet; safe to interrupt")
	return cmd
}

func (inv *invocation) review(cmd *cobra.Command, args []string, format string, flags screenFlags) error {
	ctx := cmd.Context()
	if len(args) == 0 {
		if _, err := inv.existingLedger(ctx); err != nil {
			return err
		}
		id, err := inv.openClient(ctx).Tutor.Latest(ctx)
		if err != nil {
			return err
		}
		args = []string{strconv.FormatInt(id, 10)}
	}
	recording, asJSON, err := inv.loadRecording(cmd, args[0], format)
	if err != nil {
		return err
	}
	tutor := inv.openClient(ctx).Tutor
	if err := tutor.CheckReviewable(recording); err != nil {
		return err
	}
	if inv.fullScreen(flags) && !cmd.Flags().Changed("format") {
		return inv.runFullScreen(ctx, flags, tui.Config{Review: &recording})
	}
	if recording.Kind.Can(recording.Record.Setup.Rules).Solved {
		return inv.reviewMelee(recording, asJSON)
	}
	var review bots.Report
	err = inv.withProgress("Reviewing", "There is no review.", func(bar *progressBar) (err error) {
		review, err = tutor.Review(ctx, recording, bar.setInts)
		return err
	})
	switch {
	case err != nil:
		return err
	case asJSON:
		return inv.printJSON(reviewJSONOf(recording.Record, review))
	case recording.Withheld != "":
		defer inv.notef("%s", recording.Withheld)
	}
	return plain.Review(inv.Stdout, recording.Record, review)
}

func (b *progressBar) setInts(done, total int) { b.set(int64(done), int64(total)) }

func (inv *invocation) reviewAll(ctx context.Context) error {
	if _, err := inv.existingLedger(ctx); err != nil {
		return err
	}
	var backlog app.ReviewBacklog
	err := inv.withProgress("Reviewing", "The reviews made are kept; `tmge review --all` goes on from there.", func(bar *progressBar) (err error) {
		backlog, err = inv.openClient(ctx).Tutor.CatchUp(ctx, bar.setInts)
		return err
	})
	for _, fault := range backlog.Skipped {
		inv.notef("%s", phrase.Reason(fault))
	}
	switch {
	case backlog.Reviewed < backlog.Total:
		inv.printf("Reviewed %d of %s.", backlog.Reviewed, phrase.Count(backlog.Total, "game"))
	case backlog.Total > 0:
		inv.printf("Reviewed %s.", phrase.Count(backlog.Total, "game"))
	case err == nil:
		inv.printf("No game is waiting for a review.")
	}
	if err == nil && len(backlog.Skipped) > 0 {
		return fmt.Errorf("%s could not be reviewed", phrase.Count(len(backlog.Skipped), "game"))
	}
	return err
}
