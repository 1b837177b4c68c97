package render

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/dates"
	"tmge/players"
	"tmge/reports"
)

const (
	chartedPlayers = 8
	// A chart is drawn in a box of this size, and stretched to the room that it has.
	chartWidth, chartHeight = 1000, 300
	calendarMonths          = 12
	busyShades              = 4
)

// chart shows rating curves over time.
type chart struct {
	Title, From, To string
	Series          []series
	// Ticks are evenly spaced ratings, from the top edge to the bottom one.
	Ticks []int
}

type series struct {
	Who            badge
	Points, Rating string
	curve          []reports.RatingPoint
}

func (m *pageMaker) addCharts() {
	for _, game := range m.titles {
		var lines []series
		for who, career := range m.careers(game.ID) {
			if len(career.Curve) > 0 && len(lines) < chartedPlayers {
				lines = append(lines, series{Who: who, curve: career.Curve})
			}
		}
		slices.SortStableFunc(lines, func(a, b series) int { return int(b.curve[len(b.curve)-1].Value) - int(a.curve[len(a.curve)-1].Value) })
		if chart := m.chart(game.Title, lines); chart != nil {
			m.Charts = append(m.Charts, *chart)
		}
	}
}

// chart draws each line from a newcomer's rating on. It returns nil if there is none to draw.
func (m *pageMaker) chart(title string, lines []series) *chart {
	var all []reports.RatingPoint
	for i, line := range lines {
		if len(line.curve) > 0 {
			start := reports.RatingPoint{At: line.curve[0].At.Add(-time.Second), Rating: players.NewRating()}
			lines[i].curve = append([]reports.RatingPoint{start}, line.curve...)
			all = append(all, lines[i].curve...)
		}
	}
	if len(all) == 0 {
		return nil
	}
	first, last, low, high := all[0].At.UnixMilli(), all[0].At.UnixMilli(), all[0].Value, all[0].Value
	for _, point := range all {
		first, last = min(first, point.At.UnixMilli()), max(last, point.At.UnixMilli())
		low, high = min(low, point.Value), max(high, point.Value)
	}
	step := 25.0
	for (high-low)/step > 4 {
		step *= 2
	}
	low, high = step*math.Floor(low/step), step*(math.Floor(high/step)+1)
	c := &chart{Title: title, From: m.longDay(time.UnixMilli(first)), To: m.longDay(time.UnixMilli(last))}
	if c.From == c.To {
		c.From += time.UnixMilli(first).In(m.Zone).Format(", 15:04")
		c.To = time.UnixMilli(last).In(m.Zone).Format("15:04")
	}
	for tick := high; tick >= low; tick -= step {
		c.Ticks = append(c.Ticks, int(tick))
	}
	for _, line := range lines {
		line.Rating = ratingText(line.curve[len(line.curve)-1].Rating)
		line.Points = strings.Join(convert(line.curve, func(point reports.RatingPoint) string {
			x := float64(point.At.UnixMilli()-first) / float64(last-first)
			return fmt.Sprintf("%.0f,%.0f", chartWidth*x, chartHeight*(high-point.Value)/(high-low))
		}), " ")
		c.Series = append(c.Series, line)
	}
	return c
}

// month is one page of the calendar of play.
type month struct {
	Title string
	// Weekday is that of the first day, from 1 for Monday.
	Weekday int
	Days    []calendarDay
}

type calendarDay struct {
	Date         string
	Games, Shade int
}

// addCalendar covers the year up to the latest game, from the first month with play.
func (m *pageMaker) addCalendar(ctx context.Context, latest time.Time) error {
	first := time.Date(latest.Year(), latest.Month()-calendarMonths+1, 1, 12, 0, 0, 0, m.Zone)
	end := first.AddDate(0, calendarMonths, 0)
	bounds := []time.Time{dates.Start(first, 0)}
	for dates.Start(first, len(bounds)).Before(end) {
		bounds = append(bounds, dates.Start(first, len(bounds)))
	}
	counts, err := reports.Activity(ctx, m.ledger, m.filter, bounds)
	active := slices.DeleteFunc(slices.Sorted(slices.Values(counts)), func(count int) bool { return count == 0 })
	if err != nil || len(active) == 0 {
		return err
	}
	firstPlay := slices.IndexFunc(counts, func(count int) bool { return count > 0 })
	for i := max(firstPlay-bounds[firstPlay].Day()+1, 0); i < len(counts); i++ {
		if bounds[i].Day() == 1 || len(m.Months) == 0 {
			m.Months = append(m.Months, month{Title: bounds[i].Format("Jan 2006"), Weekday: (int(bounds[i].Weekday())+6)%7 + 1})
		}
		// Shades go by quartile, so that one marathon does not wash out the year.
		atMost, _ := slices.BinarySearch(active, counts[i]+1)
		day := calendarDay{m.longDay(bounds[i]), counts[i], (busyShades*atMost + len(active) - 1) / len(active)}
		m.Months[len(m.Months)-1].Days = append(m.Months[len(m.Months)-1].Days, day)
	}
	most := active[len(active)-1]
	m.Headlines = append(m.Headlines, fact{"Days of play in the last year", grouped(len(active))},
		fact{"Most in a day, " + m.longDay(bounds[slices.Index(counts, most)]), grouped(most)})
	return nil
}
