package page

import (
	"context"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

const (
	calendarMonths = 12
	busyShades     = 4
)

// month is one page of the calendar of play.
type month struct {
	Title string
	Games int
	// Weekday is that of the first day, from 1 for Monday.
	Weekday int
	Days    []calendarDay
}

type calendarDay struct {
	Day, Games, Shade int
	// Outside is true if the day is yet to come, or not among the page's dates.
	Outside bool
}

// addCalendar covers the year up to the latest game, from the first month with play.
func (m *builder) addCalendar(ctx context.Context) error {
	if len(m.recent) == 0 {
		return nil
	}
	latest := m.recent[0].At.In(m.Zone)
	first := time.Date(latest.Year(), latest.Month()-calendarMonths+1, 1, 12, 0, 0, 0, m.Zone)
	end := first.AddDate(0, calendarMonths, 0)
	bounds := []time.Time{dates.Start(first, 0)}
	for dates.Start(first, len(bounds)).Before(end) {
		bounds = append(bounds, dates.Start(first, len(bounds)))
	}
	counts, err := reports.Activity(ctx, m.Ledger, m.filter, bounds)
	active := slices.DeleteFunc(slices.Sorted(slices.Values(counts)), func(count int) bool { return count == 0 })
	if err != nil || len(active) == 0 {
		return err
	}
	var months []month
	firstPlay := slices.IndexFunc(counts, func(count int) bool { return count > 0 })
	for i := max(firstPlay-bounds[firstPlay].Day()+1, 0); i < len(counts); i++ {
		day := bounds[i]
		if day.Day() == 1 || len(months) == 0 {
			months = append(months, month{Title: day.Format("Jan 2006"), Weekday: (int(day.Weekday())+6)%7 + 1})
		}
		// Shades go by quartile, so that one very busy day does not make all others pale.
		atMost, _ := slices.BinarySearch(active, counts[i]+1)
		shade, outside := (busyShades*atMost+len(active)-1)/len(active), counts[i] == 0 && (day.After(m.Now) || !m.covers(day))
		last := &months[len(months)-1]
		last.Days, last.Games = append(last.Days, calendarDay{day.Day(), counts[i], shade, outside}), last.Games+counts[i]
	}
	period := "in " + months[0].Title
	if len(months) > 1 {
		period = "from " + months[0].Title + " to " + months[len(months)-1].Title
	}
	most := active[len(active)-1]
	m.headlines = append(m.headlines, render.Fact{Label: "Days of play " + period, Text: withCommas(len(active))},
		render.Fact{Label: "Most in a day, " + m.longDay(bounds[slices.Index(counts, most)]), Text: withCommas(most)})
	return m.section("calendar", "Calendar", months)
}
