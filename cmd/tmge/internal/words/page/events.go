package page

import (
	"context"
	"html/template"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/reports"
)

// The section's size is bounded by these. Events that no longer fit are only named.
const (
	eventBytes   = 120 << 10
	namedEvents  = 60
	pageFixtures = 12
)

type eventSection struct {
	Whole []template.HTML
	Named []pageEvent
	// Older counts the events that are not even named.
	Older int
}

type pageEvent struct {
	Name, Form, State, Rule, Dates string
	// Sprint shows the table as scores. Entered has the names of an event that is not drawn.
	Sprint, Undrawn bool
	Entered         []string
	// Open unfolds it: those under way are, and the one that ended last.
	Open      bool
	Champions []string
	Rounds    []pageRound
	Table     []pageEntrant
	Lists     []fixtureLines
	Awarded   bool
}

type pageRound struct {
	Title    string
	Fixtures []pageFixture
}

type pageFixture struct {
	Status events.Status
	Sides  [2]pageSide
}

type pageSide struct {
	eventview.Side
	Class string
}

type pageEntrant struct {
	events.Standing
	Player, TieBreak, Note string
}

type fixtureLines struct {
	Title string
	Lines []string
	More  int
}

func (m *maker) addEvents(ctx context.Context) error {
	all, err := m.AllEvents(ctx, m.filter)
	if err != nil || len(all) == 0 {
		return err
	}
	var section eventSection
	room := eventBytes
	for i, e := range all {
		shown := pageEvent{
			Name: sanitized(e.Name), Form: eventview.Form(e.Event, m.Title(e.Game)), State: eventview.State(e),
			Open: !e.Over || i == 0 || !all[i-1].Over,
		}
		if room > 0 {
			if _, err := m.Live(ctx, &e); err != nil {
				return err
			}
			whole, err := m.fragment("event", withDetails(shown, e, m.Now.In(m.Zone)))
			if err != nil {
				return err
			}
			room -= len(whole)
			if room >= 0 {
				section.Whole = append(section.Whole, whole)
				continue
			}
		}
		section.Named = append(section.Named, shown)
	}
	section.Older = max(len(section.Named)-namedEvents, 0)
	section.Named = section.Named[:len(section.Named)-section.Older]
	return m.section("events", "Events", section)
}

func withDetails(shown pageEvent, e reports.Event, now time.Time) pageEvent {
	shown.Champions = convert(e.Champions, func(seed int) string { return e.Entrant(seed).Name })
	shown.Rule, shown.Dates, shown.Sprint, shown.Undrawn = eventview.Rule(e), eventview.Dates(e, now.Location()), e.Kind == events.Sprint, e.Undrawn
	lines := func(title string, fixtures []events.Fixture) fixtureLines {
		tell := func(f events.Fixture) string { return eventview.Tell(e.Event, f) + eventview.Deadline(e.Event, f, now) }
		first := fixtures[:min(len(fixtures), pageFixtures)]
		return fixtureLines{title, convert(first, tell), len(fixtures) - len(first)}
	}
	switch {
	case e.Undrawn:
		shown.Entered = convert(e.Entrants, func(entrant events.Entrant) string { return entrant.Name })
		return shown
	case e.Kind == events.Knockout:
		shown.Rounds = pageRounds(e)
		shown.Awarded = slices.ContainsFunc(e.Fixtures, func(f events.Fixture) bool { return f.Status == events.Awarded })
		if !e.StartsAt.IsZero() {
			shown.Lists = []fixtureLines{lines("To play", eventview.Playable(e))}
		}
		return shown
	case e.Kind == events.League:
		shown.Lists = []fixtureLines{lines("Latest results", eventview.Results(e)), lines("To play", eventview.Playable(e))}
	}
	shown.Table = convert(e.Standings, func(s events.Standing) pageEntrant {
		return pageEntrant{s, e.Entrant(s.Seed).Name, eventview.Among(s), eventview.Note(e, s)}
	})
	return shown
}

func pageRounds(e reports.Event) []pageRound {
	classes := map[eventview.Role]string{eventview.Won: "won", eventview.Lost: "lost", eventview.Line: "none"}
	side := func(f events.Fixture, i int) pageSide {
		s := eventview.SideOf(e, f, i)
		if s.Role == eventview.Due {
			s = eventview.Side{} // the page says that on the fixture itself
		}
		return pageSide{s, classes[s.Role]}
	}
	rounds := make([]pageRound, e.Rounds())
	for _, f := range e.Fixtures {
		round := &rounds[f.Round-1]
		round.Title = eventview.Round(e.Event, f.Round)
		round.Fixtures = append(round.Fixtures, pageFixture{f.Status, [2]pageSide{side(f, 0), side(f, 1)}})
	}
	return rounds
}
