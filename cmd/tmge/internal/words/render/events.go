package render

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// listedFixtures is how many fixtures an event's overview names in each of its lists.
const listedFixtures = 8

// AllEvents returns every event as it stands, those under way first.
func (src Source) AllEvents(ctx context.Context, filter reports.Filter) ([]reports.Event, error) {
	all, err := reports.Events(ctx, src.ledger, filter)
	over := slices.DeleteFunc(slices.Clone(all), func(e reports.Event) bool { return !e.Over })
	return append(slices.DeleteFunc(all, func(e reports.Event) bool { return e.Over }), over...), err
}

// EventNamed returns one event as it stands.
func (src Source) EventNamed(ctx context.Context, name string) (reports.Event, error) {
	return reports.EventNamed(ctx, src.ledger, reports.Filter{}, name)
}

// Events lists up to limit events, or all of them for 0.
func (p Printer) Events(ctx context.Context, filter reports.Filter, limit int) error {
	all, err := p.AllEvents(ctx, filter)
	if err != nil {
		return err
	}
	return printFirst(p, all, limit, "event", func(s *sheet, all []reports.Event) error {
		switch {
		case s.Format != Table:
			return s.exportEvents(ctx, all)
		case len(all) == 0 && (filter.Game != "" || len(filter.Players) > 0 || !filter.Since.IsZero() || !filter.Until.IsZero()):
			s.prose(plain, "No events match.")
		case len(all) == 0 && s.Browsing:
			s.prose(plain, "No events yet.")
		case len(all) == 0:
			s.prose(plain, "No events yet. The organiser starts one with `tmge event new knockout Friday --game prs --everyone`.")
		}
		t := s.table(words("Event", 16), words("Kind", 0), words("Game", 11), figure("Players").droppable(1), words("Began", 0).droppable(2), words("State", 20))
		for _, e := range all {
			t.row(s.name(e.Name), eventview.Kind(e.Kind), s.titles.of(e.Game), strconv.Itoa(len(e.Entrants)), s.day(e.CreatedAt), eventview.State(e))
		}
		t.end()
		return nil
	})
}

// Event writes an event's bracket or table, and what is to be played next.
func (p Printer) Event(ctx context.Context, name string) error {
	e, err := p.EventNamed(ctx, name)
	if err != nil {
		return err
	}
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return s.exportOverview(ctx, e)
		}
		s.eventHeading(e)
		if e.Kind == events.Knockout {
			s.bracket(e)
		} else {
			s.standingsTable(e, e.Standings)
			s.fixtureList(e, "Latest results", eventview.Results(e))
		}
		s.fixtureList(e, "To play", eventview.Playable(e))
		if !e.Over && !s.Browsing {
			s.line("")
			s.advise(faint, "Play yours", " with %s.", "event play "+phrase.ShellWord(s.name(e.Name)))
		}
		return nil
	})
}

func (s *sheet) eventHeading(e reports.Event) {
	s.heading(0, s.name(e.Name))
	s.prose(plain, eventview.Form(e.Event, s.titles.of(e.Game))+": "+eventview.State(e)+".")
	s.line("")
}

func (s *sheet) fixtureList(e reports.Event, title string, fixtures []events.Fixture) {
	if len(fixtures) == 0 {
		return
	}
	s.line("")
	s.line(s.paint(bold, title))
	for _, f := range fixtures[:min(len(fixtures), listedFixtures)] {
		s.prose(plain, eventview.Tell(e.Event, f))
	}
	if more := len(fixtures) - listedFixtures; more > 0 && s.Browsing {
		s.prose(faint, fmt.Sprintf("And %d more.", more))
	} else if more > 0 {
		s.advise(faint, fmt.Sprintf("And %d more", more), "; %s lists all.", "report fixtures "+phrase.ShellWord(s.name(e.Name)))
	}
}

func (s *sheet) bracket(e reports.Event) {
	width := cmp.Or(s.Width, math.MaxInt)
	parts := eventview.Parts(e, width)
	for i, part := range parts {
		if i > 0 {
			s.line("")
		}
		b := eventview.Layout(e, part, width, s.ASCII)
		s.spanRows(b.Titles, 1, func(eventview.Role) style { return bold })
		s.spanRows(b.Spans, b.Height, func(role eventview.Role) style {
			return map[eventview.Role]style{
				eventview.Line: faint, eventview.Lost: faint, eventview.Won: bold, eventview.Due: green, eventview.Champion: accent,
			}[role]
		})
	}
	if slices.ContainsFunc(e.Fixtures, func(f events.Fixture) bool { return f.Status == events.Awarded }) {
		s.prose(faint, eventview.AwardMark+" awarded, without a game")
	}
}

func (s *sheet) spanRows(spans []eventview.Span, height int, styleOf func(eventview.Role) style) {
	rows, ends := make([]string, height), make([]int, height)
	for _, span := range spans {
		if span.Text != "" {
			rows[span.Y] += strings.Repeat(" ", max(span.X-ends[span.Y], 0)) + s.paint(styleOf(span.Role), s.name(span.Text))
			ends[span.Y] = span.X + cells(span.Text)
		}
	}
	for _, row := range rows {
		s.line(row)
	}
}

// Standings writes up to limit rows of an event's table, or all of them for 0.
func (p Printer) Standings(ctx context.Context, filter reports.Filter, name string, limit int) error {
	e, err := reports.EventNamed(ctx, p.ledger, filter, name)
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
	if len(rows) == 0 {
		s.prose(plain, notEntered)
		return
	}
	t := s.table(figure("Rank"), words("Player", 12), figure("Played").droppable(1), figure("Wins"), figure("Ties").droppable(2),
		figure("Losses").droppable(3), figure("Points"), figure("Among"), words("Notes", 9))
	for _, row := range rows {
		name, ties, points := s.name(e.Entrant(row.Seed).Name), strconv.Itoa(row.Ties), strconv.Itoa(row.Points)
		if slices.Contains(e.Champions, row.Seed) {
			name = s.paint(green, name)
		}
		if e.Kind == events.Knockout {
			ties, points = "", ""
		}
		t.row(strconv.Itoa(row.Rank), name, strconv.Itoa(row.Played), strconv.Itoa(row.Wins), ties, strconv.Itoa(row.Losses),
			points, eventview.Among(row), eventview.Note(e, row))
	}
	t.end()
	if rule := eventview.Rule(e); rule != "" {
		s.prose(faint, rule)
	}
}

// Fixtures writes up to limit fixtures of an event, or all of them for 0.
func (p Printer) Fixtures(ctx context.Context, filter reports.Filter, name string, limit int) error {
	e, err := reports.EventNamed(ctx, p.ledger, filter, name)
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
			s.prose(plain, notEntered)
		}
		t := s.table(words("Round", 0), words("Player", 10), words("Opponent", 10), words("Status", 0), words("Winner", 10),
			figure("Score").droppable(1), figure("ID").droppable(2))
		for _, f := range fixturesOf(e, rows) {
			score, id := "", ""
			if f.Score != nil {
				score = fmt.Sprintf("%d-%d", *f.Score, *f.OpponentScore)
			}
			if f.GameID != nil {
				id = strconv.FormatInt(*f.GameID, 10)
			}
			t.row(strings.TrimPrefix(eventview.Round(e.Event, f.Round), "Round "), s.nameOrAbsent(f.Player), s.nameOrAbsent(f.Opponent),
				f.Status, s.nameOrAbsent(f.Winner), score, id)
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

// titlesWon names the latest of a player's titles.
func (p Printer) titlesWon(titles []repo.Title) string {
	const named = 5
	var won []string
	for _, title := range titles[:min(len(titles), named)] {
		kind := eventview.Kind(title.Kind)
		if title.Shared {
			kind = "shared " + kind
		}
		won = append(won, fmt.Sprintf("%s (%s, %s)", p.name(title.Event), kind, p.day(title.At)))
	}
	if len(titles) > named {
		won = append(won, fmt.Sprintf("and %d more", len(titles)-named))
	}
	return strings.Join(won, ", ")
}
