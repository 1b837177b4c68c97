// Package eventview describes an event and lays out its bracket, for the commands, the full screen and the web pages.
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

// Kind returns "league", "knock-out" or "sprint".
func Kind(kind events.Kind) string {
	if kind == events.Knockout {
		return "knock-out"
	}
	return string(kind)
}

// Format describes an event's game, kind and size, such as "Candy Crush knock-out of 12".
func Format(e events.Event, gameTitle string) string {
	form := gameTitle + " " + Kind(e.Kind)
	if !e.Undrawn && !(e.Kind == events.Sprint && e.SignUp) {
		form += fmt.Sprint(" of ", len(e.Entrants))
	}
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
	switch {
	case e.CalledOff():
		return calledOff(e.Event)
	case e.Open() && e.Kind == events.Sprint && e.SignUp:
		return "open to everyone"
	case e.Open() && e.SignUp:
		return fmt.Sprintf("open, %d signed up", len(e.Entrants))
	case e.Open():
		return fmt.Sprintf("%d entered", len(e.Entrants))
	case e.Kind == events.Sprint && !e.Over:
		return sprintProgress(e)
	}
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
	state := "won by " + entrantList(e.Event, e.Champions)
	if len(e.Champions) == 0 {
		state = "over, with no winner"
	} else if len(e.Champions) > 1 {
		state = "shared by " + entrantList(e.Event, e.Champions)
	}
	if e.Kind == events.League && decided < all {
		state += "; closed with " + progress
	}
	return state
}

// entrantList lists entrants in a sentence. Of many it gives the first few.
func entrantList(e events.Event, seeds []int) string {
	var names []string
	for _, seed := range seeds {
		names = append(names, Name(e, seed))
	}
	return phrase.List(names)
}

// Sides returns a fixture's two seeds. If only one is known, it comes first.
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

// FixtureText describes a fixture in a line, such as "Kit beat Sam 3-1".
func FixtureText(e events.Event, f events.Fixture) string {
	player, opponent := Sides(f)
	meeting := Name(e, player) + " v " + Name(e, opponent)
	winner, loser := Name(e, f.Winner), f.Opponent(f.Winner)
	switch {
	case e.Kind == events.Sprint:
		return attemptText(e, f)
	case f.Reason.AtDeadline():
		return DeadlineResult([2]string{Name(e, player), Name(e, opponent)}, winner, f.Reason)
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
	case f.Reason == events.ReasonWithdrew && e.Entrant(loser).Disqualified:
		return fmt.Sprintf("%s beat %s, who was disqualified", winner, Name(e, loser))
	case f.Reason == events.ReasonWithdrew:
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

// Progress describes a fixture in progress from one seed's side, such as "at 2-1". It is "" before it begins.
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

// Note returns the Notes column of the standings, such as "winner" or "out in round 2".
func Note(e reports.Event, s events.Standing) string {
	switch {
	case slices.Contains(e.Champions, s.Seed):
		return "winner"
	case e.Entrant(s.Seed).Player == 0:
		return "removed"
	case e.Entrant(s.Seed).Disqualified:
		return "disqualified"
	case e.Withdrawn(s.Seed):
		return "withdrawn"
	case e.Undrawn:
		return ""
	case e.Kind == events.Sprint:
		return attemptStatus(e.Fixtures[s.Seed-1])
	case e.Kind == events.League:
		return ""
	case s.OutInRound == 0:
		return "still in"
	case Round(e.Event, s.OutInRound) == "Round "+strconv.Itoa(s.OutInRound):
		return "out in " + Stage(e.Event, s.OutInRound)
	}
	return "out in the " + Stage(e.Event, s.OutInRound)
}

// ScoringRule explains an event's table, with a league's tie-break if that is in use.
func ScoringRule(e reports.Event) string {
	var said []string
	switch {
	case e.Kind == events.League:
		said = append(said, "A win gives 3 points and a tie 1.")
	case e.Kind == events.Sprint && !e.Over:
		said = append(said, "Everyone has one attempt at the same boards, and the best score wins.")
	}
	if slices.ContainsFunc(e.Standings, func(s events.Standing) bool { return TieBreakPoints(s) != "" }) {
		said = append(said, "Players level on points are parted by the points that they won against each other ("+TieBreak+"), then by wins.")
	}
	if passedOver := IneligibleNote(e); passedOver != "" {
		said = append(said, passedOver)
	}
	return strings.Join(said, " ")
}

// IneligibleNote names those of a finished event who are disqualified, or would have won it but withdrew. It is "" if there are none.
func IneligibleNote(e reports.Event) string {
	var withdrawn, disqualified []int
	for _, s := range e.Standings {
		switch {
		case !e.Over || !e.Withdrawn(s.Seed) || slices.Contains(e.Champions, s.Seed):
		case e.Entrant(s.Seed).Disqualified:
			disqualified = append(disqualified, s.Seed)
		case s.Rank == 1:
			withdrawn = append(withdrawn, s.Seed)
		}
	}
	var said []string
	if len(withdrawn) > 0 {
		said = append(said, "Withdrawn, and so without a title: "+entrantList(e.Event, withdrawn)+".")
	}
	if len(disqualified) > 0 {
		said = append(said, "Disqualified, and so without a title: "+entrantList(e.Event, disqualified)+".")
	}
	return strings.Join(said, " ")
}

// TieBreak is the heading of the tie-break column.
const TieBreak = "Tie-break"

// TieBreakPoints returns a league table's tie-break figure, or "" for an entrant who needs none.
func TieBreakPoints(s events.Standing) string {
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

// Results returns the fixtures that were played, awarded or lapsed, the latest first.
func Results(e reports.Event) []events.Fixture {
	decided := slices.DeleteFunc(slices.Clone(e.Fixtures), func(f events.Fixture) bool {
		return !f.Status.Decided() || f.Status == events.Bye
	})
	slices.SortStableFunc(decided, func(a, b events.Fixture) int { return b.At.Compare(a.At) })
	return decided
}

// Scored reports whether a fixture has a score to show.
func Scored(e events.Event, f events.Fixture) bool {
	return f.Status == events.Played || f.Status == events.Playing && (e.Wins > 0 || e.Kind == events.Sprint)
}
