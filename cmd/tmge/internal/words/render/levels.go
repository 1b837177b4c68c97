package render

import (
	"context"
	"strconv"
	"strings"

	"tmge/reports"
)

// Levels writes the attempts, clear rate and record of up to limit match-3 levels, or of all for 0.
func (p Printer) Levels(ctx context.Context, filter reports.Filter, limit int) error {
	levels, err := reports.Levels(ctx, p.ledger, filter)
	if err != nil {
		return err
	}
	InMenuOrder(p.Source, levels, func(level reports.Level) string { return level.Game })
	return printFirst(p, levels, limit, "level", func(s *sheet, levels []reports.Level) error {
		if s.Format != Table {
			const header = "game,level,attempts,clears,clear_rate,hints,rockets,bombs,sprinkles,longest_cascade,best_score,best_player,best_at"
			return exportAll(ctx, s, header, convert(levels, levelOf))
		}
		if len(levels) == 0 {
			return s.printEmpty(ctx, "No finished match-3 levels match.")
		}
		var t *table
		for i, level := range levels {
			if i == 0 || level.Game != levels[i-1].Game {
				s.heading(i, s.titles.of(level.Game))
				t = s.table(numberColumn("Level"), numberColumn("Attempts"), numberColumn("Cleared").droppable(2), numberColumn("Clear rate"), textColumn("", 0).droppable(4),
					numberColumn("Record"), textColumn("Holder", 17).droppable(1), textColumn("Set on", 0).droppable(3))
			}
			score, holder, day := s.highScore(level.Best)
			t.row(strconv.Itoa(level.Level), strconv.Itoa(level.Attempts), strconv.Itoa(level.Clears), percent(level.ClearRate()),
				s.bar(level.ClearRate()), score, holder, s.paint(faint, day))
			if i == len(levels)-1 || level.Game != levels[i+1].Game {
				t.end()
			}
		}
		return nil
	})
}

// bar draws a fraction from 0 to 1. It is left out of piped output.
func (s *sheet) bar(share float64) string {
	const length = 10
	if s.Width == 0 {
		return ""
	}
	full := min(max(int(share*length+0.5), 0), length)
	return s.paint(green, strings.Repeat(s.glyph("■", "#"), full)) + s.paint(faint, strings.Repeat(s.glyph("·", "."), length-full))
}

type levelData struct {
	Game           string  `json:"game"`
	Level          int     `json:"level"`
	Attempts       int     `json:"attempts"`
	Clears         int     `json:"clears"`
	ClearRate      float64 `json:"clear_rate"`
	Hints          int     `json:"hints"`
	Rockets        int     `json:"rockets"`
	Bombs          int     `json:"bombs"`
	Sprinkles      int     `json:"sprinkles"`
	LongestCascade int     `json:"longest_cascade"`
	highScoreData
}

func (d levelData) csv() [][]string {
	return [][]string{fields(d.Game, d.Level, d.Attempts, d.Clears, d.ClearRate, d.Hints, d.Rockets, d.Bombs, d.Sprinkles,
		d.LongestCascade, d.Score, d.Player, d.At)}
}

func levelOf(l reports.Level) levelData {
	return levelData{l.Game, l.Level, l.Attempts, l.Clears, l.ClearRate(), l.Hints, l.Rockets, l.Bombs, l.Sprinkles,
		l.LongestCascade, highScoreOf(l.Best)}
}
