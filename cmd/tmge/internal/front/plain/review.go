package plain

import (
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
	"tmge/repo"
)

// Review prints a sentence on each player, each swap beside the best one, the costliest misses on
// their boards, and each player's accuracy. The summary comes last, where a terminal leaves it in sight.
func Review(out io.Writer, record repo.Record, report bots.Report) error {
	s := &Screens{Config: Config{Out: out}}
	s.print("Review of game %d: %s\n", record.ID, narrate.Title(record)+voidRemark(record))
	if len(report.Swaps) > 0 {
		for _, seat := range report.Seats {
			s.printWrapped("", narrate.ReviewSummary(record.Players[seat.Seat-1], seat))
		}
		s.println()
		s.printWrapped("", narrate.ExpectLegend(report.Swaps[0].Position))
	}
	for _, swap := range report.Swaps {
		if swap.Number == 1 {
			s.print("\nLevel %d, %s\n", swap.View.Level, record.Players[swap.View.Seat-1])
			s.println("Swap  Played     Expect  Best       Expect  Loss  Verdict")
		}
		s.print("%4d  %-9s  %6.1f  %-9s  %6.1f  %4.1f  %s\n",
			swap.Number, swap.Played, swap.PlayedScore, swap.Best, swap.BestScore, swap.Loss, swap.Verdict)
		if swap.IsMiss() || swap.Hinted || swap.FollowsTip() {
			s.printWrapped("      ", narrate.WhyBetter(swap))
		}
	}
	misses := slices.DeleteFunc(slices.Clone(report.Misses), func(miss bots.SwapReview) bool { return !miss.IsMiss() })
	if len(misses) == 0 && len(report.Swaps) > 0 {
		s.println("", narrate.NoMisses)
	} else if len(misses) > 0 {
		s.println("", "The costliest misses")
	}
	for _, miss := range misses {
		s.println("", narrate.Miss(record.Players[miss.View.Seat-1], miss))
		if miss.HasGoals() {
			s.println(narrate.LevelStatus(miss.View))
		}
		s.print("Played (%s), but best was [%s].\n", miss.Played, miss.Best)
		s.println(boardOfMiss(miss))
		s.printWrapped("", narrate.WhyBetter(miss))
	}
	s.println()
	for _, seat := range report.Seats {
		s.println(narrate.Accuracy(record.Players[seat.Seat-1], seat))
	}
	s.println(narrate.AccuracyScale)
	return s.outputErr
}

// boardOfMiss marks the swap played with ( ) and the best one with [ ].
func boardOfMiss(miss bots.SwapReview) string {
	return narrate.MarkedBoard(miss.View.Board, func(cell match3.Cell, tile string) string {
		if cell == miss.Best.From || cell == miss.Best.To() {
			tile = "[" + tile + "]"
		}
		if miss.Played != miss.Best && (cell == miss.Played.From || cell == miss.Played.To()) {
			tile = "(" + tile + ")"
		}
		return tile
	})
}

// printWrapped keeps sentences within 80 columns.
func (s *Screens) printWrapped(indent, text string) {
	for line := range strings.SplitSeq(ansi.Wordwrap(text, 79-len(indent), ""), "\n") {
		s.println(indent + line)
	}
}
