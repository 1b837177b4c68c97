package eventview

import (
	"fmt"
	"strings"

	"tmge/players/events"
	"tmge/reports"
)

// Awaited says whom the known side of a waiting fixture will meet, such as "Kit or Sam".
func Awaited(e reports.Event, f events.Fixture) string {
	for side, seed := range f.Seeds {
		feeder := e.Fixtures[Index(e, f.Round-1, 2*f.Number-1+side)]
		if seed == 0 && feeder.Status.Playable() {
			return Name(e.Event, feeder.Seeds[0]) + " or " + Name(e.Event, feeder.Seeds[1])
		}
	}
	return "an earlier round"
}

// News tells what an event has come to since it had these fixtures: its end, or the fixtures
// of a knock-out that have become ready.
func News(before []events.Fixture, e reports.Event) []string {
	if e.Over && !events.Over(before) {
		return []string{fmt.Sprintf("%s is %s.", e.Name, State(e))}
	}
	var ready []string
	for i, f := range e.Fixtures {
		if e.Kind == events.Knockout && f.Status.Playable() && !before[i].Status.Playable() {
			ready = append(ready, fmt.Sprintf("%s (%s)", Tell(e.Event, f), Stage(e.Event, f.Round)))
		}
	}
	if len(ready) == 0 {
		return nil
	}
	return []string{"Now ready: " + strings.Join(ready, "; ") + "."}
}
