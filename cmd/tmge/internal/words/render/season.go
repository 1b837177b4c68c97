package render

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/reports"
)

// SeasonRules says how points are earned.
const SeasonRules = "A day's places give 10, 8, 6, 5, 4, 3 and 2 points; any other attempt that is finished on its day gives 1."

// seasonDays returns the first and last day of the filter's dates, or else of this month so far.
func (p Printer) seasonDays(filter reports.Filter) (first, last time.Time) {
	first, last = filter.Since, p.Now.In(p.Zone)
	if !filter.Until.IsZero() {
		last = dates.Start(filter.Until.In(p.Zone), -1)
	} else if first.IsZero() {
		first = startOfMonth(last)
	}
	if !first.IsZero() {
		first = first.In(p.Zone)
	}
	return first, last
}

func startOfMonth(t time.Time) time.Time { return dates.Start(t, 1-t.Day()) }

// SeasonName describes the days of a season.
func (p Printer) SeasonName(filter reports.Filter) string {
	first, last := p.seasonDays(filter)
	switch {
	case filter.Since.IsZero() && filter.Until.IsZero():
		return last.Format("January 2006")
	case first.IsZero():
		return "up to " + p.day(last)
	}
	return p.day(first) + " to " + p.day(last)
}

// SeasonTables returns the season of the filter's dates, or else of this month.
func (p Printer) SeasonTables(ctx context.Context, filter reports.Filter) ([]reports.SeasonTable, error) {
	first, last := p.seasonDays(filter)
	tables, err := reports.Season(ctx, p.ledger, filter, first, last)
	InMenuOrder(p.Source, tables, func(table reports.SeasonTable) string { return table.Game })
	return tables, err
}

// Season writes the points from the daily challenges of the filter's dates, or else of this
// month, with up to limit players for each game, or all of them for 0.
func (p Printer) Season(ctx context.Context, filter reports.Filter, limit int) error {
	return p.print(func(s *sheet) error {
		tables, err := s.SeasonTables(ctx, filter)
		if err != nil {
			return err
		}
		more := false
		for i := range tables {
			if limit > 0 && len(tables[i].Rows) > limit {
				tables[i].Rows, more = tables[i].Rows[:limit], true
			}
		}
		switch {
		case s.Format != Table:
			err = s.exportSeason(ctx, tables)
		case len(tables) == 0 && len(filter.Players) > 0:
			s.paragraph(plain, "No points match in the season ("+s.SeasonName(filter)+").")
		case len(tables) == 0 && s.InMenu:
			s.paragraph(plain, "Nobody has points in the season ("+s.SeasonName(filter)+"). Daily challenges give them.")
		case len(tables) == 0:
			s.advise(plain, "Nobody has points in the season ("+s.SeasonName(filter)+").", " Earn some with %s.", "play candycrush --daily")
		default:
			for i, table := range tables {
				s.heading(i, s.titles.of(table.Game)+" season, "+s.SeasonName(filter))
				s.seasonTable(table)
			}
			s.line("")
			s.paragraph(faint, SeasonRules)
		}
		if more {
			s.noteTruncated(fmt.Sprintf("Showing only the top %d of each game", limit))
		}
		return err
	})
}

// DailyTables holds today's ranking and this month's season of one game's daily challenge.
type DailyTables struct {
	Today  []reports.Attempt
	Season []reports.SeasonStanding
}

// DailyTables returns today's ranking and this month's season, by game. It needs no Out.
func (p Printer) DailyTables(ctx context.Context) (map[string]DailyTables, error) {
	s, tables := p.sheet(), map[string]DailyTables{}
	challenges, err := reports.Daily(ctx, s.ledger, reports.Filter{}, s.Now.In(s.Zone), s.Now.In(s.Zone))
	if err != nil {
		return nil, err
	}
	for _, challenge := range challenges {
		tables[challenge.Game] = DailyTables{Today: challenge.Ranking}
	}
	season, err := s.SeasonTables(ctx, reports.Filter{})
	for _, table := range season {
		tables[table.Game] = DailyTables{tables[table.Game].Today, table.Rows}
	}
	return tables, err
}

func (s *sheet) seasonTable(table reports.SeasonTable) {
	t := s.table(numberColumn("Rank"), textColumn("Player", 10), numberColumn("Points"), numberColumn("Days").droppable(1), numberColumn("Days won").droppable(2))
	for _, row := range table.Rows {
		name := s.rankedName(row.Player, row.Rank)
		t.row(strconv.Itoa(row.Rank), name, strconv.Itoa(row.Points), strconv.Itoa(row.Days), strconv.Itoa(row.Firsts))
	}
	t.end()
}

type seasonData struct {
	Game    string   `json:"game"`
	Rank    int      `json:"rank"`
	Player  userText `json:"player"`
	Days    int      `json:"days"`
	Points  int      `json:"points"`
	DaysWon int      `json:"days_won"`
}

func (d seasonData) csv() [][]string {
	return [][]string{fields(d.Game, d.Rank, d.Player, d.Days, d.Points, d.DaysWon)}
}

func (s *sheet) exportSeason(ctx context.Context, tables []reports.SeasonTable) error {
	var rows []seasonData
	for _, table := range tables {
		for _, r := range table.Rows {
			rows = append(rows, seasonData{table.Game, r.Rank, userText(r.Player), r.Days, r.Points, r.Firsts})
		}
	}
	return exportAll(ctx, s, "game,rank,player,days,points,days_won", rows)
}
