package event

import (
	"context"

	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
)

// ruling is something that the organiser may do. One that cannot be undone has a warning.
type ruling struct {
	label, warning string
	rule           func(context.Context) (done string, err error)
}

// rulings lists those that fit the fixture under the cursor, and then those on the whole event.
func (sc *screen) rulings() (rulings []ruling) {
	desk, e := sc.stage.Client.Events, sc.event
	f, _ := sc.pane.fixture()
	var withdrawals []ruling
	for _, seed := range f.Seeds {
		name, opponent, shown := e.Entrant(seed).Name, e.Entrant(f.Opponent(seed)).Name, eventview.Name(e.Event, seed)
		switch {
		case f.Status.Playable():
			rulings = append(rulings, ruling{label: "Award this fixture to " + shown,
				rule: func(ctx context.Context) (string, error) { return desk.Award(ctx, e.Name, name, opponent) }})
		case f.Status == events.Awarded && f.Winner == seed && !e.Withdrawn(f.Opponent(seed)):
			rulings = append(rulings, ruling{label: "Take back the award to " + shown,
				rule: func(ctx context.Context) (string, error) { return desk.UndoAward(ctx, e.Name, name, opponent) }})
		}
		switch {
		case seed == 0:
		case e.Withdrawn(seed):
			withdrawals = append(withdrawals, ruling{label: "Bring back " + shown,
				rule: func(ctx context.Context) (string, error) { return desk.UndoWithdrawal(ctx, e.Name, name) }})
		case !f.Status.Decided():
			withdrawals = append(withdrawals, ruling{label: "Withdraw " + shown,
				rule: func(ctx context.Context) (string, error) { return desk.Withdraw(ctx, e.Name, name) }})
		}
	}
	rulings = append(rulings, withdrawals...)
	if e.Kind == events.League && !e.Over {
		rulings = append(rulings, ruling{"Close the league", "End " + e.Name + " as it stands, for good?",
			func(ctx context.Context) (string, error) { return desk.Close(ctx, e.Name) }})
	}
	return append(rulings, ruling{"Remove the event", "Forget " + e.Name + " for good? Its games are kept.",
		func(ctx context.Context) (string, error) { return desk.Remove(ctx, e.Name) }})
}

func (sc *screen) organise() {
	s, rulings := sc.stage, sc.rulings()
	var labels []string
	for _, r := range rulings {
		labels = append(labels, r.label)
	}
	s.Push(stage.NewPicker(s, "Manage "+sc.event.Name, labels, "", func(i int) {
		chosen := rulings[i]
		if chosen.warning == "" {
			sc.carryOut(chosen)
			return
		}
		s.Push(&stage.Question{Stage: s, Title: sc.event.Name, Text: chosen.warning, Yes: "yes", No: "no", Answered: func(yes bool) {
			if yes {
				sc.carryOut(chosen)
			}
		}})
	}))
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
