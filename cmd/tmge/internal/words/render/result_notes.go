package render

import (
	"context"
	"fmt"
	"math"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

// ResultNotes returns a sentence for each effect of a finished game: rating changes, personal bests, and the place in a daily
// challenge. The record must be the one that the ledger has.
func (src Source) ResultNotes(ctx context.Context, record repo.Record) (lines []string) {
	if !record.Result.Over || record.ID == 0 {
		return nil
	}
	changes, _ := reports.Changes(ctx, src.ledger, record.ID) // a game's end does not depend on it
	for i, change := range changes {
		if change.Rated {
			lines = append(lines, ratingChange(change.Player, change.Before, change.After))
		}
		if change.PersonalBest && !change.IsBot {
			lines = append(lines, fmt.Sprintf("A personal best for %s: %d!", change.Player, record.Result.Seats[i].Score))
		}
	}
	if record.Setup.Daily {
		if placing, err := reports.DailyPlacing(ctx, src.ledger, record.ID); err == nil {
			lines = append(lines, dailyPlace(placing))
		}
	}
	return lines
}

// SittingRatings describes how each person's rating moved from before one stored game to after a later one.
func (src Source) SittingRatings(ctx context.Context, first, last repo.Record) (lines []string) {
	if !last.Rated() || first.ID == 0 || last.ID == 0 {
		return nil
	}
	src.ledger.View(ctx, func(r *repo.Reader) error { // a sitting's end does not depend on it
		for _, name := range last.Players {
			player, err := r.Player(name)
			if err != nil || player.IsBot {
				continue
			}
			before, after, err := r.RatingsAround(player.ID, last.Game, last.ID)
			if err == nil && first.ID != last.ID {
				before, _, err = r.RatingsAround(player.ID, first.Game, first.ID)
			}
			if err == nil {
				lines = append(lines, ratingChange(player.Name, before, after))
			}
		}
		return nil
	})
	return lines
}

// firstRatingRemark explains a first change of rating.
const firstRatingRemark = "; everyone starts at 1500"

// WithoutRemarks removes two remarks from a line of [Source.ResultNotes], which only the plain screens show: "everyone starts at
// 1500" and "place 1 of 1".
var WithoutRemarks = strings.NewReplacer(firstRatingRemark, "", "place 1 of 1, on a run", "on a run", ", place 1 of 1)", ")").Replace

// ratingChange describes a change of rating, and marks a provisional one as "still settling".
func ratingChange(name string, before, after players.Rating) string {
	from, to := int(math.Round(before.Value)), int(math.Round(after.Value))
	if before == players.NewRating() {
		return fmt.Sprintf("Rating of %s: %d (%+d%s)", name, to, to-from, firstRatingRemark)
	}
	text := fmt.Sprintf("Rating of %s: %d to %d (%+d)", name, from, to, to-from)
	if after.Provisional() {
		text += ", still settling"
	}
	return text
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
