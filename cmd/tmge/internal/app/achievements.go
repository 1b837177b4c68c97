package app

import (
	"context"
	"slices"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// Achievement is an achievement with one person's progress towards it.
type Achievement = reports.Achievement

// Celebration lists the achievements that one game earned for one person.
type Celebration struct {
	Player string
	Earned []Achievement
	// Next is the achievement to try for next, in the same game if that has any left, or nil.
	Next *Achievement
}

// Celebrations returns the achievements that a finished game earned for its players, or in a club for the member alone.
// It returns them only on the first call for that game, and none if the ledger cannot be read.
func (c *Client) Celebrations(ctx context.Context, game Snapshot) (all []Celebration) {
	record := game.Record
	if !game.Over || !game.InLedger || game.Seat == 0 || game.Kind.Unscored && record.Wins == 0 {
		return nil
	}
	if c.celebrated.Swap(record.ID) == record.ID {
		return nil
	}
	for i, name := range record.Players {
		if c.MemberID() != 0 && i+1 != game.Seat || record.Setup.Computer && i == 1 {
			continue
		}
		standing, _ := reports.AchievementsOf(ctx, c.process.Ledger(), name, "")
		earned := slices.DeleteFunc(slices.Clone(standing), func(a Achievement) bool { return a.GameID != record.ID })
		if len(earned) > 0 {
			all = append(all, Celebration{name, earned, nextAchievement(standing, record.Game)})
		}
	}
	return all
}

// nextAchievement returns the unearned achievement that is closest to being earned, preferring those of one game, or
// nil.
func nextAchievement(all []Achievement, game string) *Achievement {
	open := render.WithinReach(all)
	if len(open) == 0 {
		return nil
	}
	return &open[max(slices.IndexFunc(open, func(a Achievement) bool { return game != "" && a.Game == game }), 0)]
}
