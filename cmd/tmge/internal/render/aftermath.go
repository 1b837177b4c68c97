package render

import (
	"context"
	"fmt"
	"math"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

// Aftermath tells what a finished match meant, a sentence a line: rating changes, personal
// bests, and the place in a daily challenge. It says nothing unless the ledger has the game.
func Aftermath(ctx context.Context, ledger *repo.Ledger, match *play.Match) (lines []string) {
	record := match.Record()
	for i, change := range changes(ctx, ledger, match) {
		if change.Rated {
			lines = append(lines, ratingChange(change.Player, change.Before, change.After))
		}
		if change.PersonalBest && !change.IsBot {
			lines = append(lines, fmt.Sprintf("A personal best for %s: %d!", change.Player, record.Result.Seats[i].Score))
		}
	}
	if record.Setup.Daily && match.InLedger() {
		if placing, err := reports.DailyPlacing(ctx, ledger, record.ID); err == nil {
			lines = append(lines, dailyPlace(placing))
		}
	}
	return lines
}

// SittingRatings tells how the person's rating moved from before one match to after a later one.
func SittingRatings(ctx context.Context, ledger *repo.Ledger, first, last *play.Match) []string {
	if !last.Record().Rated() {
		return nil
	}
	after := changes(ctx, ledger, last)
	before := after
	if first != last {
		before = changes(ctx, ledger, first)
	}
	if len(before) == 0 || len(after) == 0 || !before[0].Rated || !after[0].Rated {
		return nil
	}
	return []string{ratingChange(after[0].Player, before[0].Before, after[0].After)}
}

// ratingChange words a change of rating, as "Rating of Bob: 1500? to 1662? (+162)".
func ratingChange(name string, before, after players.Rating) string {
	return fmt.Sprintf("Rating of %s: %s to %s (%+d)", name, ratingText(before), ratingText(after),
		int(math.Round(after.Value)-math.Round(before.Value)))
}

// changes is empty if the ledger cannot be read: a game's end does not depend on it.
func changes(ctx context.Context, ledger *repo.Ledger, match *play.Match) []reports.Change {
	if !match.Over() || !match.InLedger() {
		return nil
	}
	changes, _ := reports.Changes(ctx, ledger, match.Record().ID)
	return changes
}

func dailyPlace(placing reports.Placing) string {
	place := fmt.Sprintf("place %d of %d", placing.Rank, placing.Entrants)
	if !placing.Ranked {
		return fmt.Sprintf("Practice only: the day's first attempt counts (%s, %s).", phrase.Count(placing.Score, "point"), place)
	} else if !placing.Finished {
		return fmt.Sprintf("Daily challenge: %s, with the %s made before you practised.", place, phrase.Count(placing.Score, "point"))
	}
	return fmt.Sprintf("Daily challenge: %s, on a run of %s.", place, phrase.Count(placing.Days, "day"))
}
