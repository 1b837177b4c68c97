package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// Overview writes one screenful about a player: a line for each game, their latest achievements and the next.
func (p Printer) Overview(ctx context.Context, filter reports.Filter, name string) error {
	profile, err := reports.Player(ctx, p.ledger, filter, name)
	if err != nil {
		return err
	}
	achievements, err := reports.AchievementsOf(ctx, p.ledger, name, filter.Game)
	if err != nil {
		return err
	}
	return p.print(func(s *sheet) error {
		s.heading(0, s.name(profile.Player)+": "+phrase.Count(GamesIn(profile), "game"))
		InMenuOrder(s.Source, profile.Careers, func(career reports.Career) string { return career.Game })
		t := s.table(textColumn("Game", 11), numberColumn("Played"), numberColumn("Won"), numberColumn("Rating"), numberColumn("Best"), textColumn("Lately", 0).droppable(1))
		for _, c := range profile.Careers {
			best, lately := absent, s.form(c.Form)
			if len(c.Bests) > 0 && c.Campaign == nil {
				best = strconv.Itoa(c.Bests[0].Score)
			}
			if c.Campaign != nil {
				lately = fmt.Sprintf("%s, %d cleared", phrase.Count(c.Campaign.Stars, "star"), c.Campaign.Cleared)
			}
			t.row(cmp.Or(KindOf(c.Game).Short, s.Title(c.Game)), strconv.Itoa(c.Played), WinRate(c.Record), OptionalRating(c.Rating), best, lately)
		}
		t.end()
		if !profile.IsBot {
			s.latestAndNext(achievements)
		}
		return nil
	})
}

func (s *sheet) latestAndNext(all []reports.Achievement) {
	const shown = 3
	s.heading(1, earnedOf(all))
	earned := slices.DeleteFunc(slices.Clone(all), func(a reports.Achievement) bool { return !a.Earned() })
	slices.SortStableFunc(earned, func(a, b reports.Achievement) int { return b.EarnedAt.Compare(a.EarnedAt) })
	next := WithinReach(all)
	t := s.table(textColumn("Latest and next", 12), textColumn("", 16), textColumn("", 0))
	for _, a := range slices.Concat(earned[:min(len(earned), shown)], next[:min(len(next), shown)]) {
		title, state := s.standingOf(a)
		t.row(title, a.Description, state)
	}
	t.end()
}
