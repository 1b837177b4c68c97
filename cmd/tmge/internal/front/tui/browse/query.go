package browse

import (
	"context"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// period is a choice of days, counted back from today. 0 days is all time.
type period struct {
	label string
	days  int
}

func periods() []period {
	return []period{{"all time", 0}, {"today", 1}, {"7 days", 7}, {"30 days", 30}, {"365 days", 365}}
}

// firstPage is how many games a list starts with. It doubles whenever its end is reached.
const firstPage = 200

// query is everything that decides what a page shows.
type query struct {
	report        Report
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

func (q query) filterAt(now time.Time) reports.Filter {
	filter := reports.Filter{Game: q.game}
	if q.player != "" && !q.report.personal() {
		filter.Players = []string{q.player}
	}
	if days := periods()[q.period].days; days > 0 {
		filter.Since = dates.Start(now, 1-days)
	}
	return filter
}

// pageLoader is a page that is being loaded. A report writes its text to the printer.
type pageLoader struct {
	query
	render.Printer
	filter reports.Filter
	page
}

// read makes the page. It is slow on a large ledger, and runs as a job.
func (q query) read(ctx context.Context, printer render.Printer) (page, error) {
	if q.nobodySaved && q.report.personal() {
		return page{lines: []string{"No players yet. Play a game, and its result will be here."}}, nil
	}
	var text strings.Builder
	printer.Out, printer.Width = &text, q.width
	r := &pageLoader{query: q, Printer: printer, filter: q.filterAt(printer.Now)}
	err := q.report.info().read(r, ctx)
	if r.lines == nil {
		r.lines = strings.Split(strings.TrimRight(text.String(), "\n"), "\n")
	}
	return r.page, err
}
