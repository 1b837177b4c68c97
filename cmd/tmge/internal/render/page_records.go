package render

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"tmge/reports"
)

// recordGroup is the records of one game.
type recordGroup struct {
	Title   string
	Records []pageRecord
}

type pageRecord struct {
	Label, Figure, When string
	Who                 badge
}

// addRecords also adds the headline figures, which come from the same summaries.
func (m *pageMaker) addRecords(ctx context.Context) error {
	summaries, err := reports.Summary(ctx, m.ledger, m.filter)
	if err != nil {
		return err
	}
	levels, err := reports.Levels(ctx, m.ledger, m.filter)
	inMenuOrder(m.titles, summaries, func(summary reports.GameSummary) string { return summary.Game })
	played := 0
	for _, summary := range summaries {
		played += summary.Played
		group := recordGroup{Title: m.titles.of(summary.Game)}
		highScore := func(label string, best *reports.HighScore) {
			if best != nil && best.Score > 0 {
				group.Records = append(group.Records, pageRecord{label, strconv.Itoa(best.Score), m.longDay(best.At), m.badge(best.Player)})
			}
		}
		if !isThrows(summary.Game) {
			highScore("Best score", summary.Best)
		}
		group.Records = append(group.Records, m.careerRecords(summary.Game)...)
		for _, level := range levels {
			if level.Game == summary.Game {
				highScore(fmt.Sprint("Level ", level.Level), level.Best)
			}
		}
		if len(group.Records) > 0 {
			m.Records = append(m.Records, group)
		}
	}
	m.Headlines = slices.Insert(m.Headlines, 0, fact{"Games played", grouped(played)}, fact{"Players", grouped(len(m.featured) + m.Others)})
	return err
}

// careerRecords finds the best of the featured players' careers in a game.
func (m *pageMaker) careerRecords(game string) (records []pageRecord) {
	add := func(label string, figure func(reports.Career) (value int, when string)) {
		best, record := 0, pageRecord{}
		for who, career := range m.careers(game) {
			if value, when := figure(career); value > best {
				best, record = value, pageRecord{label, strconv.Itoa(value), when, who}
			}
		}
		if best > 0 {
			records = append(records, record)
		}
	}
	// Not the peak, which a lucky first game would set.
	add("Top rating", func(c reports.Career) (int, string) {
		if c.Rating == nil || c.Rating.Provisional() {
			return 0, ""
		}
		return int(math.Round(c.Rating.Value)), "now"
	})
	add("Wins in a row", func(c reports.Career) (int, string) { return c.LongestWins, "" })
	add("Longest cascade", func(c reports.Career) (int, string) { return longestCascade(c), "" })
	return records
}

// careers yields the featured players' careers in a game, the most active player's first.
func (m *pageMaker) careers(game string) func(yield func(badge, reports.Career) bool) {
	return func(yield func(badge, reports.Career) bool) {
		for _, person := range m.People {
			for _, career := range person.Careers {
				if career.Game == game && !yield(person.badge, career.Career) {
					return
				}
			}
		}
	}
}
