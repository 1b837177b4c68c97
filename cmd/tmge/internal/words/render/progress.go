package render

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// Progress writes a player's accuracy, scores and rating week by week: the latest limit weeks
// of each game, or all for 0.
func (p Printer) Progress(ctx context.Context, filter reports.Filter, name string, limit int) error {
	return p.print(func(s *sheet) error {
		development, err := reports.Progress(ctx, s.ledger, filter, name, s.Zone)
		if err != nil {
			return err
		}
		InMenuOrder(s.Source, development.Trends, func(trend reports.Trend) string { return trend.Game })
		switch {
		case s.Format != Table:
			err = s.exportProgress(ctx, development, limit)
		case len(development.Trends) == 0:
			return s.printEmpty(ctx, s.name(development.Player)+" has no finished game that matches.")
		default:
			s.paragraph(bold, s.name(development.Player)+", week by week")
			for _, trend := range development.Trends {
				s.trend(trend, limit)
			}
			s.line("")
		}
		if slices.ContainsFunc(development.Trends, func(t reports.Trend) bool { return len(LatestWeeks(t, limit)) < len(t.Weeks) }) {
			s.noteTruncated("Showing only the latest " + phrase.Count(limit, "week") + " of each game")
		}
		s.noteUnreviewed(development)
		return err
	})
}

// LatestWeeks returns the last limit weeks, or all for 0.
func LatestWeeks(trend reports.Trend, limit int) []reports.Week {
	if limit == 0 {
		return trend.Weeks
	}
	return trend.Weeks[max(len(trend.Weeks)-limit, 0):]
}

// Unreviewed says how many games lack a review, or is empty if none does.
func Unreviewed(trends ...reports.Trend) string {
	count := 0
	for _, trend := range trends {
		for _, week := range trend.Weeks {
			count += week.Unreviewed
		}
	}
	switch count {
	case 0:
		return ""
	case 1:
		return "1 game is not reviewed yet"
	}
	return fmt.Sprint(count, " games are not reviewed yet")
}

func (s *sheet) noteUnreviewed(development reports.PlayerProgress) {
	text := Unreviewed(development.Trends...)
	if text != "" && !s.InMenu {
		text = s.Commands.Format(phrase.Advise(text, "; %s catches up", "review --all"))
	}
	switch {
	case text == "" && s.Format == Table:
		s.paragraph(faint, "No game is waiting for a review.")
	case text == "":
	case s.Format == Table:
		s.paragraph(plain, text+".")
	case s.Notes != nil && s.Flush() == nil:
		fmt.Fprintln(s.Notes, text+".")
	}
}

func (s *sheet) trend(trend reports.Trend, limit int) {
	s.heading(1, s.titles.of(trend.Game))
	weeks := s.WeeksTable(LatestWeeks(trend, limit))
	columns := []column{textColumn(weeks.Titles[0], 0)}
	for _, title := range weeks.Titles[1:] {
		columns = append(columns, numberColumn(title))
	}
	t := s.table(columns...)
	for _, row := range weeks.Rows {
		t.row(row...)
	}
	t.end()
	s.plotTrend(trend)
	if miss := CostliestMiss(trend); miss != "" {
		s.line("")
		s.paragraph(plain, "Costliest kind of miss: "+miss)
	}
}

// WeeksTable has only the columns that one of the weeks has a figure for.
func (p Printer) WeeksTable(weeks []reports.Week) SmallTable {
	table := SmallTable{Rows: make([][]string, len(weeks))}
	add := func(title string, cell func(reports.Week) string) {
		cells := convert(weeks, cell)
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != absent }) {
			table.Titles = append(table.Titles, title)
			for i, cell := range cells {
				table.Rows[i] = append(table.Rows[i], cell)
			}
		}
	}
	ifReviewed := func(w reports.Week, count int) string {
		if w.Accuracy == nil {
			return absent
		}
		return strconv.Itoa(count)
	}
	add("Week of", func(w reports.Week) string { return p.day(w.Monday) })
	add("Games", func(w reports.Week) string { return strconv.Itoa(w.Games) })
	add("Swaps", func(w reports.Week) string { return ifReviewed(w, w.Swaps) })
	add("Accuracy", func(w reports.Week) string { return optionalTenths(w.Accuracy) })
	add("Blunders", func(w reports.Week) string { return ifReviewed(w, w.Blunders) })
	add("Mean score", func(w reports.Week) string { return optionalTenths(w.MeanScore) })
	add("Rating", func(w reports.Week) string { return OptionalRating(w.Rating) })
	return table
}

func optionalTenths(figure *float64) string {
	if figure == nil {
		return absent
	}
	return strconv.FormatFloat(*figure, 'f', 1, 64)
}

// plotTrend draws the first of these figures that two weeks have.
func (s *sheet) plotTrend(trend reports.Trend) {
	for _, figure := range []struct {
		title string
		of    func(reports.Week) *float64
	}{
		{"Accuracy", accuracyOf},
		{"Rating", weeksRating},
		{"Mean score", func(w reports.Week) *float64 { return w.MeanScore }},
	} {
		if points := weeklyPoints(trend, figure.of); len(points) >= 2 {
			s.plot(figure.title, points)
			return
		}
	}
}

func weeklyPoints(trend reports.Trend, figure func(reports.Week) *float64) (points []point) {
	for _, week := range trend.Weeks {
		if value := figure(week); value != nil {
			points = append(points, point{week.Monday, *value})
		}
	}
	return points
}

func accuracyOf(week reports.Week) *float64 { return week.Accuracy }

func weeksRating(week reports.Week) *float64 {
	if week.Rating == nil {
		return nil
	}
	return &week.Rating.Value
}

// CostliestMiss describes the kind of miss that lost most, with its figures and advice, or is empty.
func CostliestMiss(trend reports.Trend) string {
	if len(trend.Misses) == 0 {
		return ""
	}
	worst, all := trend.Misses[0], 0.0
	for _, miss := range trend.Misses {
		all += miss.Loss
	}
	name, advice := bots.Miss(worst.Miss).Describe()
	games := fmt.Sprintf("the latest %d reviewed games", trend.MissGames)
	if trend.MissGames == 1 {
		games = "the one reviewed game"
	}
	return fmt.Sprintf("%s. It cost %.0f of the %.0f points given away, in %s of %s. %s",
		name, worst.Loss, all, phrase.Count(worst.Swaps, "swap"), games, advice)
}

type weekData struct {
	Player        userText `json:"player"`
	Game          string   `json:"game"`
	Week          string   `json:"week"`
	Games         int      `json:"games"`
	Swaps         int      `json:"swaps"`
	Accuracy      *float64 `json:"accuracy"`
	Blunders      int      `json:"blunders"`
	MeanScore     *float64 `json:"mean_score"`
	Rating        *float64 `json:"rating"`
	Unreviewed    int      `json:"unreviewed"`
	CostliestMiss *string  `json:"costliest_miss"`
}

func (d weekData) csv() [][]string {
	return [][]string{fields(d.Player, d.Game, d.Week, d.Games, d.Swaps, d.Accuracy, d.Blunders, d.MeanScore, d.Rating, d.Unreviewed, d.CostliestMiss)}
}

func (s *sheet) exportProgress(ctx context.Context, development reports.PlayerProgress, limit int) error {
	var rows []weekData
	for _, trend := range development.Trends {
		var costliest *string
		if len(trend.Misses) > 0 {
			costliest = &trend.Misses[0].Miss
		}
		for _, w := range LatestWeeks(trend, limit) {
			rows = append(rows, weekData{userText(development.Player), trend.Game, w.Monday.Format(time.DateOnly), w.Games, w.Swaps,
				w.Accuracy, w.Blunders, w.MeanScore, weeksRating(w), w.Unreviewed, costliest})
		}
	}
	return exportAll(ctx, s, "player,game,week,games,swaps,accuracy,blunders,mean_score,rating,unreviewed,costliest_miss", rows)
}
