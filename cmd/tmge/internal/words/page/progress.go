package page

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// How many weeks, up to the latest game, are charted, and how many of them are listed.
const chartedWeeks, listedWeeks = 12, 4

// pageTrend is a player's latest weeks in one match-3 game.
type pageTrend struct {
	Chart            *chart
	Weeks            render.SmallTable
	Miss, Unreviewed string
}

// Span is the number of weeks that the trend covers.
func (pageTrend) Span() int { return chartedWeeks }

// trendsOf returns a player's trends in the games that can be reviewed. The ratings have charts of their own.
func (m *builder) trendsOf(ctx context.Context, who Badge, name string) (map[string]*pageTrend, error) {
	filter := m.filter
	if len(m.recent) > 0 {
		latest := m.recent[0].At.In(m.Zone)
		monday := time.Date(latest.Year(), latest.Month(), latest.Day()-(int(latest.Weekday())+6)%7-7*(chartedWeeks-1), 0, 0, 0, 0, m.Zone)
		if monday.After(filter.Since) {
			filter.Since = monday
		}
	}
	development, err := reports.Progress(ctx, m.Ledger, filter, name, m.Zone)
	trends := map[string]*pageTrend{}
	for _, trend := range development.Trends {
		if slices.ContainsFunc(trend.Weeks, func(w reports.Week) bool { return w.Swaps > 0 || w.Unreviewed > 0 }) {
			trends[trend.Game] = &pageTrend{m.accuracyChart(who, trend), m.WeeksTable(render.LatestWeeks(trend, listedWeeks)), render.CostliestMiss(trend), render.Unreviewed(trend)}
		}
	}
	return trends, err
}

// accuracyChart returns nil unless two weeks have an accuracy.
func (m *builder) accuracyChart(who Badge, trend reports.Trend) *chart {
	weeks := slices.DeleteFunc(slices.Clone(trend.Weeks), func(w reports.Week) bool { return w.Accuracy == nil })
	if len(weeks) < 2 {
		return nil
	}
	first, last := weeks[0].Monday, weeks[len(weeks)-1].Monday
	line := convert(weeks, func(w reports.Week) string {
		return fmt.Sprintf("%.0f,%.0f", chartWidth*w.Monday.Sub(first).Hours()/last.Sub(first).Hours(), chartHeight*(1-*w.Accuracy/100))
	})
	return &chart{
		Title: m.Title(trend.Game), Shows: "accuracy", From: m.longDay(first), To: m.longDay(last),
		Ticks: []int{100, 50, 0}, Series: []series{{Who: who, Points: strings.Join(line, " ")}},
	}
}
