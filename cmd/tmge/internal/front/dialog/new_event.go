package dialog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
)

// Examples of what may be typed for an event.
const (
	NameAdvice = "For example: Friday, or March league."
	WhenAdvice = "For example: 2h, 12:30, friday 12:30 or 2026-03-01."
	SpanAdvice = "For example: 10m, 2h, 3d or 1w."
)

// GamesFor returns the games in which a kind of event can be played.
func GamesFor(kind events.Kind) []*kinds.Kind {
	return slices.DeleteFunc(kinds.All(), func(game *kinds.Kind) bool { return app.EventPlan{Kind: kind, Game: game}.Check() != nil })
}

// NewEvent asks for an event's settings one at a time, for a screen that cannot show a form.
// Each step takes the plan so far by value, so a refused answer leaves nothing behind.
func (d Dialogs) NewEvent() (Step, error) {
	return Question{"What is the event called?", NameAdvice, func(name string) (Step, error) {
		m := Menu{Title: "What kind of event is it?"}
		for _, kind := range []events.Kind{events.Knockout, events.League, events.Sprint} {
			games := Menu{Title: "In which game?"}
			for _, game := range GamesFor(kind) {
				games.add(game.Title, d.askWins(app.EventPlan{Name: name, Kind: kind, Game: game}))
			}
			m.add(phrase.Capital(eventview.Kind(kind)), games)
		}
		return m, d.Client.Events.CheckName(d.Context, name)
	}}, nil
}

func (d Dialogs) askWins(plan app.EventPlan) Step {
	if !plan.Game.Newest().Match {
		return d.askStart(plan)
	}
	m := Menu{Title: "How long is a match?"}
	for plan.Wins = 1; plan.Wins <= app.DefaultWins+2; plan.Wins++ {
		m.add("First to "+strconv.Itoa(plan.Wins), d.askStart(plan))
	}
	return m
}

// nextIfDatesValid returns the next step, with an error if the plan's dates are invalid.
func (d Dialogs) nextIfDatesValid(plan app.EventPlan, next func(app.EventPlan) Step) (Step, error) {
	_, err := plan.Calendar(d.Client.Now())
	return next(plan), err
}

func (d Dialogs) askStart(plan app.EventPlan) Step {
	return Question{"When does it start?", WhenAdvice + " Leave it empty to start now.", func(typed string) (Step, error) {
		plan.Starts = typed
		return d.nextIfDatesValid(plan, d.askRound)
	}}
}

func (d Dialogs) askRound(plan app.EventPlan) Step {
	if plan.Kind == events.Sprint {
		return d.askEnd(plan)
	}
	return Question{"How long may a round take?", SpanAdvice + " Leave it empty for no deadline.", func(typed string) (Step, error) {
		plan.Round = typed
		return d.nextIfDatesValid(plan, d.askEnd)
	}}
}

func (d Dialogs) askEnd(plan app.EventPlan) Step {
	return Question{"When does it end?", WhenAdvice + " Leave it empty for no end.", func(typed string) (Step, error) {
		plan.Ends = typed
		return d.nextIfDatesValid(plan, d.askRepeat)
	}}
}

func (d Dialogs) askRepeat(plan app.EventPlan) Step {
	m := Menu{Title: "Does it repeat?"}
	m.add("No", d.askPlayers(plan))
	for _, every := range []string{"day", "week", "month"} {
		repeating := plan
		repeating.Every = every
		if next, err := d.nextIfDatesValid(repeating, d.askPlayers); err == nil {
			m.add("Every "+every, next)
		}
	}
	if len(m.Choices) == 1 {
		return d.askPlayers(plan)
	}
	return m
}

func (d Dialogs) askPlayers(plan app.EventPlan) Step {
	advice := "Names with commas between them. Leave it empty for everyone."
	if plan.Starts != "" && plan.Kind != events.Sprint {
		advice = "Names with commas between them. Leave it empty for a sign-up."
	}
	return Question{"Who plays?", advice, func(typed string) (Step, error) {
		plan.Players = nil
		for name := range strings.SplitSeq(typed, ",") {
			if name = strings.TrimSpace(name); name != "" {
				plan.Players = append(plan.Players, name)
			}
		}
		plan.Everyone = len(plan.Players) == 0 && plan.Starts == ""
		made, _, err := d.Client.Events.New(d.Context, plan)
		if err != nil {
			return nil, err
		}
		dates := ""
		if event, err := d.Client.Events.Event(d.Context, made.Name); err == nil {
			dates = eventview.Dates(event, d.Client.Zone())
		}
		lines := []string{eventview.Format(made, plan.Game.Title) + ".", cmp.Or(dates, "It has no deadlines.")}
		return Page{Title: "Made " + made.Name, Lines: append(lines, d.Client.Events.Warnings(d.Context, made)...)}, nil
	}}
}
