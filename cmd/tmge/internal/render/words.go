package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/games"
	"tmge/players"
	"tmge/reports"
)

// style is an SGR parameter. The colours are the terminal's own, so they suit its background.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	accent style = "1;35"
)

func (s *sheet) paint(style style, text string) string {
	if !s.Colour || style == plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[m"
}

func (s *sheet) glyph(unicode, ascii string) string {
	if s.ASCII {
		return ascii
	}
	return unicode
}

// wrap breaks text at spaces only, which keeps flags and dates whole.
func (s *sheet) wrap(text string, width int) (lines []string) {
	if s.Width == 0 || cells(text) <= width {
		return []string{text}
	}
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && cells(lines[last])+1+cells(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, s.cut(word, max(width, 1)))
		}
	}
	return lines
}

// prose writes text that may be wrapped.
func (s *sheet) prose(style style, text string) {
	for _, line := range s.wrap(text, s.Width) {
		s.line(s.paint(style, line))
	}
}

// heading begins the nth section of a report, from 0.
func (s *sheet) heading(n int, text string) {
	if n > 0 {
		s.line("")
	}
	s.prose(accent, text)
}

// name makes stored text fit for a terminal, even if it was edited in another program.
func (s *sheet) name(text string) string {
	if isPrintableASCII(text) {
		return text
	}
	text = narrate.Harmless(strings.ReplaceAll(text, "\t", " "))
	rightToLeft := func(r rune) bool {
		return unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko)
	}
	if s.Width > 0 && !s.ASCII && strings.ContainsFunc(text, rightToLeft) {
		text += "\u200e" // or the figures that follow would join the name's direction
	}
	return text
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func cells(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

// titles knows the games by ID. A ledger may hold others, which keep their ID and come last.
type titles []games.Game

func newTitles() titles { return play.Games() }

func (t titles) place(id string) int {
	if i := slices.IndexFunc(t, func(game games.Game) bool { return game.ID == id }); i >= 0 {
		return i
	}
	return len(t)
}

func (t titles) of(id string) string {
	if i := t.place(id); i < len(t) {
		return t[i].Title
	}
	return strings.Trim(strconv.Quote(id), `"`)
}

func inMenuOrder[Row any](t titles, rows []Row, game func(Row) string) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(t.place(game(a)), t.place(game(b))) })
}

// isThrows says that a game's scores, 0 or 1, are not worth showing.
func isThrows(id string) bool { return play.FamilyOf(games.Game{ID: id}) == play.Throws }

const absent = "-"

func (s *sheet) minute(t time.Time) string { return t.In(s.Zone).Format("2006-01-02 15:04") }
func (s *sheet) day(t time.Time) string    { return t.In(s.Zone).Format(time.DateOnly) }

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 0, 64) + "%" }

func winRate(record reports.Record) string {
	if rate, ok := record.WinRate(); ok {
		return percent(rate)
	}
	return absent
}

func optional(figure *int) string {
	if figure == nil {
		return absent
	}
	return strconv.Itoa(*figure)
}

// Rating shows a rating rounded, and with "?" while it is provisional.
func Rating(rating players.Rating) string {
	text := strconv.FormatFloat(rating.Value, 'f', 0, 64)
	if rating.Provisional() {
		text += "?"
	}
	return text
}

func optionalRating(rating *players.Rating) string {
	if rating == nil {
		return absent
	}
	return Rating(*rating)
}

func (s *sheet) highScore(best *reports.HighScore) (score, holder, day string) {
	if best == nil {
		return absent, absent, absent
	}
	return strconv.Itoa(best.Score), s.name(best.Player), s.day(best.At)
}

// ClosingLines returns the classic four lines of Paper, Rock, Scissors, each with its newline.
func ClosingLines(record reports.Record) string {
	return fmt.Sprintf("Games played:    %d\nWins for you:    %d\nWins for me:     %d\nTied games:      %d\n",
		record.Played, record.Wins, record.Losses, record.Ties)
}
