package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"tmge/repo"
	"tmge/reports"
)

// taskWidth lets a table drop lesser columns before it cuts the tasks.
const taskWidth = 38

// Medal names the grade of an achievement.
func Medal(a *repo.Achievement) string { return [...]string{"bronze", "silver", "gold"}[a.Medal-1] }

// ProgressText is "438 of 520" for an achievement that is begun and not earned, and otherwise "".
func ProgressText(a reports.Achievement) string {
	if a.Figure == 0 || a.Earned() {
		return ""
	}
	return fmt.Sprintf("%d of %d", a.Figure, a.Goal)
}

// TaskWithProgress is an achievement's task, with how far it has come.
func TaskWithProgress(a reports.Achievement) string {
	if towards := ProgressText(a); towards != "" {
		return a.Description + " (" + towards + ")"
	}
	return a.Description
}

// NextWithinReach is "Next within reach: Jeweller. Score 360 in Bejeweled (339 of 360)."
func NextWithinReach(a reports.Achievement) string {
	return "Next within reach: " + a.Title + ". " + TaskWithProgress(a) + "."
}

// Holders is an achievement with those who have earned it.
type Holders struct {
	*repo.Achievement
	// Earned has the earliest first.
	Earned []*reports.Achievement
}

// HoldersOf groups what was earned by achievement. It lists all those of a game, or all for "".
func HoldersOf(earned []reports.Achievement, game string) (all []Holders) {
	byID := map[string][]*reports.Achievement{}
	for i, a := range earned {
		byID[a.ID] = append(byID[a.ID], &earned[i])
	}
	for _, a := range repo.Achievements() {
		if game == "" || a.Game == game {
			slices.SortFunc(byID[a.ID], func(a, b *reports.Achievement) int {
				return cmp.Or(a.EarnedAt.Compare(b.EarnedAt), cmp.Compare(a.Player, b.Player))
			})
			all = append(all, Holders{&a, byID[a.ID]})
		}
	}
	return all
}

// Achievements writes what the filter's players have earned. The table of one player has all there are, with
// how far each has come, and that of several has who holds each. CSV and JSON have up to limit earned ones, or all for 0.
func (p Printer) Achievements(ctx context.Context, filter reports.Filter, limit int) error {
	if p.Format != CSV && p.Format != JSON && len(filter.Players) == 1 {
		return p.achievementsOf(ctx, filter, limit)
	}
	earned, err := reports.Achievements(ctx, p.ledger, filter)
	switch {
	case err != nil:
		return err
	case p.Format == CSV || p.Format == JSON:
		return printFirst(p, earned, limit, "achievement", func(s *sheet, earned []reports.Achievement) error {
			return exportAll(ctx, s, "player,achievement,title,earned_at,game_id", convert(earned, func(a reports.Achievement) achievementData {
				return achievementData{userText(a.Player), a.ID, a.Title, timestampOf(a.EarnedAt), a.GameID}
			}))
		})
	}
	return printFirst(p, HoldersOf(earned, filter.Game), limit, "achievement", func(s *sheet, all []Holders) error {
		t := s.table(textColumn("Achievement", 0), textColumn("Medal", 0).droppable(2), textColumn("Task", taskWidth), numberColumn("Held"),
			textColumn("First", 6).droppable(1), textColumn("On", 0).droppable(3))
		for _, a := range all {
			first, day := "", ""
			if len(a.Earned) > 0 {
				first, day = s.name(a.Earned[0].Player), s.day(a.Earned[0].EarnedAt)
			}
			t.row(s.paint(bold, a.Title), Medal(a.Achievement), a.Description, strconv.Itoa(len(a.Earned)), first, day)
		}
		t.end()
		return s.printEmpty(ctx, "")
	})
}

func (p Printer) achievementsOf(ctx context.Context, filter reports.Filter, limit int) error {
	all, err := reports.AchievementsOf(ctx, p.ledger, filter.Players[0], filter.Game)
	if err != nil {
		return err
	}
	reach, heading := WithinReach(all), ""
	if len(all) > 0 {
		heading = p.name(all[0].Player) + ": " + earnedOf(all)
	}
	if !filter.Since.IsZero() || !filter.Until.IsZero() {
		all = slices.DeleteFunc(all, func(a reports.Achievement) bool {
			return !a.Earned() || a.EarnedAt.Before(filter.Since) || !filter.Until.IsZero() && !a.EarnedAt.Before(filter.Until)
		})
	}
	return printFirst(p, all, limit, "achievement", func(s *sheet, all []reports.Achievement) error {
		if len(all) == 0 {
			return s.printEmpty(ctx, "No achievements match.")
		}
		s.heading(0, heading)
		t := s.table(textColumn("Achievement", 0), textColumn("Medal", 0).droppable(1), textColumn("Task", taskWidth), textColumn("Earned", 0))
		for _, a := range all {
			title, state := s.standingOf(a)
			t.row(title, Medal(a.Achievement), a.Description, state)
		}
		t.end()
		if len(reach) > 0 {
			s.line("")
			s.paragraph(plain, NextWithinReach(reach[0]))
		}
		return nil
	})
}

// standingOf returns an achievement's title, starred if it is earned, and the date earned or else the progress.
func (s *sheet) standingOf(a reports.Achievement) (title, state string) {
	if a.Earned() {
		return s.paint(green, s.glyph("★ ", "* ")+a.Title), s.day(a.EarnedAt)
	}
	return "  " + a.Title, s.paint(faint, cmp.Or(ProgressText(a), absent))
}

// earnedOf is "3 of 30 achievements".
func earnedOf(all []reports.Achievement) string {
	earned := 0
	for _, a := range all {
		if a.Earned() {
			earned++
		}
	}
	return fmt.Sprintf("%d of %d achievements", earned, len(all))
}

type achievementData struct {
	Player      userText  `json:"player"`
	Achievement string    `json:"achievement"`
	Title       string    `json:"title"`
	EarnedAt    timestamp `json:"earned_at"`
	GameID      int64     `json:"game_id"`
}

func (d achievementData) csv() [][]string {
	return [][]string{fields(d.Player, d.Achievement, d.Title, d.EarnedAt, d.GameID)}
}

// WithinReach returns those of a person's achievements that they can still earn by themselves, the likeliest first:
// the lower medal, unless they have not begun it and are two thirds of the way to the next higher.
func WithinReach(all []reports.Achievement) []reports.Achievement {
	distance := func(a reports.Achievement) float64 { return float64(a.Medal) - 1.5*float64(a.Figure)/float64(a.Goal) }
	open := slices.DeleteFunc(slices.Clone(all), func(a reports.Achievement) bool { return a.Earned() || a.NeedsOpponent })
	slices.SortStableFunc(open, func(a, b reports.Achievement) int { return cmp.Compare(distance(a), distance(b)) })
	return open
}
