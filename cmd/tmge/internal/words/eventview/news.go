package eventview

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/reports"
)

// PossibleOpponents names the possible opponents in a fixture that waits for an earlier round, such as "Kit or Sam".
func PossibleOpponents(e reports.Event, f events.Fixture) string {
	for side, seed := range f.Seeds {
		feeder := e.Fixtures[Index(e, f.Round-1, 2*f.Number-1+side)]
		if seed == 0 && feeder.Status.Playable() {
			return Name(e.Event, feeder.Seeds[0]) + " or " + Name(e.Event, feeder.Seeds[1])
		}
	}
	return "an earlier round"
}

// News describes what has changed since an event had the fixtures in before: its end, or knock-out fixtures that became
// playable.
func News(before []events.Fixture, e reports.Event) []string {
	if e.Over && (!events.Over(before) || e.Kind == events.Sprint && e.SignUp) {
		return []string{fmt.Sprintf("%s is %s.", e.Name, State(e))}
	}
	var ready []string
	for i, f := range e.Fixtures {
		if e.Kind == events.Knockout && f.Status.Playable() && i < len(before) && !before[i].Status.Playable() {
			ready = append(ready, fmt.Sprintf("%s (%s)", FixtureText(e.Event, f), Stage(e.Event, f.Round)))
		}
	}
	if len(ready) == 0 {
		return nil
	}
	return []string{"Now ready: " + strings.Join(ready, "; ") + "."}
}

// WinnerText announces the winner of an event that has one, such as "Kit wins Friday!".
func WinnerText(e reports.Event) string {
	if len(e.Champions) > 1 {
		return fmt.Sprintf("%s share %s!", entrantList(e.Event, e.Champions), e.Name)
	}
	return fmt.Sprintf("%s wins %s!", entrantList(e.Event, e.Champions), e.Name)
}

// WinnerSummary describes in a few lines how an event was won: the winner's way through a knock-out, or
// the top of a table.
func WinnerSummary(e reports.Event) (lines []string) {
	const podium = 3
	if e.Kind != events.Knockout {
		for _, s := range e.Standings[:min(podium, len(e.Standings))] {
			line := fmt.Sprintf("%d. %s, %s", s.Rank, Name(e.Event, s.Seed), phrase.Count(s.Points+s.Score, "point"))
			if e.Withdrawn(s.Seed) && !slices.Contains(e.Champions, s.Seed) {
				line += ", " + Note(e, s)
			}
			lines = append(lines, line)
		}
		return lines
	}
	for _, f := range slices.Backward(e.Fixtures) {
		if f.Winner == e.Champions[0] && f.Status != events.Bye {
			lines = append(lines, Describe(e, f))
		}
	}
	return lines
}

// FixtureTitle names a fixture's place, such as "Friday, semi-final". A league's rounds do not matter.
func FixtureTitle(e events.Event, f events.Fixture) string {
	if e.Kind != events.Knockout {
		return e.Name
	}
	return e.Name + ", " + Stage(e, f.Round)
}

// Describe tells all about one fixture in a line, such as "Semi-final: Kit waits for Ann or Sam".
func Describe(e reports.Event, f events.Fixture) string {
	text := FixtureText(e.Event, f)
	if player, _ := Sides(f); f.Status == events.Waiting && player != 0 {
		text = Name(e.Event, player) + " waits for " + PossibleOpponents(e, f)
	}
	if e.Kind == events.Sprint {
		return text + gapToNext(e, f)
	} else if e.Kind == events.League {
		return text
	}
	return phrase.Capital(Stage(e.Event, f.Round)) + ": " + text
}
