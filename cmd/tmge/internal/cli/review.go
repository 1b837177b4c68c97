package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/bots"
	"tmge/cmd/tmge/internal/plain"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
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

type reviewJSON struct {
	ID      int64            `json:"id"`
	Game    string           `json:"game"`
	Players []accuracyJSON   `json:"players"`
	Swaps   []swapReviewJSON `json:"swaps"`
	Misses  []swapReviewJSON `json:"misses"`
}

type accuracyJSON struct {
	Seat      int      `json:"seat"`
	Name      string   `json:"name"`
	Swaps     int      `json:"swaps"`
	BestSwaps int      `json:"best_swaps"`
	Loss      float64  `json:"loss"`
	Accuracy  *float64 `json:"accuracy"`
}

type swapReviewJSON struct {
	Seat      int          `json:"seat"`
	Level     int          `json:"level"`
	Number    int          `json:"number"`
	Board     []string     `json:"board"`
	Move      string       `json:"move"`
	Best      string       `json:"best"`
	Score     float64      `json:"expected_score"`
	BestScore float64      `json:"best_expected_score"`
	Loss      float64      `json:"loss"`
	Verdict   bots.Verdict `json:"verdict"`
}

func reviewJSONOf(record repo.Record, report bots.Report) reviewJSON {
	review := reviewJSON{ID: record.ID, Game: record.Game, Swaps: swapsJSON(report.Swaps), Misses: swapsJSON(report.Misses)}
	for _, seat := range report.Seats {
		player := accuracyJSON{seat.Seat, record.Players[seat.Seat-1], seat.Swaps, seat.BestSwaps, seat.Loss, nil}
		if seat.Swaps > 0 {
			player.Accuracy = &seat.Accuracy
		}
		review.Players = append(review.Players, player)
	}
	return review
}

func swapsJSON(swaps []bots.SwapReview) []swapReviewJSON {
	rows := make([]swapReviewJSON, len(swaps))
	for i, s := range swaps {
		rows[i] = swapReviewJSON{s.Seat, s.Level, s.Number, s.Board.Rows(), s.Played.String(), s.Best.String(), s.PlayedScore, s.BestScore, s.Loss, s.Verdict}
	}
	return rows
}
