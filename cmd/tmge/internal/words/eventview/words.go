// Package eventview words an event and lays out its bracket, so that the commands, the full
// screen and the page all tell it alike.
package eventview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/reports"
)

// Name returns what an entrant is called, fit for a terminal, and "" for seed 0.
func Name(e events.Event, seed int) string { return phrase.Sanitize(e.Entrant(seed).Name) }

// Kind returns "league" or "knock-out".
func Kind(kind events.Kind) string {
	if kind == events.Knockout {
		return "knock-out"
	}
	return "league"
}

// Form says what sort of event it is, such as "Candy Crush knock-out of 12".
func Form(e events.Event, gameTitle string) string {
	form := fmt.Sprintf("%s %s of %d", gameTitle, Kind(e.Kind), len(e.Entrants))
	if e.Wins > 0 {
		form += fmt.Sprintf(", first to %d", e.Wins)
	}
	return form
}

// Round names a round, such as "Round 2" or "Semi-finals".
func Round(e events.Event, round int) string {
	lastRounds := []string{"Final", "Semi-finals", "Quarter-finals"}
	if toGo := e.Rounds() - round; e.Kind == events.Knockout && toGo < len(lastRounds) {
		return lastRounds[toGo]
	}
	return "Round " + strconv.Itoa(round)
}

// Stage names one fixture's round within a sentence, such as "round 2" or "semi-final".
func Stage(e events.Event, round int) string {
	return strings.TrimSuffix(strings.ToLower(Round(e, round)), "s")
}

// State says how far an event has come, such as "won by Kit" or "4 of 11 fixtures decided".
func State(e reports.Event) string {
	decided, all := 0, len(e.Entrants)-1
	for _, f := range e.Fixtures {
		if f.Status.Decided() && f.Pair()[0] != 0 {
			decided++
		}
	}
	if e.Kind == events.League {
		all = len(e.Entrants) * all / 2
	}
	progress := fmt.Sprintf("%d of %s decided", decided, phrase.Count(all, "fixture"))
	if !e.Over {
		return progress
	}
	state := "won by " + Names(e.Event, e.Champions)
	if len(e.Champions) == 0 {
		state = "over, with no winner"
	} else if len(e.Champions) > 1 {
		state = "shared by " + Names(e.Event, e.Champions)
	}
	if e.Kind == events.League && decided < all {
		state += "; closed with " + progress
	}
	return state
}

// Names lists entrants in a sentence. Of many it gives the first few.
func Names(e events.Event, seeds []int) string {
	const most = 4
	var names []string
	for _, seed := range seeds {
		names = append(names, Name(e, seed))
	}
	if len(names) > most {
		names = append(names[:most-1], fmt.Sprint(len(names)-most+1, " others"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Sides returns a fixture's seeds with one that is not known last, as lists show them.
func Sides(f events.Fixture) (player, opponent int) {
	if f.Seeds[0] == 0 {
		return f.Seeds[1], 0
	}
	return f.Seeds[0], f.Seeds[1]
}

// Score returns a fixture's score from one seed's side, such as "3-1".
func Score(f events.Fixture, seed int) string {
	side := max(slices.Index(f.Seeds[:], seed), 0)
	return fmt.Sprintf("%d-%d", f.Score[side], f.Score[1-side])
}

// Tell tells a fixture in a line, such as "Kit beat Sam 3-1".
func Tell(e events.Event, f events.Fixture) string {
	player, opponent := Sides(f)
	meeting := Name(e, player) + " v " + Name(e, opponent)
	winner, loser := Name(e, f.Winner), f.Opponent(f.Winner)
	switch {
	case f.Status == events.Waiting && player == 0:
		return "Waiting for earlier rounds"
	case f.Status == events.Waiting:
		return Name(e, player) + " waits for an opponent"
	case f.Status == events.Bye && f.Winner != 0:
		return winner + " has a bye"
	case f.Status == events.Bye && player == 0:
		return "Nobody is left to play"
	case f.Status == events.Bye:
		return meeting + ": both withdrew"
	case f.Status == events.Awarded && e.Withdrawn(loser) && f.At.Equal(e.Entrant(loser).WithdrawnSetAt):
		return fmt.Sprintf("%s beat %s, who withdrew", winner, Name(e, loser))
	case f.Status == events.Awarded:
		return fmt.Sprintf("%s beat %s by award", winner, Name(e, loser))
	case f.Status == events.Played && f.Winner == 0:
		return fmt.Sprintf("%s and %s tied %s", Name(e, player), Name(e, opponent), Score(f, player))
	case f.Status == events.Played:
		return fmt.Sprintf("%s beat %s %s", winner, Name(e, loser), Score(f, f.Winner))
	}
	if progress := Progress(e, f, player); progress != "" {
		return meeting + ", " + progress
	}
	return meeting
}

// Progress says from one seed's side how a fixture that can be played stands, or "" before it begins.
func Progress(e events.Event, f events.Fixture, seed int) string {
	switch {
	case f.Status == events.Playing && e.Wins > 0:
		return "at " + Score(f, seed)
	case f.Status == events.Playing:
		return "under way"
	case f.Status == events.Ready && f.Ties > 0:
		return "again after a tie"
	}
	return ""
}

// Note returns what a table says of an entrant besides the figures.
func Note(e reports.Event, s events.Standing) string {
	switch {
	case slices.Contains(e.Champions, s.Seed):
		return "winner"
	case e.Entrant(s.Seed).Player == 0:
		return "removed"
	case e.Withdrawn(s.Seed):
		return "withdrawn"
	case e.Kind == events.League:
		return ""
	case s.OutInRound == 0:
		return "still in"
	case Round(e.Event, s.OutInRound) == "Round "+strconv.Itoa(s.OutInRound):
		return "out in " + Stage(e.Event, s.OutInRound)
	}
	return "out in the " + Stage(e.Event, s.OutInRound)
}

// Rule explains a league's table, with its tie-break if that is in use. A knock-out needs none.
func Rule(e reports.Event) string {
	const points = "A win gives 3 points and a tie 1."
	switch {
	case e.Kind == events.Knockout:
		return ""
	case slices.ContainsFunc(e.Standings, func(s events.Standing) bool { return Among(s) != "" }):
		return points + " Players level on points are parted by the points that they won against each other (Among), then by wins."
	}
	return points
}

// Among returns a league table's tie-break figure, or "" for an entrant who needs none.
func Among(s events.Standing) string {
	if !s.SharesPoints || s.Points == 0 {
		return ""
	}
	return strconv.Itoa(s.Among)
}

// Playable returns the fixtures that can be played now, those under way first.
func Playable(e reports.Event) []events.Fixture {
	open := slices.DeleteFunc(slices.Clone(e.Fixtures), func(f events.Fixture) bool { return !f.Status.Playable() })
	slices.SortStableFunc(open, func(a, b events.Fixture) int { return cmp.Compare(a.Status, b.Status) })
	return open
}

// Results returns the fixtures that were played or awarded, the latest first.
func Results(e reports.Event) []events.Fixture {
	decided := slices.DeleteFunc(slices.Clone(e.Fixtures), func(f events.Fixture) bool {
		return f.Status != events.Played && f.Status != events.Awarded
	})
	slices.SortStableFunc(decided, func(a, b events.Fixture) int { return b.At.Compare(a.At) })
	return decided
}

// Scored says that a fixture has a score to show.
func Scored(e events.Event, f events.Fixture) bool {
	return f.Status == events.Played || f.Status == events.Playing && e.Wins > 0
}
