package render

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// Daily writes the challenges from the calendar day of first to that of last, each with up
// to limit players, or all of them for 0.
func (p Printer) Daily(ctx context.Context, filter reports.Filter, first, last time.Time, limit int) error {
	challenges, err := reports.Daily(ctx, p.ledger, filter, first, last)
	if err != nil {
		return err
	}
	more := false
	for i := range challenges {
		if c := &challenges[i]; limit > 0 && len(c.Ranking)+len(c.Waiting) > limit {
			c.Ranking = c.Ranking[:min(limit, len(c.Ranking))]
			c.Waiting, more = c.Waiting[:limit-len(c.Ranking)], true
		}
	}
	return p.print(func(s *sheet) (err error) {
		switch {
		case s.Format != Table:
			err = s.exportChallenges(ctx, challenges)
		case len(challenges) == 0 && s.InMenu:
			s.paragraph(plain, "No daily challenge was played then.")
		case len(challenges) == 0:
			s.advise(plain, "No daily challenge was played then.", " Today's begins with %s.", "play candycrush --daily")
		default:
			for i, challenge := range challenges {
				s.heading(i, s.titles.of(challenge.Game)+" daily, "+challenge.Date.Format("Monday 2006-01-02"))
				s.challengeTable(challenge)
			}
		}
		if more {
			s.noteTruncated(fmt.Sprintf("Showing only the top %d of each challenge", limit))
		}
		return err
	})
}

func (s *sheet) challengeTable(challenge reports.Challenge) {
	t := s.table(numberColumn("Rank"), textColumn("Player", 12), numberColumn("Score"), numberColumn("Cleared").droppable(2), numberColumn("Run"),
		numberColumn("Longest").droppable(3), numberColumn("ID").droppable(4), textColumn("Notes", 10).droppable(1))
	for _, a := range challenge.Ranking {
		var notes []string
		if !a.Finished {
			notes = append(notes, "unfinished")
		}
		if a.Relaxed {
			notes = append(notes, "relaxed")
		}
		name := s.rankedName(a.Player, a.Rank)
		t.row(strconv.Itoa(a.Rank), name, strconv.Itoa(a.Score), strconv.Itoa(a.LevelsCleared), phrase.Count(a.Days, "day"),
			strconv.Itoa(a.Longest), strconv.FormatInt(a.ID, 10), strings.Join(notes, ", "))
	}
	for _, run := range challenge.Waiting {
		t.row(absent, s.name(run.Player), absent, absent, phrase.Count(run.Days, "day"), strconv.Itoa(run.Longest), absent,
			s.paint(faint, "not played"))
	}
	t.end()
}

type attemptData struct {
	Date          string   `json:"date"`
	Game          string   `json:"game"`
	Rank          *int     `json:"rank"`
	Player        userText `json:"player"`
	Score         *int     `json:"score"`
	LevelsCleared *int     `json:"levels_cleared"`
	Status        string   `json:"status"`
	Relaxed       bool     `json:"relaxed"`
	Run           int      `json:"run"`
	LongestRun    int      `json:"longest_run"`
	ID            *int64   `json:"id"`
}

func (d attemptData) csv() [][]string {
	return [][]string{fields(d.Date, d.Game, d.Rank, d.Player, d.Score, d.LevelsCleared, d.Status, d.Relaxed, d.Run, d.LongestRun, d.ID)}
}

func (s *sheet) exportChallenges(ctx context.Context, challenges []reports.Challenge) error {
	var rows []attemptData
	for _, c := range challenges {
		date := c.Date.Format(time.DateOnly)
		for _, a := range c.Ranking {
			rows = append(rows, attemptData{date, c.Game, &a.Rank, userText(a.Player), &a.Score, &a.LevelsCleared,
				status(a.Finished), a.Relaxed, a.Days, a.Longest, &a.ID})
		}
		for _, run := range c.Waiting {
			rows = append(rows, attemptData{Date: date, Game: c.Game, Player: userText(run.Player), Status: "not_played",
				Run: run.Days, LongestRun: run.Longest})
		}
	}
	return exportAll(ctx, s, "date,game,rank,player,score,levels_cleared,status,relaxed,run,longest_run,id", rows)
}
