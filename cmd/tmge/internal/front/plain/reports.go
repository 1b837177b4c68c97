package plain

import (
	"bytes"
	"errors"
	"strings"

	"tmge/reports"
)

const (
	leaderboardRows    = 10
	memberStatsEntries = 2000
)

func (s *Screens) stats() error {
	printer, pages := s.Printer, &pager{Screens: s}
	if s.Client.MemberID() == 0 {
		printer.Out = pages
		return printer.Stats(s.ctx, reports.Filter{}, 0)
	}
	// A member who waits at "More" must not keep a read of the club's ledger open.
	var text bytes.Buffer
	printer.Out = &text
	if err := printer.Stats(s.ctx, reports.Filter{}, memberStatsEntries); err != nil {
		return err
	}
	_, err := text.WriteTo(pages)
	return err
}

func (s *Screens) leaderboards() error {
	printer := s.Printer
	printer.Out = &pager{Screens: s}
	return printer.Leaderboard(s.ctx, reports.Filter{}, reports.Ranking{Limit: leaderboardRows})
}

// pager stops after each screenful. If the reader has had enough, its write fails with errQuit.
type pager struct {
	*Screens
	shown int
}

func (p *pager) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		if p.Height > 2 && p.shown >= p.Height-2 {
			if err := p.askForMore(); err != nil {
				return 0, err
			}
			p.shown = 0
		}
		p.write(string(line))
		p.shown += bytes.Count(line, []byte("\n"))
	}
	return len(text), p.outputErr
}

func (p *pager) askForMore() error {
	more, err := askFor(p.Screens, "More (Enter, or N to stop)?", func(answer string) (bool, error) {
		if answer == "" || strings.EqualFold(answer, "q") {
			return answer == "", nil
		}
		if more, err := parseYesNo(answer); err == nil {
			return more, nil
		}
		return false, errors.New("press Enter for more, or type n to stop")
	})
	if err == nil && !more {
		return errQuit
	}
	return err
}
