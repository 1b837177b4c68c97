package page

import (
	"context"
	"slices"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// addDaily shows today's challenges, if the page's dates include today.
func (m *builder) addDaily(ctx context.Context) error {
	today := m.Now.In(m.Zone)
	if !m.covers(today) {
		return nil
	}
	challenges, err := reports.Daily(ctx, m.Ledger, m.filter, today, today)
	challenges = slices.DeleteFunc(challenges, func(c reports.Challenge) bool { return len(c.Ranking) == 0 })
	if err != nil || len(challenges) == 0 {
		return err
	}
	render.InMenuOrder(m.Source, challenges, func(c reports.Challenge) string { return c.Game })
	return m.section("daily", "Daily challenge", struct {
		Day      string
		Rankings []ranking[reports.Attempt]
	}{today.Format("Monday 2 January 2006"), convert(challenges, func(c reports.Challenge) ranking[reports.Attempt] {
		return rankingOf(m, "daily", "daily", c.Game, c.Ranking)
	})})
}

func (m *builder) addSeason(ctx context.Context) error {
	tables, err := m.SeasonTables(ctx, m.filter)
	if err != nil || len(tables) == 0 {
		return err
	}
	return m.section("season", "Season", struct {
		Name, Rules string
		Rankings    []ranking[reports.SeasonStanding]
	}{m.SeasonName(m.filter), render.SeasonRules, convert(tables, func(table reports.SeasonTable) ranking[reports.SeasonStanding] {
		return rankingOf(m, "season", "season", table.Game, table.Rows)
	})})
}
