package event

import (
	"context"

	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
)

// ruling is a change to the event. One that cannot be undone has a warning, and one that needs
// more to be said has ask in place of rule.
type ruling struct {
	label, warning string
	rule           func(context.Context) (done string, err error)
	ask            func()
}

// onPlayer is a ruling by a method of the service that takes an event and a player.
func (sc *screen) onPlayer(label, name string, method func(context.Context, string, string) (string, error)) ruling {
	event := sc.event.Name
	return ruling{label: label, rule: func(ctx context.Context) (string, error) { return method(ctx, event, name) }}
}

// fixtureRulings lists those that fit the fixture under the cursor, and then its players.
func (sc *screen) fixtureRulings() (rulings []ruling) {
	service, e := sc.stage.Client.Events, sc.event
	f, _ := sc.pane.fixture()
	var onPlayers []ruling
	for side, seed := range f.Seeds {
		name, opponent, shown := e.Entrant(seed).Name, e.Entrant(f.Opponent(seed)).Name, eventview.Name(e.Event, seed)
		undo := func(ctx context.Context) (string, error) { return service.UndoAward(ctx, e.Name, name, opponent) }
		switch {
		case e.Kind == events.Sprint:
		case f.Status == events.Awarded && f.Winner == seed && f.Reason != events.Withdrew:
			rulings = append(rulings, ruling{label: "Take back the award to " + shown, rule: undo})
		case f.Status.Playable() || f.Reason.AtDeadline():
			rulings = append(rulings, ruling{label: "Award this fixture to " + shown,
				rule: func(ctx context.Context) (string, error) { return service.Award(ctx, e.Name, name, opponent) }})
			if side == 1 && f.Status.Decided() && f.Winner == 0 {
				rulings = append(rulings, ruling{label: "Reopen this fixture", rule: undo})
			}
		}
		switch {
		case seed == 0:
		case e.Withdrawn(seed):
			onPlayers = append(onPlayers, sc.onPlayer("Bring back "+shown, name, service.UndoWithdrawal))
		case !f.Status.Decided():
			onPlayers = append(onPlayers, sc.onPlayer("Withdraw "+shown, name, service.Withdraw))
		}
	}
	return append(rulings, onPlayers...)
}

// eventRulings lists those on the whole event.
func (sc *screen) eventRulings() (rulings []ruling) {
	s, service, e := sc.stage, sc.stage.Client.Events, sc.event
	onEvent := func(label, warning string, method func(context.Context, string) (string, error)) {
		rulings = append(rulings, ruling{label: label, warning: warning, rule: func(ctx context.Context) (string, error) { return method(ctx, e.Name) }})
	}
	onEntrant := func(label string, method func(context.Context, string, string) (string, error)) {
		var names []string
		for _, s := range e.Standings {
			names = append(names, e.Entrant(s.Seed).Name)
		}
		rulings = append(rulings, ruling{label: label, ask: func() {
			s.Push(stage.NewPicker(s, label, names, "", func(i int) { sc.carryOut(sc.onPlayer(label, names[i], method)) }))
		}})
	}
	if !e.Over && !(e.Kind == events.Sprint && e.SignUp) {
		rulings = append(rulings, ruling{label: "Add a player", ask: func() {
			sc.pick("Who enters "+e.Name+"?", sc.outsiders(), func(name string) { sc.carryOut(sc.onPlayer("", name, service.Add)) })
		}})
	}
	switch {
	case len(e.Entrants) == 0 || e.CalledOff():
	case e.Undrawn:
		onEntrant("Take a player off the list", service.Withdraw)
	default:
		onEntrant("Disqualify a player", service.Disqualify)
	}
	if !e.Over && (e.Undrawn || e.Span > 0 || !e.EndsAt.IsZero()) {
		rulings = append(rulings, ruling{label: "Give it more time", ask: sc.askExtension})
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
	return rulings
}

func (sc *screen) askExtension() {
	s, name := sc.stage, sc.event.Name
	s.Push(&stage.Prompt{Stage: s, Title: name, Question: "Move the dates to come by how much?", Advice: "For example: 10m, 2h, 3d or 1w.",
		Accept: func(typed string) error {
			span, err := dates.ParseSpan(typed)
			if err == nil {
				s.Pop()
				sc.carryOut(ruling{rule: func(ctx context.Context) (string, error) { return s.Client.Events.Extend(ctx, name, span) }})
			}
			return err
		}})
}

func (sc *screen) organise() {
	s, rulings := sc.stage, append(sc.fixtureRulings(), sc.eventRulings()...)
	var labels []string
	for _, r := range rulings {
		labels = append(labels, r.label)
	}
	s.Push(stage.NewPicker(s, "Manage "+sc.event.Name, labels, "", func(i int) { sc.confirm(rulings[i]) }))
}

// confirm carries out a ruling, after any question that it has.
func (sc *screen) confirm(r ruling) {
	switch s := sc.stage; {
	case r.ask != nil:
		r.ask()
	case r.warning == "":
		sc.carryOut(r)
	default:
		s.Push(&stage.Question{Stage: s, Title: sc.event.Name, Text: r.warning, Yes: "yes", No: "no", Answered: func(yes bool) {
			if yes {
				sc.carryOut(r)
			}
		}})
	}
}

// carryOut runs as a job, because it may have to wait for the ledger.
func (sc *screen) carryOut(r ruling) {
	s := sc.stage
	s.Go(func() func() {
		done, err := r.rule(s.Context)
		return func() {
			if s.Top() == sc {
				sc.Tick()
			}
			if s.Top() == sc || len(sc.event.Champions) == 0 { // a ceremony speaks for itself
				s.Report(done, err)
			}
		}
	})
}
