package dates

import (
	"strings"
	"testing"
	"time"
)

func TestAWhenIsReadInTheClubsZone(t *testing.T) {
	now := time.Date(2026, 3, 27, 13, 0, 0, 0, zone(t, "Europe/Berlin")) // a Friday; the clocks go forward on Sunday
	for want, spellings := range map[string][]string{
		"Fri 27 Mar 2026 13:01 CET":  {"90s", "in 90 seconds", "+90s", "1m30s", " 90 Seconds "},
		"Fri 27 Mar 2026 17:30 CET":  {"17:30", "5:30pm", "friday 17:30", "today at 5:30 PM", "2026-03-27T16:30:00Z", "2026-03-27 17:30:00+01:00"},
		"Sat 28 Mar 2026 12:30 CET":  {"12:30", "tomorrow 12:30", "Sat 12:30", "28 Mar 2026, 12:30", "2026-03-28T12:30", "Sat 28 Mar 2026 12:30", "Sat 28 Mar 12:30", "March 28th at 12:30", "12:30 pm"},
		"Sat 28 Mar 2026 12:00 CET":  {"noon", "Saturday noon", "noon tomorrow", "12 pm on Saturday"},
		"Fri 8 Jan 2027 00:00 CET":   {"8 Jan", "Jan 8", "Fri 8 Jan"},
		"Sun 29 Mar 2026 00:00 CET":  {"sunday", "2026/3/29", "March 29, 2026", "sun 12am"},
		"Sun 29 Mar 2026 03:00 CEST": {"sunday 3:00"},
		"Fri 3 Apr 2026 12:30 CEST":  {"FRIDAY 12:30", "next friday at 12:30", "12:30 Friday"},
		"Fri 3 Apr 2026 14:00 CEST":  {"1w", "7d"},
		"Sun 25 Oct 2026 02:30 CEST": {"2026-10-25 02:30"}, // the first of two
		"Sun 25 Oct 2026 03:30 CET":  {"2026-10-25 03:30"},
	} {
		for _, typed := range spellings {
			if got, err := ParseStart(typed, now); err != nil || Full(got) != want {
				t.Errorf("ParseStart(%q) = %v, %v; want %s", typed, got, err, want)
			}
		}
	}
	start := now.AddDate(0, 0, 7)
	for typed, want := range map[string]string{
		"14:00": "Fri 3 Apr 2026 14:00 CEST", "12:00": "Fri 3 Apr 2026 12:00 CEST", "friday": "Sat 4 Apr 2026 00:00 CEST",
		"monday 9am": "Mon 6 Apr 2026 09:00 CEST", "2026-04-30": "Fri 1 May 2026 00:00 CEST",
	} {
		if got, err := ParseEnd(typed, now, start); err != nil || Full(got) != want {
			t.Errorf("ParseEnd(%q) = %v, %v; want %s", typed, got, err, want)
		}
	}
	for typed, want := range map[string]string{
		"today": "in the past", "27 Mar 9am": "in the past", "30 Feb": "not in the calendar", "8/1": "not a time", "Next week": `"Next week" is not a time`,
		"2020-01-01 12:00": "in the past", "sunday 2:30": "clocks go forward", "25:00": "not on the clock",
		"13pm": "not on the clock", "01/04/2026": "ambiguous", "soon": "not a time", "": "not a time", "-2h": "not a time", "0s": "from 1s",
		"99999999999999999999w": "to 366d", "2062-04-01": "check the year", "Mon 28 Mar 2026": "is a Saturday", "2026-02-30": "not in the calendar",
	} {
		if _, err := ParseStart(typed, now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseStart(%q) gives %v, want %q", typed, err, want)
		}
	}
}

func TestASpanIsPrintedBackExactly(t *testing.T) {
	for typed, want := range map[string]string{"90s": "90 seconds", "120m": "2 hours", "1d": "1 day", "14 days": "2 weeks", "1h30m": "90 minutes"} {
		if span, err := ParseSpan(typed); err != nil || SpanText(span) != want {
			t.Errorf("ParseSpan(%q) = %v, %v; want %s", typed, span, err, want)
		}
	}
	for _, typed := range []string{"", "10", "1.5h", "1month", "h", "10ms"} {
		if span, err := ParseSpan(typed); err == nil {
			t.Errorf("ParseSpan(%q) = %v", typed, span)
		}
	}
}
