package page

import (
	"context"
	"html/template"
	"slices"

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
	Name, Form, State, Rule string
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
			whole, err := m.fragment("event", withDetails(shown, e))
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

func withDetails(shown pageEvent, e reports.Event) pageEvent {
	shown.Champions = convert(e.Champions, func(seed int) string { return e.Entrant(seed).Name })
	if e.Kind == events.Knockout {
		shown.Rounds = pageRounds(e)
		shown.Awarded = slices.ContainsFunc(e.Fixtures, func(f events.Fixture) bool { return f.Status == events.Awarded })
		return shown
	}
	shown.Rule = eventview.Rule(e)
	shown.Table = convert(e.Standings, func(s events.Standing) pageEntrant {
		return pageEntrant{s, e.Entrant(s.Seed).Name, eventview.Among(s), eventview.Note(e, s)}
	})
	lines := func(title string, fixtures []events.Fixture) fixtureLines {
		first := fixtures[:min(len(fixtures), pageFixtures)]
		return fixtureLines{title, convert(first, func(f events.Fixture) string { return eventview.Tell(e.Event, f) }), len(fixtures) - len(first)}
	}
	shown.Lists = []fixtureLines{lines("Latest results", eventview.Results(e)), lines("To play", eventview.Playable(e))}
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
