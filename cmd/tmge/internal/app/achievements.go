package app

import (
	"context"
	"slices"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// Achievement is one as it stands for a person.
type Achievement = reports.Achievement

// Celebration is what one game earned one person.
type Celebration struct {
	Player string
	Earned []Achievement
	// Next is the one now within reach, in the same game if that has any left, or nil.
	Next *Achievement
}

// Celebrations returns what a game in the ledger earned its people, or a member alone, the first time that it is
// asked about that game. It is empty if the ledger cannot be read, since a game's end does not depend on it.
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

// nextAchievement returns the likeliest achievement still to earn, of one game's if it has any, or nil.
func nextAchievement(all []Achievement, game string) *Achievement {
	open := render.WithinReach(all)
	if len(open) == 0 {
		return nil
	}
	return &open[max(slices.IndexFunc(open, func(a Achievement) bool { return game != "" && a.Game == game }), 0)]
}
