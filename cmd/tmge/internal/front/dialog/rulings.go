package dialog

import (
	"context"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/reports"
)

// ManageAny asks for an event in which the client may rule, and then for the ruling.
func (d Dialogs) ManageAny() (Step, error) {
	all, err := d.Reports.AllEvents(d.Context, reports.Filter{})
	m := Menu{Title: "Which event? You make no ruling in one that you entered."}
	for _, listed := range all {
		if d.Client.Events.MayRuleIn(listed.Event) {
			m.addOpener(listed.Name+": "+eventview.StateWithDate(listed, d.Client.Now()), func() (Step, error) { return d.manageByName(listed.Name) })
		}
	}
	return m.orElse("There is no event to manage. You make no ruling in one that you entered."), err
}

// manageByName is [Dialogs.Manage] for a screen that has no cursor to pick the fixture.
func (d Dialogs) manageByName(name string) (Step, error) {
	e, err := d.Client.Events.Event(d.Context, name)
	if err != nil {
		return nil, err
	}
	m, fixtures := Menu{Title: "Manage " + e.Name}, Menu{Title: "Which fixture?"}
	for _, f := range e.Fixtures {
		rulings := Menu{Title: eventview.Describe(e, f)}
		if d.addFixtureRulings(&rulings, e, f); len(rulings.Choices) > 0 {
			fixtures.add(rulings.Title+eventview.Deadline(e.Event, f, d.Client.Now()), rulings)
		}
	}
	if len(fixtures.Choices) > 0 {
		m.add("Award a fixture, withdraw a player, or undo that", fixtures)
	}
	d.addEventRulings(&m, e)
	return m, nil
}

// Manage offers the rulings on a fixture, which may be the zero value, and then those on its event.
func (d Dialogs) Manage(e reports.Event, f events.Fixture) Menu {
	m := Menu{Title: "Manage " + e.Name}
	d.addFixtureRulings(&m, e, f)
	d.addEventRulings(&m, e)
	return m
}

// OnPlayer binds a method of the event service to an event. The result makes the [Change] for a player's name.
func (d Dialogs) OnPlayer(e reports.Event, method func(ctx context.Context, event, player string) (string, error)) func(name string) Step {
	return func(name string) Step {
		return Change(func() (string, error) { return method(d.Context, e.Name, name) })
	}
}

func (d Dialogs) addFixtureRulings(m *Menu, e reports.Event, f events.Fixture) {
	service := d.Client.Events
	var onPlayers Menu
	for side, seed := range f.Seeds {
		name, opponent := e.Entrant(seed).Name, e.Entrant(f.Opponent(seed)).Name
		undo := Change(func() (string, error) { return service.UndoAward(d.Context, e.Name, name, opponent) })
		switch {
		case e.Kind == events.Sprint:
		case f.Status == events.Awarded && f.Winner == seed && f.Reason != events.ReasonWithdrew:
			m.add("Take back the award to "+name, undo)
		case f.Status.Playable() || f.Reason.AtDeadline():
			m.add("Award this fixture to "+name, Change(func() (string, error) { return service.Award(d.Context, e.Name, name, opponent) }))
			if side == 1 && f.Status.Decided() && f.Winner == 0 {
				m.add("Reopen this fixture", undo)
			}
		}
		switch {
		case seed == 0:
		case e.Withdrawn(seed):
			onPlayers.add("Bring back "+name, d.OnPlayer(e, service.UndoWithdrawal)(name))
		case !f.Status.Decided():
			onPlayers.add("Withdraw "+name, d.OnPlayer(e, service.Withdraw)(name))
		}
	}
	m.Choices = append(m.Choices, onPlayers.Choices...)
}

func (d Dialogs) addEventRulings(m *Menu, e reports.Event) {
	service := d.Client.Events
	onEvent := func(label, warning string, method func(context.Context, string) (string, error)) {
		m.add(label, Confirmation{warning, func() (string, error) { return method(d.Context, e.Name) }})
	}
	onEntrant := func(label string, rule func(name string) Step) {
		entrants := Menu{Title: label}
		for _, s := range e.Standings {
			entrants.add(e.Entrant(s.Seed).Name, rule(e.Entrant(s.Seed).Name))
		}
		m.add(label, entrants)
	}
	if !e.Over && !(e.Kind == events.Sprint && e.SignUp) {
		m.add("Add a player", d.PickPlayer("Who enters "+e.Name+"?", d.NonEntrants(e), d.OnPlayer(e, service.Add)))
	}
	switch {
	case len(e.Entrants) == 0 || e.CalledOff():
	case e.Undrawn:
		onEntrant("Take a player off the list", d.OnPlayer(e, service.Withdraw))
	default:
		onEntrant("Disqualify a player", d.OnPlayer(e, service.Disqualify))
	}
	if !e.Over && (e.Undrawn || e.RoundLength > 0 || !e.EndsAt.IsZero()) {
		m.add("Move the deadlines", Question{"Later by how much?", SpanAdvice, func(typed string) (Step, error) {
			span, err := dates.ParseSpan(typed)
			return Change(func() (string, error) { return service.Extend(d.Context, e.Name, span) }), err
		}})
	}
	if e.Series.Every != "" {
		onEvent("End the series", "Make the one that is open now the last of "+e.Series.Name+"?", service.EndSeries)
	}
	if e.Open() {
		onEvent("Call it off", "Call off "+e.Name+" for good?", service.Close)
	} else if e.Kind != events.Knockout && !e.Over {
		onEvent("Close the "+eventview.Kind(e.Kind), "End "+e.Name+" as it stands, for good?", service.Close)
	}
	onEvent("Remove the event", "Forget "+e.Name+" for good? Its games are kept.", service.Remove)
}

// NonEntrants returns the names of the people who are not in an event.
func (d Dialogs) NonEntrants(e reports.Event) []string {
	return app.Names(slices.DeleteFunc(d.Client.People(), func(person app.Person) bool { return e.SeedOf(person.ID) != 0 }))
}

// PickPlayer asks for one of some names or, at a keyboard, a new one.
func (d Dialogs) PickPlayer(question string, names []string, picked func(name string) Step) Step {
	m := Menu{Title: question}
	for _, name := range names {
		m.addOpener(name, func() (Step, error) { return picked(name), nil })
	}
	if d.Client.MemberID() == 0 {
		m.add("Someone new", Question{Text: question, Answer: func(name string) (Step, error) {
			person, err := d.Client.LookupOrAdd(name)
			if err != nil {
				return nil, err
			}
			return picked(person.Name), nil
		}})
	}
	return m.orElse("Every player is in it already.")
}
