package reports_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"tmge/games"
	"tmge/games/prs"
	"tmge/repo"
	"tmge/reports"
)

func Example() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "tmge")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	ledger, err := repo.Open(ctx, filepath.Join(folder, "tmge.db"))
	if err != nil {
		log.Fatal(err)
	}
	defer ledger.Close()

	setup := games.Setup{Rules: 1, Seats: 2, Computer: true}
	round, err := prs.Game().Replay(setup, []games.Move{{Seat: 1, Text: "rock"}, {Seat: 2, Text: "scissors"}})
	if err != nil {
		log.Fatal(err)
	}
	err = ledger.Update(ctx, func(w *repo.Writer) error {
		_, err := w.Save(repo.Record{
			Sitting: "example", Number: 1, Game: "prs", Setup: setup, Players: []string{"Itzel", "Computer"},
			Moves: round.Moves(), Result: round.State().Result(), StartedAt: time.Now(), PlayedAt: time.Now(),
		})
		return err
	})
	if err != nil {
		log.Fatal(err)
	}

	boards, err := reports.Leaderboard(ctx, ledger, reports.Filter{Game: "prs"}, reports.Ranking{By: reports.ByRating, Bots: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range boards[0].Rows {
		fmt.Printf("%d. %s: won %d, rated %.0f\n", row.Rank, row.Player, row.Wins, row.Rating.Value)
	}
	// Output:
	// 1. Itzel: won 1, rated 1662
	// 2. Computer: won 0, rated 1338
}
