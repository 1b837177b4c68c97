package eventview

import (
	"fmt"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/dates"
	"tmge/players/events"
	"tmge/reports"
)

// Dates describes an event's calendar in full, in sentences, or is "" if it has none or is over.
func Dates(e reports.Event, zone *time.Location) string {
	if e.Over || e.StartsAt.IsZero() {
		return ""
	}
	var said []string
	if e.Undrawn {
		said = append(said, "Starts "+dates.Full(e.StartsAt.In(zone))+".")
	}
	if e.RoundLength > 0 {
		said = append(said, "Each round has "+dates.SpanText(e.RoundLength)+".")
	}
	if !e.EndsAt.IsZero() {
		said = append(said, "Ends "+dates.Full(e.EndsAt.In(zone))+".")
	}
	if e.Series.Every != "" {
		said = append(said, "Repeats every "+e.Series.Every+".")
	}
	if e.Imported {
		said = append(said, "Another ledger made it, and keeps these dates.")
	}
	return strings.Join(said, " ")
}

// StateWithDate is [State] with the event's next date, such as "open, 3 signed up; starts Fri 12:30".
func StateWithDate(e reports.Event, now time.Time) string {
	switch {
	case e.Open():
		return State(e) + "; starts " + dates.Near(e.StartsAt, now)
	case !e.Over && !e.EndsAt.IsZero():
		return State(e) + "; ends " + dates.Near(e.EndsAt, now)
	}
	return State(e)
}

// AwaitedSeeds returns the seeds that a fixture waits for.
func AwaitedSeeds(f events.Fixture) (seeds []int) {
	for side, seed := range f.Seeds {
		if f.Awaits[side] {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

// DueText describes when a fixture that can be played is due, such as "Fri 12:30", or is "".
func DueText(f events.Fixture, now time.Time) string {
	switch {
	case !f.Status.Playable() || f.DueAt.IsZero():
		return ""
	case f.DueAt.After(now):
		return dates.Near(f.DueAt, now)
	case f.DueAt.Add(f.ExtraTime()).After(now) && f.Pair()[0] != 0:
		return dates.Near(f.DueAt.Add(f.ExtraTime()), now) + " (extra time)"
	}
	return dates.Near(f.DueAt, now) + " (past)"
}

// Deadline returns a suffix for a fixture's description, such as "; due Fri 12:30, waiting for Sam", or "".
func Deadline(e events.Event, f events.Fixture, now time.Time) string {
	due, awaited := DueText(f, now), AwaitedSeeds(f)
	switch {
	case due == "" && (len(awaited) != 1 || e.Kind == events.Sprint):
		return ""
	case due == "":
		return "; waiting for " + entrantList(e, awaited)
	case e.Kind == events.Sprint:
		return "; ends " + due
	case len(awaited) == 1:
		return fmt.Sprintf("; due %s, waiting for %s", due, entrantList(e, awaited))
	}
	return fmt.Sprintf("; due %s, waiting for both", due)
}

// DeadlineResult describes how a deadline decided the fixture of two players. The winner may be "".
func DeadlineResult(players [2]string, winner string, reason events.Reason) string {
	both, loser := players[0]+" and "+players[1], players[0]
	switch {
	case reason == events.ReasonAbsent:
		return both + " did not play in time"
	case winner == "":
		return both + " were level at the deadline"
	case winner == loser:
		loser = players[1]
	}
	why := map[events.Reason]string{
		events.ReasonFinished: "having finished", events.ReasonAhead: "being ahead", events.ReasonWaited: "having waited at the table",
		events.ReasonQuicker: "having answered faster", events.ReasonTied: "level, as the higher seed", events.ReasonResigned: "by resignation",
	}[reason]
	return fmt.Sprintf("%s beat %s at the deadline, %s", winner, loser, why)
}

func calledOff(e events.Event) string {
	text := "called off"
	if len(e.Entrants) < 2 && !e.ClosedAt.Before(e.StartsAt) {
		text += ", with fewer than two players"
	}
	if e.Series.Name != "" && e.Series.Every == "" {
		text += "; its series has ended"
	}
	return text
}
