// Package today words a player's day and their new achievements, for every front end.
package today

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/cmd/tmge/internal/words/render"
)

// Run tells of the days in a row with a daily challenge, and what today can do for them.
func Run(day app.Today) string {
	switch {
	case day.Run == 0:
		return "A daily challenge starts a run of days."
	case !day.PlayedDaily():
		return fmt.Sprintf("A daily challenge today makes it %d days in a row.", day.Run+1)
	case day.Run == 1:
		return "Day 1 of a run. New boards come tomorrow."
	}
	return fmt.Sprintf("%d days in a row! New boards come tomorrow.", day.Run)
}

// Challenge is how a daily challenge stands: "open", "begun", "412" or "412 (2nd)".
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

// Level is "level 12, 31 stars".
func Level(next app.NextLevel) string {
	text := fmt.Sprint("level ", next.Level)
	if next.Stars > 0 {
		text += ", " + phrase.Count(next.Stars, "star")
	}
	return text
}

// Puzzle says whether today's is solved, with the puzzle rating.
func Puzzle(standing app.PuzzleStanding) string {
	switch {
	case standing.SolvedToday:
		return fmt.Sprint("solved today, rating ", standing.Rating)
	case standing.Solved > 0:
		return fmt.Sprint("one is waiting, rating ", standing.Rating)
	}
	return "one swap, no luck"
}

// Next is "Next within reach: Jeweller. Score 360 in Bejeweled (339 of 360)."
func Next(a app.Achievement) string {
	return "Next within reach: " + a.Title + ". " + render.TaskLeft(a) + "."
}

// Lines is the whole day in plain lines.
func Lines(day app.Today) []string {
	var dailies, levels []string
	for _, c := range day.Dailies {
		dailies = append(dailies, c.Kind.Title+" "+Challenge(c))
	}
	for _, next := range day.Campaigns {
		levels = append(levels, next.Kind.Title+": "+Level(next)+".")
	}
	lines := []string{
		"Today for " + day.Player + ": " + Run(day),
		"  Daily: " + strings.Join(dailies, ", ") + ".",
		"  " + strings.Join(levels, " "),
		"  Puzzle: " + Puzzle(day.Puzzles) + fmt.Sprintf(". Achievements: %d of %d.", day.Earned, day.Achievements),
	}
	if day.Next != nil {
		lines = append(lines, "  "+Next(*day.Next))
	}
	return lines
}

// Celebration is a line for each new achievement, and one for the next.
func Celebration(c app.Celebration) (lines []string) {
	for _, a := range c.Earned {
		lines = append(lines, fmt.Sprintf("Achievement for %s: %s (%s)! %s.", c.Player, a.Title, render.Medal(a.Achievement), a.Task))
	}
	if c.Next != nil {
		lines = append(lines, Next(*c.Next))
	}
	return lines
}
