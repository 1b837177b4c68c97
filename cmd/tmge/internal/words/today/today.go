// Package today has the sentences of the Today summary and of new achievements, for every front end.
package today

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

// Streak describes the player's streak of days with a daily challenge, and whether today counts yet.
func Streak(day app.Today) string {
	switch {
	case day.Run == 0:
		return "Play a daily to start a run of days"
	case !day.PlayedDaily():
		return fmt.Sprintf("Play a daily to make it %d days in a row", day.Run+1)
	case day.Run == 1:
		return "Day 1 of a run: new boards tomorrow"
	}
	return fmt.Sprintf("%d days in a row: new boards tomorrow", day.Run)
}

// Challenge returns the state of a daily challenge: "open", "begun", "412" or "412 (2nd)".
func Challenge(c app.TodaysChallenge) string {
	switch {
	case !c.Begun:
		return "open"
	case !c.Finished:
		return "begun"
	case c.Rank > 1:
		return fmt.Sprintf("%d (%s)", c.Score, humanize.Ordinal(c.Rank))
	}
	return fmt.Sprint(c.Score)
}

// Level is "level 12, Moat; 31 stars", or on a ladder "knight 1 of 12, Dame Tortoise".
func Level(next app.NextLevel) string {
	switch last := next.Kind.LastLevel(); {
	case next.Kind.Ladder != nil && next.Cleared == last:
		return fmt.Sprintf("all %d knights are beaten", last)
	case next.Kind.Ladder != nil:
		return fmt.Sprintf("knight %d of %d, %s", next.Level, last, next.Name)
	case next.Stars > 0:
		return fmt.Sprintf("level %d, %s; %s", next.Level, next.Name, phrase.Count(next.Stars, "star"))
	}
	return fmt.Sprintf("level %d, %s", next.Level, next.Name)
}

// Puzzle says whether today's is solved, with the puzzle rating.
func Puzzle(standing app.PuzzleStanding) string {
	switch {
	case standing.SolvedToday:
		return fmt.Sprint("solved today, rating ", standing.Rating)
	case standing.Solved > 0:
		return fmt.Sprint("one is waiting, rating ", standing.Rating)
	}
	return "find the one swap that does it"
}

// Lines is the whole day in plain lines.
func Lines(day app.Today) []string {
	var dailies []string
	for _, c := range day.Dailies {
		dailies = append(dailies, c.Kind.Title+" "+Challenge(c))
	}
	lines := []string{
		"Today for " + phrase.Sanitize(day.Player) + ": " + Streak(day) + ".",
		"  Daily: " + strings.Join(dailies, ", ") + ".",
		"  Puzzle: " + Puzzle(day.Puzzles) + ".",
	}
	for _, next := range day.Campaigns {
		lines = append(lines, "  "+next.Kind.Title+": "+Level(next)+".")
	}
	achievements := fmt.Sprintf("  Achievements: %d of %d.", day.Earned, day.Achievements)
	if day.Next != nil {
		achievements += " Next: " + render.TaskWithProgress(*day.Next) + "."
	}
	return append(lines, achievements)
}

// Celebration is a line for each new achievement, and one for the next.
func Celebration(c app.Celebration) (lines []string) {
	for _, a := range c.Earned {
		lines = append(lines, fmt.Sprintf("Achievement for %s: %s (%s)! %s.", c.Player, a.Title, render.Medal(a.Achievement), a.Description))
	}
	if c.Next != nil {
		lines = append(lines, render.NextWithinReach(*c.Next))
	}
	return lines
}

// Headline is "Ann has earned an achievement!".
func Headline(all []app.Celebration) string {
	switch {
	case len(all) > 1:
		return "Achievements for both!"
	case len(all[0].Earned) > 1:
		return fmt.Sprintf("%s has earned %d achievements!", all[0].Player, len(all[0].Earned))
	}
	return all[0].Player + " has earned an achievement!"
}
