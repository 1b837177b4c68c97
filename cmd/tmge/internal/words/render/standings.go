package render

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/reports"
)

// Standings writes up to limit rows of an event's table, or all of them for 0.
func (p Printer) Standings(ctx context.Context, filter reports.Filter, name string, limit int) error {
	e, err := p.liveEvent(ctx, filter, name)
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(slices.Clone(e.Standings), func(row events.Standing) bool {
		return len(filter.Players) > 0 && !slices.Contains(e.Selected, row.Seed)
	})
	return printFirst(p, rows, limit, "player", func(s *sheet, rows []events.Standing) error {
		if s.Format != Table {
			return exportAll(ctx, s, standingColumns, standingsOf(e, rows))
		}
		s.eventHeading(e)
		s.standingsTable(e, rows)
		return nil
	})
}

const notEntered = "Nobody of that name is in this event."

func (s *sheet) standingsTable(e reports.Event, rows []events.Standing) {
	switch {
	case len(rows) == 0 && len(e.Entrants) > 0:
		s.paragraph(plain, notEntered)
		return
	case e.Undrawn && len(rows) > 0:
		s.paragraph(plain, "Entered: "+strings.Join(convert(rows, func(row events.Standing) string { return s.name(e.Entrant(row.Seed).Name) }), ", ")+".")
		return
	case e.Undrawn:
		return
	}
	t := s.table(numberColumn("Rank"), textColumn("Player", 12), numberColumn("Played").droppable(1), numberColumn("Wins"), numberColumn("Ties").droppable(2),
		numberColumn("Losses").droppable(3), numberColumn("Points"), numberColumn(eventview.TieBreak), textColumn("Notes", 9))
	if e.Kind == events.Sprint {
		t = s.table(numberColumn("Rank"), textColumn("Player", 12), numberColumn("Score"), textColumn("Notes", 9))
	}
	for _, row := range rows {
		name, ties, points := s.name(e.Entrant(row.Seed).Name), strconv.Itoa(row.Ties), strconv.Itoa(row.Points)
		if slices.Contains(e.Champions, row.Seed) {
			name = s.paint(green, name)
		}
		if e.Kind == events.Sprint {
			t.row(strconv.Itoa(row.Rank), name, strconv.Itoa(row.Score), eventview.Note(e, row))
			continue
		}
		if e.Kind == events.Knockout {
			ties, points = "", ""
		}
		t.row(strconv.Itoa(row.Rank), name, strconv.Itoa(row.Played), strconv.Itoa(row.Wins), ties, strconv.Itoa(row.Losses),
			points, eventview.TieBreakPoints(row), eventview.Note(e, row))
	}
	t.end()
	if rule := eventview.ScoringRule(e); rule != "" {
		s.paragraph(faint, rule)
	}
}

// Fixtures writes up to limit fixtures of an event, or all of them for 0.
func (p Printer) Fixtures(ctx context.Context, filter reports.Filter, name string, limit int) error {
	e, err := p.liveEvent(ctx, filter, name)
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(slices.Clone(e.Fixtures), func(f events.Fixture) bool {
		return len(filter.Players) > 0 && !slices.ContainsFunc(e.Selected, f.Has)
	})
	return printFirst(p, rows, limit, "fixture", func(s *sheet, rows []events.Fixture) error {
		if s.Format != Table {
			return exportAll(ctx, s, fixtureColumns, fixturesOf(e, rows))
		}
		s.eventHeading(e)
		if len(filter.Players) > 0 && len(e.Selected) == 0 {
			s.paragraph(plain, notEntered)
		}
		t := s.table(textColumn("Round", 0), textColumn("Player", 10), textColumn("Opponent", 10), textColumn("Status", 0), textColumn("Winner", 10),
			numberColumn("Score").droppable(1), numberColumn("ID").droppable(2), textColumn("Due", 0), textColumn("Waiting for", 11))
		for i, f := range fixturesOf(e, rows) {
			score, id, due, awaited := "", "", eventview.DueText(rows[i], s.localNow()), ""
			if f.OpponentScore != nil {
				score = fmt.Sprintf("%d-%d", *f.Score, *f.OpponentScore)
			} else if f.Score != nil {
				score = strconv.Itoa(*f.Score)
			}
			if len(f.WaitingFor) == 1 {
				awaited = s.name(string(f.WaitingFor[0]))
			} else if due != "" {
				awaited = "both"
			}
			if f.GameID != nil {
				id = strconv.FormatInt(*f.GameID, 10)
			}
			t.row(strings.TrimPrefix(eventview.Round(e.Event, f.Round), "Round "), s.nameOrAbsent(f.Player), s.nameOrAbsent(f.Opponent),
				f.Status, s.nameOrAbsent(f.Winner), score, id, due, awaited)
		}
		t.end()
		return nil
	})
}

func (s *sheet) nameOrAbsent(name *userText) string {
	if name == nil {
		return absent
	}
	return s.name(string(*name))
}
