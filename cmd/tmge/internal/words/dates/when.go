package dates

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	day     = 24 * time.Hour
	week    = 7 * day
	maxSpan = 366 * day
	// maxYearsAhead catches a mistyped year.
	maxYearsAhead = 10
)

type unit struct {
	name   string
	length time.Duration
}

func units() []unit {
	return []unit{{"week", week}, {"day", day}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}}
}

// ParseSpan reads a length of time: 90s, 10m, 2h, 3d or 1w, also as 1h30m or "3 days".
func ParseSpan(typed string) (time.Duration, error) {
	span, readable := readSpan(typed)
	switch {
	case !readable:
		return 0, fmt.Errorf("%.40q is not a span of time; write it like 90s, 10m, 2h, 3d or 1w", typed)
	case span == 0 || span > maxSpan:
		return 0, fmt.Errorf("a span is from 1s to 366d, which %.40q is not", typed)
	}
	return span, nil
}

func readSpan(typed string) (span time.Duration, readable bool) {
	text := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(typed)), "+")
	part := regexp.MustCompile(`(\d+) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?) ?`)
	for _, found := range part.FindAllStringSubmatch(text, -1) {
		count, _ := strconv.ParseInt(found[1], 10, 32) // too large a number gives the largest
		for _, unit := range units() {
			if unit.name[0] == found[2][0] {
				span = min(span+min(time.Duration(count), maxSpan/unit.length+1)*unit.length, maxSpan+1)
			}
		}
	}
	return span, text != "" && part.ReplaceAllString(text, "") == ""
}

// SpanText formats a span exactly, such as "1 week" or "90 seconds".
func SpanText(span time.Duration) string {
	for _, unit := range units() {
		if span == unit.length {
			return "1 " + unit.name
		} else if span%unit.length == 0 {
			return fmt.Sprintf("%d %ss", span/unit.length, unit.name)
		}
	}
	return span.String()
}

// ParseStart reads when something begins, in now's zone: a span from now, a time of day, a weekday
// or a date with or without one, or RFC 3339. A time or weekday is the next such. The past is refused.
func ParseStart(typed string, now time.Time) (time.Time, error) {
	return parseWhen(typed, now, time.Time{}, false)
}

// ParseEnd is [ParseStart] for an end. A day alone lasts to its end. With a start other than zero,
// a time of day or a weekday is counted from the start's day.
func ParseEnd(typed string, now, start time.Time) (time.Time, error) {
	return parseWhen(typed, now, start, true)
}

func parseWhen(typed string, now, start time.Time, toEndOfDay bool) (time.Time, error) {
	text := withoutFillers(typed)
	if _, isSpan := readSpan(text); isSpan {
		span, err := ParseSpan(text)
		return now.Add(span), err
	}
	at, err := time.Parse(time.RFC3339, strings.ToUpper(strings.Replace(text, " ", "T", 1)))
	if err != nil {
		at, err = parseLocal(text, now, start, toEndOfDay)
	}
	switch at = at.In(now.Location()); {
	case errors.Is(err, errNoDate):
		return time.Time{}, fmt.Errorf("%.40q is not a time; write it like 2h, 12:30, 'friday 12:30', 2026-03-01 or '1 Mar 12:30'", typed)
	case err != nil:
		return time.Time{}, err
	case !at.After(now):
		return time.Time{}, fmt.Errorf("%s is in the past; it is now %s", Full(at), Full(now))
	case at.After(now.AddDate(maxYearsAhead, 0, 0)):
		return time.Time{}, fmt.Errorf("%s is over %d years away; check the year", Full(at), maxYearsAhead)
	}
	return at, nil
}

// withoutFillers returns a time in lower case, without words such as the first of "in 3 days" or "next friday".
func withoutFillers(typed string) string {
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(typed)), func(word string) bool {
		return slices.Contains([]string{"at", "in", "on", "this", "next"}, word)
	})
	if i := slices.Index(words, "noon"); i >= 0 {
		words[i] = "12:00"
	}
	return strings.Join(words, " ")
}

func parseLocal(text string, now, start time.Time, toEndOfDay bool) (time.Time, error) {
	dayText, clock, timed, err := cutClock(text)
	if err != nil {
		return time.Time{}, err
	}
	from := now
	if !start.IsZero() {
		from = start.In(now.Location())
	}
	// A weekday or a time of day that has passed means the next one, daysToNext later.
	var first time.Time
	daysToNext := 0
	switch weekday, isWeekday := weekdayNamed(dayText); {
	case dayText == "" && timed:
		first = from
		if start.IsZero() {
			daysToNext = 1
		}
	case isWeekday:
		first, daysToNext = Start(from, int(weekday-from.Weekday()+7)%7), 7
	case dayText == "tomorrow":
		first = Start(now, 1)
	default:
		if first, err = parseDate(dayText, now); err != nil {
			return first, err
		}
	}
	on := func(day time.Time) time.Time {
		switch {
		case timed:
			return At(day, clock)
		case toEndOfDay:
			return Start(day, 1)
		}
		return Start(day, 0)
	}
	if !on(first).After(from) {
		first = Start(first, daysToNext)
	}
	if at := on(first); timed && Clock(at) != clock {
		return at, fmt.Errorf("there is no %s on %s, since the clocks go forward then; choose another time",
			time.Time{}.Add(clock).Format("15:04"), first.Format("Mon 2 Jan 2006"))
	}
	return on(first), nil
}

// parseDate also takes a date as [Short] prints it: with its weekday in front, or without a year, for the next such.
func parseDate(text string, now time.Time) (time.Time, error) {
	word, rest, _ := strings.Cut(text, " ")
	weekday, named := weekdayNamed(strings.TrimSuffix(word, ","))
	if named {
		text = rest
	}
	date, err := Parse(text, now)
	if errors.Is(err, errNoDate) && strings.ContainsFunc(text, unicode.IsLetter) {
		if date, err = Parse(fmt.Sprint(text, " ", now.Year()), now); err != nil || date.Before(Start(now, 0)) {
			date, err = Parse(fmt.Sprint(text, " ", now.Year()+1), now)
		}
	}
	if err == nil && named && date.Weekday() != weekday {
		return date, fmt.Errorf("%s is a %s, not a %s", date.Format("2 Jan 2006"), date.Weekday(), weekday)
	}
	return date, err
}

// cutClock takes a time of day, such as 17:30 or 5pm, off either end of a text.
func cutClock(text string) (rest string, clock time.Duration, found bool, err error) {
	clockLast := regexp.MustCompile(`^(\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d),? (.{3,})$`).ReplaceAllString(text, "$2 $1")
	parts := regexp.MustCompile(`^(?:(.*?)(?:,? |t))?(\d\d?)(?::(\d\d)(?::(\d\d))?)? ?([ap]m)?$`).FindStringSubmatch(clockLast)
	if parts == nil || parts[3] == "" && parts[5] == "" {
		return text, 0, false, nil
	}
	hour, minute, second := number(parts[2]), max(number(parts[3]), 0), max(number(parts[4]), 0)
	if hour > 23 || minute > 59 || second > 59 || parts[5] != "" && (hour == 0 || hour > 12) {
		return "", 0, false, fmt.Errorf("%.40q is not on the clock; check its hour and minute", text)
	}
	switch parts[5] {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	return parts[1], time.Duration(hour*3600+minute*60+second) * time.Second, true, nil
}

// weekdayNamed reads at least three letters of a weekday's name.
func weekdayNamed(text string) (time.Weekday, bool) {
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		if len(text) >= 3 && strings.HasPrefix(strings.ToLower(weekday.String()), text) {
			return weekday, true
		}
	}
	return 0, false
}

// Clock returns t's time of day on the wall clock, as a duration since 00:00.
func Clock(t time.Time) time.Duration {
	return time.Duration(t.Hour()*3600+t.Minute()*60+t.Second()) * time.Second
}

// At returns the first instant of a day with this wall-clock time. A time that daylight saving skips is moved forward by the
// gap.
func At(date time.Time, clock time.Duration) time.Time {
	wall := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, time.UTC).Add(clock)
	byOffsetAt := func(t time.Time) time.Time {
		_, offset := t.In(date.Location()).Zone()
		return wall.Add(-time.Duration(offset) * time.Second).In(date.Location())
	}
	before, after := byOffsetAt(wall.Add(-day)), byOffsetAt(wall.Add(day))
	if Clock(before) != clock && Clock(after) == clock {
		return after
	}
	return before
}

// Full formats a time with its year and zone, such as "Fri 8 Jan 2027 12:30 CET".
func Full(t time.Time) string { return t.Format("Mon 2 Jan 2006 15:04 MST") }

// Short prints a time that is within months of now, such as "Fri 8 Jan 12:30".
func Short(t time.Time) string { return t.Format("Mon 2 Jan 15:04") }

// Near prints a time as briefly as is clear now, in now's zone: "today 12:30", "Fri 12:30" or "8 Jan 12:30".
func Near(t, now time.Time) string {
	t = t.In(now.Location())
	layout := "2 Jan 2006 "
	switch within := func(from, to int) bool { return !t.Before(Start(now, from)) && t.Before(Start(now, to)) }; {
	case within(0, 1):
		return "today " + t.Format("15:04")
	case within(1, 7):
		layout = "Mon "
	case within(-90, 270):
		layout = "2 Jan "
	}
	return t.Format(layout + "15:04")
}

// Left prints the time left until a date, such as "4:05", "2 h 10 min" or "3 days".
func Left(span time.Duration) string {
	switch span = (span + time.Second - 1).Truncate(time.Second); {
	case span < time.Hour:
		return fmt.Sprintf("%d:%02d", span/time.Minute, span%time.Minute/time.Second)
	case span < 2*day:
		return fmt.Sprintf("%d h %d min", span/time.Hour, span%time.Hour/time.Minute)
	}
	return fmt.Sprintf("%d days", span/day)
}
