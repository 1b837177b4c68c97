package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/bots"
	"tmge/cmd/tmge/internal/plain"
	"tmge/cmd/tmge/internal/play"
)

func (a *app) reviewCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "review ID",
		Short: "Show the best moves missed in a match-3 game",
		Long: `Compare each swap of a match-3 game with the best that the hard computer's search
finds. The review judges the choice, not the luck of the refill.`,
		Example: `  tmge review 42
  tmge review 42 --format json`,
		Args:              arguments(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			recording, asJSON, err := a.loadRecording(cmd, args[0], format)
			if err != nil {
				return err
			}
			record := recording.Record
			if play.FamilyOf(recording.Game) != play.Tiles {
				return fmt.Errorf("game %d is %s, and only match-3 games have a review; `tmge replay %[1]d` shows it", record.ID, recording.Game.Title)
			}
			var review bots.Report
			err = a.withProgress("Reviewing", "There is no review.", func(bar *progressBar) (err error) {
				review, err = bots.Review(cmd.Context(), recording.Game, record.Setup, record.Moves,
					func(done, total int) { bar.set(int64(done), int64(total)) })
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
	return cmd
}
