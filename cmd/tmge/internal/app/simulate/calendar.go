package simulate

import (
	"math/rand/v2"
	"sort"
	"time"
)

// calendar spreads games over a span of hours as a household would: most in the evening and
// at weekends, with busy and quiet days.
type calendar struct {
	start time.Time
	// played[i] is the amount of play up to the end of hour i.
	played []float64
}

func newCalendar(until time.Time, days int, random *rand.Rand) calendar {
	// The first hour stays free for the games that end right after it.
	c := calendar{start: until.Add(-time.Duration(days*24-1) * time.Hour)}
	var total, mood float64
	for hour := range days*24 - 1 {
		at := c.start.Add(time.Duration(hour) * time.Hour)
		if hour == 0 || at.Hour() == 0 {
			mood = 0.2 + random.ExpFloat64()
		}
		weight := mood
		if at.Weekday() == time.Saturday || at.Weekday() == time.Sunday {
			weight *= 2
		}
		if at.Hour() < 8 {
			weight *= 0.02
		} else if at.Hour() >= 17 {
			weight *= 4
		}
		total += weight
		c.played = append(c.played, total)
	}
	return c
}

// at returns when the given share of all games has been played.
func (c calendar) at(share float64) time.Time {
	amount := share * c.played[len(c.played)-1]
	hour := min(sort.SearchFloat64s(c.played, amount), len(c.played)-1)
	before := 0.0
	if hour > 0 {
		before = c.played[hour-1]
	}
	within := (amount - before) / (c.played[hour] - before)
	return c.start.Add(time.Duration(hour)*time.Hour + time.Duration(within*float64(time.Hour)))
}
