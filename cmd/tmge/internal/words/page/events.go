package page

import (
	"context"
	"fmt"
	"html/template"
	"slices"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
	"tmge/reports"
)

// Running events are always shown in full. Finished ones are until the section reaches eventBytes, and after that only by name.
const (
	eventBytes   = 120 << 10
	namedEvents  = 60
	pageFixtures = 12
)

type eventSection struct {
	Whole []template.HTML
	Named []pageEvent
	Rest  *moreLink
}

type pageEvent struct {
	Anchor, URL, Name, Game, Form, State, Rule, Dates string
	// Command is the one that prints an event which is listed only by name.
	Command string
	// Sprint shows the table as scores. Entered has the players of an event that is not drawn.
	Sprint, Undrawn, Over bool
	Entered               []Badge
	// Open expands the event's details. It is set for running events, and the one that ended last.
	Open               bool
	Champions          []Badge
	Rounds             []pageRound
	Table              []pageEntrant
	Lists              []fixtureLines
	Awarded, TieBreaks bool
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
	Who   Badge
}

type pageEntrant struct {
	events.Standing
	Who            Badge
	TieBreak, Note string
	// Next names whom they can play next, and leads to all their fixtures.
	Next linkedText
}

// linkedText is a sentence with an optional link.
type linkedText struct{ Text, URL string }

type fixtureLines struct {
	Title string
	Lines []linkedText
	Rest  *moreLink
}

func (m *builder) addEvents(ctx context.Context) error { return m.listEvents(ctx, true) }

func (m *builder) addEventList(ctx context.Context) error { return m.listEvents(ctx, false) }

func (m *builder) listEvents(ctx context.Context, withTables bool) error {
	all, err := m.AllEvents(ctx, m.filter)
	if err != nil || len(all) == 0 {
		return err
	}
	var section eventSection
	room, older := eventBytes, 0
	for i, e := range all {
		shown := m.namedEvent(e)
		shown.Open = !e.Over || i == 0 || !all[i-1].Over
		if withTables && (room > 0 || !e.Over) {
			if _, err := m.Live(ctx, &e); err != nil {
				return err
			}
			whole, err := m.fragment("event", m.withDetails(shown, e))
			if err != nil {
				return err
			}
			if room -= len(whole); room >= 0 || !e.Over {
				section.Whole, m.anchors[shown.Anchor] = append(section.Whole, whole), true
				continue
			}
		}
		if e.Over && len(section.Named) >= m.rowLimit(namedEvents) {
			older++
			continue
		}
		section.Named, m.anchors[shown.Anchor] = append(section.Named, shown), true
	}
	section.Rest = m.moreLink("And %s", older, "older event", "results/events?all", "event list --limit 0")
	return m.section("events", "Events", section)
}

func (m *builder) namedEvent(e reports.Event) pageEvent {
	own := eventAddress(e.Key)
	return pageEvent{
		Anchor: own.anchor, URL: m.url(own.path), Name: sanitized(e.Name), Command: "event show " + phrase.ShellWord(sanitized(e.Name)),
		Form: eventview.Format(e.Event, m.Title(e.Game)), State: eventview.StateWithDate(e, m.Now.In(m.Zone)), Game: e.Game, Over: e.Over,
	}
}

// addEvent makes an event's own page, which may begin with all the fixtures of one seed.
func (m *builder) addEvent(e reports.Event, seed int) error {
	if seed >= 1 && seed <= len(e.Entrants) && !e.Undrawn {
		own := slices.DeleteFunc(slices.Clone(e.Fixtures), func(f events.Fixture) bool { return !f.Has(seed) })
		if err := m.section("fixtures", "The fixtures of "+e.Entrant(seed).Name, m.fixtureLines(e.Event, own)); err != nil {
			return err
		}
	}
	title := "Table"
	if e.Undrawn {
		title = "Signed up"
	} else if e.Kind == events.Knockout {
		title = "Bracket"
	}
	return m.section("standing", title, m.withDetails(m.namedEvent(e), e))
}

func (m *builder) entrant(entrant events.Entrant) Badge {
	return m.linked(players.Player{ID: entrant.Player, Name: entrant.Name})
}

func (m *builder) fixtureLines(e events.Event, fixtures []events.Fixture) []linkedText {
	return convert(fixtures, func(f events.Fixture) linkedText {
		told := linkedText{Text: eventview.FixtureText(e, f) + eventview.Deadline(e, f, m.Now.In(m.Zone))}
		if f.Status == events.Played && f.Game != 0 {
			told.URL = m.link(gameAddress(f.Game))
		}
		return told
	})
}

func (m *builder) withDetails(shown pageEvent, e reports.Event) pageEvent {
	shown.Champions = convert(e.Champions, func(seed int) Badge { return m.entrant(e.Entrant(seed)) })
	shown.Rule, shown.Dates, shown.Sprint, shown.Undrawn = eventview.ScoringRule(e), eventview.Dates(e, m.Zone), e.Kind == events.Sprint, e.Undrawn
	if e.Undrawn {
		shown.Entered = convert(e.Entrants, m.entrant)
		return shown
	}
	path, playable := eventAddress(e.Key).path, eventview.Playable(e)
	list := func(title string, fixtures []events.Fixture) fixtureLines {
		first := fixtures[:min(len(fixtures), m.rowLimit(pageFixtures))]
		command := "report fixtures " + phrase.ShellWord(shown.Name)
		return fixtureLines{title, m.fixtureLines(e.Event, first), m.moreLink("And %s", len(fixtures)-len(first), "more fixture", path+"?all", command)}
	}
	// A sprint's table, and a bracket without deadlines, already say what is left to play.
	if e.Kind == events.League || e.Kind == events.Knockout && !e.StartsAt.IsZero() {
		shown.Lists = append(shown.Lists, list("To play", playable))
	}
	if e.Kind == events.League || m.Served {
		shown.Lists = append(shown.Lists, list("Latest results", eventview.Results(e)))
	}
	if e.Kind == events.Knockout {
		shown.Rounds = m.pageRounds(e)
		shown.Awarded = slices.ContainsFunc(e.Fixtures, func(f events.Fixture) bool { return f.Status == events.Awarded })
		return shown
	}
	next := map[int]string{}
	for _, f := range slices.Backward(playable) {
		for _, seed := range f.Seeds {
			next[seed] = e.Entrant(f.Opponent(seed)).Name
		}
	}
	for _, s := range e.Standings {
		own := linkedText{sanitized(next[s.Seed]), m.url(fmt.Sprint(path, "?entrant=", s.Seed))}
		row := pageEntrant{s, m.entrant(e.Entrant(s.Seed)), eventview.TieBreakPoints(s), eventview.Note(e, s), own}
		shown.Table, shown.TieBreaks = append(shown.Table, row), shown.TieBreaks || row.TieBreak != "" && s.Points > 0
	}
	return shown
}

// nextFixtures describes a player's next fixture in each event.
func (m *builder) nextFixtures(ctx context.Context, player players.Player) (lines []linkedText, err error) {
	err = m.Ledger.View(ctx, func(r *repo.Reader) error {
		underWay, err := r.EventsUnderWay(player.ID)
		for _, e := range underWay {
			seed := e.SeedOf(player.ID)
			fixtures, err := r.PlayableFixtures(e, seed)
			if err != nil {
				return err
			}
			if len(fixtures) == 0 {
				continue
			}
			next := m.fixtureLines(e, eventview.Playable(reports.Event{Fixtures: fixtures})[:1])[0]
			own := eventAddress(e.Key)
			own.path += fmt.Sprint("?entrant=", seed)
			lines = append(lines, linkedText{e.Name + ": " + next.Text, m.link(own)})
		}
		return err
	})
	return lines, err
}

func (m *builder) pageRounds(e reports.Event) []pageRound {
	classes := map[eventview.Role]string{eventview.Won: "won", eventview.Lost: "lost", eventview.Line: "none"}
	side := func(f events.Fixture, i int) pageSide {
		s := eventview.SideOf(e, f, i)
		if s.Role == eventview.Due {
			s = eventview.Side{} // the page says that on the fixture itself
		}
		return pageSide{s, classes[s.Role], m.entrant(e.Entrant(s.Seed))}
	}
	rounds := make([]pageRound, e.Rounds())
	for _, f := range e.Fixtures {
		round := &rounds[f.Round-1]
		round.Title = eventview.Round(e.Event, f.Round)
		round.Fixtures = append(round.Fixtures, pageFixture{f.Status, [2]pageSide{side(f, 0), side(f, 1)}})
	}
	return rounds
}
