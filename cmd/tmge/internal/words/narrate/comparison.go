package narrate

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
)

// DailyComparison sets the result of a daily challenge against others.
type DailyComparison struct {
	Score int `json:"score"`
	// Computers has what each computer player scores on the same boards, weakest first.
	Computers []ComputerScore `json:"computers"`
	// Days counts the player's finished, ranked attempts in the [ComparedDays] before. Best and Mean are 0 without any.
	Days int `json:"days"`
	Best int `json:"best"`
	Mean int `json:"mean"`
}

// ComparedDays is how far back a [DailyComparison] looks.
const ComparedDays = 30

// ComputerScore is a computer player's result.
type ComputerScore struct {
	Bot   players.Bot `json:"bot"`
	Score int         `json:"score"`
}

// ScoreToBeat is a score that a player's is set against.
type ScoreToBeat struct {
	Name  string
	Score int
}

// ToBeat lists the computer's scores, and the player's past.
func (c DailyComparison) ToBeat() (scores []ScoreToBeat) {
	for _, computer := range c.Computers {
		scores = append(scores, ScoreToBeat{fmt.Sprint("Computer, ", computer.Bot), computer.Score})
	}
	if c.Days > 0 {
		scores = append(scores, ScoreToBeat{fmt.Sprintf("Your %d-day best", ComparedDays), c.Best})
	}
	if c.Days > 1 {
		scores = append(scores, ScoreToBeat{"Your average", c.Mean})
	}
	return scores
}

// Verdict names the strongest computer player that was beaten, and the gap to the next.
func (c DailyComparison) Verdict() string {
	ranked := slices.SortedStableFunc(slices.Values(c.Computers), func(a, b ComputerScore) int { return a.Score - b.Score })
	next := slices.IndexFunc(ranked, func(computer ComputerScore) bool { return computer.Score >= c.Score })
	if next < 0 {
		return "You beat every computer player!"
	}
	text := fmt.Sprintf("You were %s short of %s.", phrase.Count(ranked[next].Score-c.Score, "point"), ranked[next].Bot)
	if ranked[next].Score == c.Score {
		text = fmt.Sprintf("You tied with %s.", ranked[next].Bot)
	}
	if next > 0 {
		text = fmt.Sprintf("You beat %s. %s", ranked[next-1].Bot, text)
	}
	return text
}

// Lines describes the whole comparison.
func (c DailyComparison) Lines() []string {
	var scores []string
	for _, computer := range c.Computers {
		scores = append(scores, fmt.Sprint(computer.Bot, " ", computer.Score))
	}
	lines := []string{"The computer on the same boards: " + strings.Join(scores, ", ") + ".", c.Verdict()}
	if c.Days > 0 {
		lines = append(lines, fmt.Sprintf("Your %s in the last %d: best %d, average %d.", phrase.Count(c.Days, "day"), ComparedDays, c.Best, c.Mean))
	}
	return lines
}
