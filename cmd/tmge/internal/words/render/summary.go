package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// Summary writes the totals of up to limit games, or of all for 0. Filtered to Paper, Rock, Scissors,
// the table is the classic four lines alone.
func (p Printer) Summary(ctx context.Context, filter reports.Filter, limit int) error {
	summaries, err := reports.Summary(ctx, p.ledger, filter)
	if err != nil {
		return err
	}
	InMenuOrder(p.Source, summaries, func(summary reports.GameSummary) string { return summary.Game })
	return printFirst(p, summaries, limit, "game", func(s *sheet, summaries []reports.GameSummary) error {
		tallied := slices.IndexFunc(summaries, func(summary reports.GameSummary) bool { return KindOf(summary.Game).Unscored })
		switch {
		case s.Format != Table:
			return s.exportSummaries(ctx, summaries)
		case len(summaries) == 0 && KindOf(filter.Game).Unscored:
			s.WriteString(ClosingLines(reports.Record{}))
			return s.printEmpty(ctx, "")
		case len(summaries) == 0:
			return s.printEmpty(ctx, noMatch)
		case !KindOf(filter.Game).Unscored:
			s.summaryTable(summaries)
			if tallied >= 0 {
				s.heading(1, s.titles.of(summaries[tallied].Game))
			}
		}
		if tallied < 0 {
			return nil
		}
		return s.closingLines(ctx, filter, summaries[tallied])
	})
}

// closingLines writes the classic four lines, which speak of the computer.
func (s *sheet) closingLines(ctx context.Context, filter reports.Filter, all reports.GameSummary) error {
	filter.Game = all.Game
	record, err := reports.AgainstComputer(ctx, s.ledger, filter)
	if err != nil {
		return err
	}
	s.WriteString(ClosingLines(record))
	if others := all.Played - record.Played; others > 0 && s.Notes != nil && s.Flush() == nil {
		fmt.Fprintf(s.Notes, "These four lines leave out %s between two people.\n", phrase.Count(others, "round"))
	}
	return nil
}

// fullTitlesWidth is the width below which the summary uses the games' short titles.
const fullTitlesWidth = 100

func (s *sheet) summaryTable(summaries []reports.GameSummary) {
	t := s.table(textColumn("Game", 11), numberColumn("Played"), numberColumn("Wins"), numberColumn("Losses"), numberColumn("Ties"), numberColumn("Solo").droppable(3),
		numberColumn("Unfinished").droppable(4), numberColumn("Players").droppable(5), numberColumn("Best").droppable(1), textColumn("Set by", 10).droppable(2))
	unlessZero := func(n int) string {
		if n == 0 {
			return ""
		}
		return strconv.Itoa(n)
	}
	for _, summary := range summaries {
		score, holder, _ := s.highScore(summary.Best)
		if KindOf(summary.Game).Unscored {
			score, holder = "", ""
		}
		title := s.titles.of(summary.Game)
		if s.Width > 0 && s.Width < fullTitlesWidth {
			title = cmp.Or(KindOf(summary.Game).Short, title)
		}
		t.row(title, strconv.Itoa(summary.Played), strconv.Itoa(summary.Wins), strconv.Itoa(summary.Losses),
			strconv.Itoa(summary.Ties), unlessZero(summary.Solo), unlessZero(summary.Unfinished), strconv.Itoa(summary.Players), score, holder)
	}
	t.end()
}

type recordData struct {
	Played int `json:"played"`
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Ties   int `json:"ties"`
}

type highScoreData struct {
	Score  *int       `json:"best_score"`
	Player *userText  `json:"best_player"`
	At     *timestamp `json:"best_at"`
}

func highScoreOf(best *reports.HighScore) highScoreData {
	if best == nil {
		return highScoreData{}
	}
	return highScoreData{&best.Score, new(userText(best.Player)), new(timestampOf(best.At))}
}

type summaryData struct {
	Game string `json:"game"`
	recordData
	Solo       int `json:"solo"`
	Unfinished int `json:"unfinished"`
	Players    int `json:"players"`
	highScoreData
}

func (d summaryData) csv() [][]string {
	return [][]string{fields(d.Game, d.Played, d.Wins, d.Losses, d.Ties, d.Solo, d.Unfinished, d.Players, d.Score, d.Player, d.At)}
}

func (s *sheet) exportSummaries(ctx context.Context, summaries []reports.GameSummary) error {
	var rows []summaryData
	for _, g := range summaries {
		rows = append(rows, summaryData{g.Game, recordData(g.Record), g.Solo, g.Unfinished, g.Players, highScoreOf(g.Best)})
	}
	return exportAll(ctx, s, "game,played,wins,losses,ties,solo,unfinished,players,best_score,best_player,best_at", rows)
}
