package eventview

import (
	"strconv"

	"tmge/players/events"
	"tmge/reports"
)

// Role is what a piece of a bracket means, by which each front end colours it.
type Role int

const (
	Line     Role = iota // also a seed, a bye, and a side that is not known yet
	Open                 // a side of a fixture that is not decided
	Won                  // a side that went through
	Lost                 // a side that went out
	Due                  // "ready" or "playing", where the winner will stand
	Champion             // the winner of the final
)

// Side is one line of a bracket: an entrant in a fixture, or the place that awaits one.
type Side struct {
	Seed        int
	Name, Score string
	Role        Role
}

// AwardMark stands for the score of a side that went through without a game.
const AwardMark = "*"

// Index returns the place of a knock-out's fixture in the list of its fixtures.
func Index(e reports.Event, round, number int) int {
	return 1<<e.Rounds() - 1<<(e.Rounds()-round+1) + number - 1
}

// SideOf returns the upper (0) or lower (1) side of a knock-out's fixture.
func SideOf(e reports.Event, f events.Fixture, side int) Side {
	seed := f.Seeds[side]
	switch {
	case seed == 0 && f.Round == 1:
		return Side{Name: "bye"}
	case seed == 0:
		return advancingSide(e, e.Fixtures[Index(e, f.Round-1, 2*f.Number-1+side)])
	}
	s := Side{Seed: seed, Name: Name(e.Event, seed), Role: Open}
	if Scored(e.Event, f) {
		s.Score = strconv.Itoa(f.Score[side])
	} else if f.Status == events.Awarded && f.Winner == seed {
		s.Score = AwardMark
	}
	if f.Winner == seed {
		s.Role = Won
	} else if f.Status.Decided() || e.Withdrawn(seed) {
		s.Role = Lost
	}
	return s
}

// advancingSide returns the bracket's entry after a fixture: its winner, or its status.
func advancingSide(e reports.Event, f events.Fixture) Side {
	switch {
	case f.Round == e.Rounds() && len(e.Champions) > 0:
		return Side{Seed: e.Champions[0], Name: Name(e.Event, e.Champions[0]), Role: Champion}
	case f.Round == e.Rounds() && f.Status.Decided():
		return Side{Name: "nobody"}
	case f.Winner != 0:
		return Side{Seed: f.Winner, Name: Name(e.Event, f.Winner), Role: Open}
	case f.Status == events.Lapsed:
		return Side{Name: "(lapsed)"}
	case f.Status == events.Bye:
		return Side{Name: "bye"}
	case f.Status.Playable():
		return Side{Name: "(" + string(f.Status) + ")", Role: Due}
	}
	return Side{}
}
