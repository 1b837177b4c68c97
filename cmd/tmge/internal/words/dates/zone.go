package dates

import (
	"fmt"
	"regexp"
	"runtime"
	"time"
	_ "time/tzdata" // small containers have no zone files
)

// ZoneNote returns a warning if Go did not understand the TZ variable, or else "". Go silently falls back to UTC then, which
// shows in local.
func ZoneNote(tz string, local *time.Location) string {
	if tz == "" || tz == "UTC" || runtime.GOOS == "windows" || local.String() != "UTC" {
		return ""
	}
	if meansUTC, _ := regexp.MatchString(`(?i)^:?(UTC|GMT|Z)?([+-]?00?(:00)?)?$`, tz); meansUTC {
		return ""
	}
	return fmt.Sprintf("TZ=%.60q is not understood, so times and days are those of UTC; name a zone, such as TZ=Europe/Berlin.", tz)
}
