// Package dates reads days as people type them, and finds where local days begin.
package dates

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Start returns the first instant of the day that lies the given number of days after t's, in t's zone.
func Start(t time.Time, days int) time.Time {
	noon := time.Date(t.Year(), t.Month(), t.Day()+days, 12, 0, 0, 0, t.Location())
	midnight := time.Date(noon.Year(), noon.Month(), noon.Day(), 0, 0, 0, 0, t.Location())
	// Some zones change their clocks at midnight, which then comes twice or not at all.
	_, nextChange := midnight.ZoneBounds()
	if midnight.Day() != noon.Day() {
		return nextChange
	}
	if earlier := midnight.Add(-time.Hour); earlier.Day() == noon.Day() {
		return earlier
	}
	return midnight
}

// Parse returns the first instant of a day, in now's zone. It reads 2026-03-01, 2026/3/1,
// 1 Mar 2026, March 1, 2026, today, yesterday, and 7d or 2w for that long ago.
func Parse(typed string, now time.Time) (time.Time, error) {
	text := strings.ToLower(strings.TrimSpace(typed))
	if ago, ok := daysAgo(text); ok {
		return Start(now, -ago), nil
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-/.,", r) })
	if len(parts) != 3 {
		return time.Time{}, unreadable(typed)
	}
	named := slices.IndexFunc(parts, func(part string) bool { return monthNamed(part) != 0 })
	var year, month, day int
	switch {
	case len(parts[0]) == 4 && number(parts[0]) > 0:
		year, month, day = number(parts[0]), max(number(parts[1]), monthNamed(parts[1])), ordinal(parts[2])
	case (named == 0 || named == 1) && len(parts[2]) == 4:
		year, month, day = number(parts[2]), monthNamed(parts[named]), ordinal(parts[1-named])
	case !slices.ContainsFunc(parts, func(part string) bool { return number(part) < 0 }):
		return time.Time{}, fmt.Errorf("%.40q is ambiguous, as day and month could be either way round; "+
			"put the year first (2026-03-01) or name the month (1 Mar 2026)", typed)
	}
	if year <= 0 || month <= 0 || day < 0 {
		return time.Time{}, unreadable(typed)
	}
	noon := time.Date(year, time.Month(month), day, 12, 0, 0, 0, now.Location())
	if noon.Day() != day || int(noon.Month()) != month {
		return time.Time{}, fmt.Errorf("%.40q is not in the calendar; check its day and month", typed)
	}
	return Start(noon, 0), nil
}

var errNoDate = errors.New("is not a date")

func unreadable(typed string) error {
	return fmt.Errorf("%.40q %w; write it like 2026-03-01, 1 Mar 2026, today, yesterday or 7d", typed, errNoDate)
}

func daysAgo(text string) (int, bool) {
	switch text {
	case "today":
		return 0, true
	case "yesterday":
		return 1, true
	}
	if count, ok := strings.CutSuffix(text, "w"); ok {
		return 7 * number(count), number(count) >= 0
	}
	count, ok := strings.CutSuffix(text, "d")
	return number(count), ok && number(count) >= 0
}

// number reads a number below 65536, or returns -1.
func number(text string) int {
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return -1
	}
	return int(n)
}

func ordinal(text string) int {
	for _, suffix := range []string{"st", "nd", "rd", "th"} {
		if digits, ok := strings.CutSuffix(text, suffix); ok {
			return number(digits)
		}
	}
	return number(text)
}

// monthNamed reads at least three letters of a month's name, or returns 0.
func monthNamed(text string) int {
	for month := time.January; month <= time.December; month++ {
		if len(text) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), text) {
			return int(month)
		}
	}
	return 0
}

// Earliest returns the earlier of two times, ignoring a zero time.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
