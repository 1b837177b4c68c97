package page

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// recordGroup is the records of one game.
type recordGroup struct {
	Title   string
	Records []pageRecord
}

type pageRecord struct {
	Label, Figure, When string
	Who                 Badge
}

// addRecords also adds the headline figures, which come from the same summaries.
func (m *builder) addRecords(ctx context.Context) error {
	summaries, err := reports.Summary(ctx, m.Ledger, m.filter)
	if err != nil {
		return err
	}
	levels, err := reports.Levels(ctx, m.Ledger, m.filter)
	if err != nil {
		return err
	}
	render.InMenuOrder(m.Source, summaries, func(summary reports.GameSummary) string { return summary.Game })
	var groups []recordGroup
	played := 0
	for _, summary := range summaries {
		played += summary.Played
		group := recordGroup{Title: m.Title(summary.Game)}
		highScore := func(label string, best *reports.HighScore) {
			if best != nil && best.Score > 0 {
				group.Records = append(group.Records, pageRecord{label, strconv.Itoa(best.Score), m.longDay(best.At), m.badge(best.Player)})
			}
		}
		if !render.KindOf(summary.Game).Unscored {
			highScore("Best score", summary.Best)
		}
		for _, feat := range m.careerRecords[summary.Game] {
			if feat.figure > 0 {
				group.Records = append(group.Records, pageRecord{feat.label, strconv.Itoa(feat.figure), "", m.badge(feat.player)})
			}
		}
		for _, level := range levels {
			if level.Game == summary.Game {
				highScore(fmt.Sprint("Level ", level.Level), level.Best)
			}
		}
		if len(group.Records) > 0 {
			groups = append(groups, group)
		}
	}
	m.headlines = slices.Insert(m.headlines, 0, render.Fact{Label: "Games played", Text: withCommas(played)}, render.Fact{Label: "Players", Text: withCommas(m.active)})
	if len(groups) == 0 {
		return nil
	}
	return m.section("records", "Records", groups)
}

// careerRecord is a record that is set by a whole career, such as the most wins in a row.
type careerRecord struct {
	label, player string
	figure        int
}

// updateCareerRecords updates the career records with one person's.
func (m *builder) updateCareerRecords(profile reports.Profile) {
	for _, c := range profile.Careers {
		// Not the peak, which a lucky first game would set.
		rating := 0
		if c.Rating != nil && !c.Rating.Provisional() {
			rating = int(math.Round(c.Rating.Value))
		}
		own := []careerRecord{
			{"Top rating", profile.Player, rating},
			{"Wins in a row", profile.Player, c.LongestWins},
			{"Longest cascade", profile.Player, render.LongestCascade(c)},
		}
		for i, held := range m.careerRecords[c.Game] {
			if held.figure >= own[i].figure {
				own[i] = held
			}
		}
		m.careerRecords[c.Game] = own
	}
}
