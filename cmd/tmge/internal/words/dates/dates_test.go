package dates

import (
	"strings"
	"testing"
	"time"
)

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	location, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return location
}

func TestParse(t *testing.T) {
	now := time.Date(2026, 3, 8, 23, 30, 0, 0, zone(t, "America/New_York")) // the day has 23 hours
	for want, spellings := range map[string][]string{
		"2026-03-01T00:00:00-05:00": {"2026-03-01", "2026/3/1", "2026.3.1", "1 Mar 2026", "March 1, 2026", " 1ST MARCH 2026 ", "01-mar-2026", "2026 Mar 1", "7d", "1w"},
		"2026-03-08T00:00:00-05:00": {"today", "Today", "0d"},
		"2026-03-07T00:00:00-05:00": {"yesterday", "1d"},
		"2024-02-29T00:00:00-05:00": {"2024-02-29"},
		"2026-06-02T00:00:00-04:00": {"June 2 2026", "2nd Jun 2026"},
	} {
		for _, typed := range spellings {
			if got, err := Parse(typed, now); err != nil || got.Format(time.RFC3339) != want {
				t.Errorf("Parse(%q) = %v, %v; want %s", typed, got, err, want)
			}
		}
	}
	for reason, spellings := range map[string][]string{
		"ambiguous":           {"03/04/2026", "3.4.2026", "26-03-01", "13/04/2026"},
		"not in the calendar": {"2026-02-29", "2026-13-01", "31 Apr 2026", "2026-03-00"},
		"not a date":          {"", "soon", "-7d", "d", "99999999d", "1 Ma 2026", "2026-03", "1 Mar 26", "2026-03-01T12:00:00Z", "mar mar 2026"},
	} {
		for _, typed := range spellings {
			if got, err := Parse(typed, now); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("Parse(%q) = %v, %v; want %q", typed, got, err, reason)
			}
		}
	}
}

// Santiago and Beirut skip a midnight every year, and Havana also repeats one.
func TestStartIsTheFirstInstantOfEveryDay(t *testing.T) {
	for _, name := range []string{"America/Santiago", "America/Havana", "Asia/Beirut", "Atlantic/Azores", "Australia/Lord_Howe", "UTC"} {
		newYear := time.Date(2024, 1, 1, 15, 0, 0, 0, zone(t, name))
		for days := range 366 {
			start := Start(newYear, days)
			if start.YearDay() != days+1 || start.Add(-time.Millisecond).YearDay() == days+1 {
				t.Errorf("day %d in %s does not begin at %v", days+1, name, start)
			}
		}
	}
}
