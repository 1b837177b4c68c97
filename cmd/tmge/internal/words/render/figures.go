package render

import (
	"fmt"
	"strconv"
	"time"

	"tmge/players"
	"tmge/reports"
)

const absent = "-"

func (s *sheet) minute(t time.Time) string { return t.In(s.Zone).Format("2006-01-02 15:04") }
func (p Printer) day(t time.Time) string   { return t.In(p.Zone).Format(time.DateOnly) }

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 0, 64) + "%" }

// WinRate shows the share of wins, or a dash if there is none.
func WinRate(record reports.Record) string {
	if rate, ok := record.WinRate(); ok {
		return percent(rate)
	}
	return absent
}

// Optional shows a figure, or a dash for nil.
func Optional(figure *int) string {
	if figure == nil {
		return absent
	}
	return strconv.Itoa(*figure)
}

// RatingText shows a rating rounded, and with "?" while it is provisional.
func RatingText(rating players.Rating) string {
	text := strconv.FormatFloat(rating.Value, 'f', 0, 64)
	if rating.Provisional() {
		text += "?"
	}
	return text
}

// OptionalRating is [RatingText], or a dash for nil.
func OptionalRating(rating *players.Rating) string {
	if rating == nil {
		return absent
	}
	return RatingText(*rating)
}

func (p Printer) highScore(best *reports.HighScore) (score, holder, day string) {
	if best == nil {
		return absent, absent, absent
	}
	return strconv.Itoa(best.Score), p.name(best.Player), p.day(best.At)
}

// ClosingLines returns the classic four lines of Paper, Rock, Scissors, each with its newline.
func ClosingLines(record reports.Record) string {
	return fmt.Sprintf("Games played:    %d\nWins for you:    %d\nWins for me:     %d\nTied games:      %d\n",
		record.Played, record.Wins, record.Losses, record.Ties)
}
