package page

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/players"
	"tmge/reports"
)

const (
	chartedPlayers = 8
	// A chart is drawn in a box of this size, and stretched to the room that it has.
	chartWidth, chartHeight = 1000, 300
)

// chart shows curves over time.
type chart struct {
	// Shows names the figure, such as "ratings".
	Title, Shows, From, To string
	Series                 []series
	// Ticks are evenly spaced figures, from the top edge to the bottom one.
	Ticks []int
}

type series struct {
	Who            Badge
	Points, Rating string
	curve          []reports.RatingPoint
}

func (m *builder) addCharts(context.Context) error {
	var charts []*chart
	for _, game := range m.Games() {
		var lines []series
		for _, profile := range m.featured {
			for _, career := range profile.Careers {
				if career.Game == game.ID && len(career.Curve) > 0 && len(lines) < chartedPlayers {
					lines = append(lines, series{Who: m.badge(profile.Player), curve: career.Curve})
				}
			}
		}
		slices.SortStableFunc(lines, func(a, b series) int { return int(b.curve[len(b.curve)-1].Value) - int(a.curve[len(a.curve)-1].Value) })
		if chart := m.chart(game.Title, lines); chart != nil {
			charts = append(charts, chart)
		}
	}
	if len(charts) == 0 {
		return nil
	}
	return m.section("ratings", "Ratings", charts)
}

// chart draws each line from a newcomer's rating on. It returns nil if there is none to draw.
func (m *builder) chart(title string, lines []series) *chart {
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
	c := &chart{Title: title, Shows: "ratings", From: m.longDay(time.UnixMilli(first)), To: m.longDay(time.UnixMilli(last))}
	if c.From == c.To {
		c.From += time.UnixMilli(first).In(m.Zone).Format(", 15:04")
		c.To = time.UnixMilli(last).In(m.Zone).Format("15:04")
	}
	for tick := high; tick >= low; tick -= step {
		c.Ticks = append(c.Ticks, int(tick))
	}
	for _, line := range lines {
		for slices.ContainsFunc(c.Series, func(drawn series) bool { return drawn.Who.Colour == line.Who.Colour }) {
			line.Who.Colour = line.Who.Colour%colours + 1
		}
		line.Rating = render.RatingText(line.curve[len(line.curve)-1].Rating)
		line.Points = strings.Join(convert(line.curve, func(point reports.RatingPoint) string {
			x := float64(point.At.UnixMilli()-first) / float64(last-first)
			return fmt.Sprintf("%.0f,%.0f", chartWidth*x, chartHeight*(high-point.Value)/(high-low))
		}), " ")
		c.Series = append(c.Series, line)
	}
	return c
}
