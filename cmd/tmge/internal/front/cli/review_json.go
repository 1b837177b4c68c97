package cli

import (
	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/repo"
)

type reviewJSON struct {
	ID      int64            `json:"id"`
	Game    string           `json:"game"`
	Players []accuracyJSON   `json:"players"`
	Swaps   []swapReviewJSON `json:"swaps"`
	Misses  []swapReviewJSON `json:"misses"`
	Search  string           `json:"search"`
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
	Miss      bots.Miss    `json:"miss"`
	Why       string       `json:"why"`
	Hinted    bool         `json:"hinted"`
}

func reviewJSONOf(record repo.Record, report bots.Report) reviewJSON {
	review := reviewJSON{ID: record.ID, Game: record.Game, Swaps: swapsJSON(report.Swaps), Misses: swapsJSON(report.Misses), Search: bots.Search}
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
		rows[i] = swapReviewJSON{s.View.Seat, s.View.Level, s.Number, s.View.Board.Rows(), s.Played.String(), s.Best.String(), s.PlayedScore, s.BestScore, s.Loss, s.Verdict,
			s.Miss, narrate.WhyBetter(s), s.Hinted}
	}
	return rows
}
