package repo_test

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
		id, err := w.Save(repo.Record{
			Sitting: "a-random-key", Number: 1, Game: prs.Game().ID, Setup: setup, Players: []string{"Bob", "Computer"},
			Moves: round.Moves(), Result: round.State().Result(), StartedAt: time.Now(), PlayedAt: time.Now(),
		})
		if err != nil {
			return err
		}
		stored, err := w.Game(id)
		fmt.Println(stored.ID, stored.Players, stored.Moves)
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 1 [Bob Computer] [{1 rock 0} {2 scissors 0}]
}
