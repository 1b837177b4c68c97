package render

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// listedFixtures is how many fixtures an event's overview names in each of its lists.
const listedFixtures = 8

// AllEvents returns every event, the running ones first.
func (src Source) AllEvents(ctx context.Context, filter reports.Filter) ([]reports.Event, error) {
	all, err := reports.Events(ctx, src.ledger, filter)
	over := slices.DeleteFunc(slices.Clone(all), func(e reports.Event) bool { return !e.Over })
	return append(slices.DeleteFunc(all, func(e reports.Event) bool { return e.Over }), over...), err
}

// EventNamed returns one event, with a sprint's live scores.
func (src Source) EventNamed(ctx context.Context, name string) (reports.Event, error) {
	return src.liveEvent(ctx, reports.Filter{}, name)
}

func (src Source) liveEvent(ctx context.Context, filter reports.Filter, name string) (reports.Event, error) {
	e, err := reports.EventNamed(ctx, src.ledger, filter, name)
	if err == nil {
		_, err = src.Live(ctx, &e)
	}
	return e, err
}

// Live is [eventview.Live].
func (src Source) Live(ctx context.Context, e *reports.Event) (map[int]eventview.Run, error) {
	return eventview.UpdateLiveScores(ctx, src.ledger, e)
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
			s.paragraph(plain, "No events match.")
		case len(all) == 0 && s.InMenu:
			s.paragraph(plain, "No events yet.")
		case len(all) == 0:
			s.advise(plain, "No events yet.", " The organiser starts one with %s.", "event new knockout Friday --game prs --everyone")
		}
		t := s.table(textColumn("Event", 16), textColumn("Kind", 0), textColumn("Game", 11), numberColumn("Players").droppable(1), textColumn("Began", 0).droppable(2), textColumn("State", 20))
		for _, e := range all {
			began := s.day(cmp.Or(e.StartsAt, e.CreatedAt))
			if e.Undrawn {
				began = absent
			}
			t.row(s.name(e.Name), eventview.Kind(e.Kind), s.titles.of(e.Game), strconv.Itoa(len(e.Entrants)), began, eventview.StateWithDate(e, s.localNow()))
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
		switch {
		case e.Undrawn || e.Kind == events.Sprint:
			s.standingsTable(e, e.Standings)
		case e.Kind == events.Knockout:
			s.bracket(e)
			s.fixtureList(e, "At the deadlines", slices.DeleteFunc(eventview.Results(e), func(f events.Fixture) bool { return !f.Reason.AtDeadline() }))
			s.fixtureList(e, "To play", eventview.Playable(e))
		default:
			s.standingsTable(e, e.Standings)
			s.fixtureList(e, "Latest results", eventview.Results(e))
			s.fixtureList(e, "To play", eventview.Playable(e))
		}
		s.nextStep(e)
		return nil
	})
}

func (s *sheet) nextStep(e reports.Event) {
	step, command := "Play yours", "event play "
	switch {
	case e.Over || s.InMenu || e.Undrawn && (!e.SignUp || e.Imported || e.Kind == events.Sprint):
		return
	case e.Undrawn:
		step, command = "Sign up", "event join "
	}
	if len(e.Entrants) > 0 {
		s.line("")
	}
	s.advise(faint, step, " with %s.", command+phrase.ShellWord(s.name(e.Name)))
}

func (s *sheet) localNow() time.Time { return s.Now.In(s.Zone) }

func (s *sheet) eventHeading(e reports.Event) {
	s.heading(0, s.name(e.Name))
	s.paragraph(plain, eventview.Format(e.Event, s.titles.of(e.Game))+": "+eventview.State(e)+".")
	if dates := eventview.Dates(e, s.Zone); dates != "" {
		s.paragraph(plain, dates)
	}
	s.line("")
}

func (s *sheet) fixtureList(e reports.Event, title string, fixtures []events.Fixture) {
	if len(fixtures) == 0 {
		return
	}
	s.line("")
	s.line(s.paint(bold, title))
	for _, f := range fixtures[:min(len(fixtures), listedFixtures)] {
		s.paragraph(plain, eventview.FixtureText(e.Event, f)+eventview.Deadline(e.Event, f, s.localNow()))
	}
	if more := len(fixtures) - listedFixtures; more > 0 && s.InMenu {
		s.paragraph(faint, fmt.Sprintf("And %d more.", more))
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
		s.paragraph(faint, eventview.AwardMark+" awarded, without a game")
	}
	if rule := eventview.ScoringRule(e); rule != "" {
		s.paragraph(faint, rule)
	}
}

func (s *sheet) spanRows(spans []eventview.Span, height int, styleOf func(eventview.Role) style) {
	rows, ends := make([]string, height), make([]int, height)
	for _, span := range spans {
		if span.Text != "" {
			rows[span.Y] += strings.Repeat(" ", max(span.X-ends[span.Y], 0)) + s.paint(styleOf(span.Role), s.name(span.Text))
			ends[span.Y] = span.X + displayWidth(span.Text)
		}
	}
	for _, row := range rows {
		s.line(row)
	}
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
