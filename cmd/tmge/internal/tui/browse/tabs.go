package browse

import (
	"context"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/dates"
	"tmge/cmd/tmge/internal/render"
	"tmge/reports"
)

// Tab is one of the reports.
type Tab int

// The reports, in the order of their tabs.
const (
	History Tab = iota
	Stats
	Leaderboards
	Summary
	Levels
	Daily
	Player
	Versus
	tabCount
)

func (t Tab) title() string {
	return [...]string{"History", "Player Stats", "Leaderboards", "Summary", "Levels", "Daily", "Player", "Versus"}[t]
}

// period is a choice of days, counted back from today. 0 days is all time.
type period struct {
	label string
	days  int
}

func periods() []period {
	return []period{{"all time", 0}, {"today", 1}, {"7 days", 7}, {"30 days", 30}, {"365 days", 365}}
}

const (
	// firstPage is how many games a list starts with. It doubles whenever its end is reached.
	firstPage = 200
	// A page of several leaderboards shows the top of each; a single one is whole.
	topPlayers     = 10
	latestMeetings = 20
)

// query is everything that decides what a page shows.
type query struct {
	tab           Tab
	game          string
	player, rival string
	period, order int
	bots          bool
	nobodySaved   bool
	limit, width  int
}

// page is a report as lines of text. In the history, a line of titles is followed by one for each entry.
type page struct {
	lines   []string
	entries []reports.Entry
	more    bool
}

func (q query) filter(now time.Time) reports.Filter {
	filter := reports.Filter{Game: q.game}
	if q.player != "" && q.tab < Player {
		filter.Players = []string{q.player}
	}
	if days := periods()[q.period].days; days > 0 {
		filter.Since = dates.Start(now, 1-days)
	}
	return filter
}

// read makes the page. It is slow on a large ledger, and runs as a job.
func (q query) read(ctx context.Context, printer render.Printer) (p page, err error) {
	var text strings.Builder
	printer.Out, printer.Width = &text, q.width
	switch filter := q.filter(printer.Now); {
	case q.tab == History:
		if p.entries, p.more, err = Latest(ctx, printer, filter, q.limit); len(p.entries) > 0 || err != nil {
			p.lines = printer.HistoryLines(p.entries)
			return p, err
		}
		err = printer.History(ctx, filter, 1) // which says why there is nothing
	case q.tab == Stats:
		err = printer.Stats(ctx, filter, q.limit)
		p.more = strings.Count(text.String(), "\n\n") >= q.limit
	case q.tab == Leaderboards:
		ranking := reports.Ranking{By: reports.Orders()[q.order], Bots: q.bots}
		if q.game == "" {
			ranking.Limit = topPlayers
		}
		err = printer.Leaderboard(ctx, filter, ranking)
	case q.tab == Summary:
		err = printer.Summary(ctx, filter, 0)
	case q.tab == Levels:
		err = printer.Levels(ctx, filter, 0)
	case q.tab == Daily:
		err = printer.Daily(ctx, filter, filter.Since, printer.Now, 0)
	case q.nobodySaved:
		text.WriteString("No players yet. Play a game, and its result will be here.")
	case q.tab == Player:
		err = printer.Player(ctx, filter, q.player)
	default:
		err = printer.Versus(ctx, filter, q.player, q.rival, latestMeetings)
	}
	p.lines = strings.Split(strings.TrimRight(text.String(), "\n"), "\n")
	return p, err
}

// Latest returns the newest entries of the history, and whether there are more.
func Latest(ctx context.Context, printer render.Printer, filter reports.Filter, limit int) (entries []reports.Entry, more bool, err error) {
	more, err = reports.History(ctx, printer.Ledger, filter, reports.Listing{Fold: true, Limit: limit}, func(entry reports.Entry) error {
		entries = append(entries, entry)
		return nil
	})
	return entries, more, err
}
