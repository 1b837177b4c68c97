package event

import (
	"context"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
	"tmge/reports"
)

// signUp shows an event that has not been drawn: when it starts, and who is in.
type signUp struct {
	stage *stage.Stage
	event reports.Event
	list  stage.List
}

func (p *signUp) show(e reports.Event)            { p.event = e }
func (p *signUp) fixture() (events.Fixture, bool) { return events.Fixture{}, false }
func (p *signUp) goTo(events.Fixture, int)        {}
func (p *signUp) key(key stage.Key)               { p.list.Move(key, len(p.event.Entrants)) }

func (p *signUp) draw(c canvas.Canvas, t stage.Theme, _ func()) {
	e, now := p.event, p.stage.Client.Now()
	c = c.Middle(64, min(c.H, 7+len(e.Entrants)))
	if left := e.StartsAt.Sub(now); e.Open() && left > 0 {
		c.Centre(0, "Starts in "+dates.Left(left), t.Gold.Strong())
	}
	y := c.CentreWrap(2, eventview.Dates(e, now.Location()), t.Plain) + 1
	names := c.Sub((c.W-32)/2, y, 32, c.H-y)
	switch {
	case len(e.Entrants) > 0:
		p.list.DrawRows(names, t, len(e.Entrants), func(row canvas.Canvas, i int) {
			style := t.Plain
			if e.Entrants[i].Player == p.stage.Client.MemberID() {
				style = t.Good.Strong()
			}
			row.Centre(0, eventview.Shorten(eventview.Name(e.Event, i+1), row.W, row.ASCII), style)
		}, func() {})
	case e.Open() && e.Kind == events.Sprint:
		c.CentreWrap(y, eventview.Rule(e)+" It needs no entry.", t.Muted)
	case e.Open():
		c.Centre(y, "Nobody has signed up yet.", t.Muted)
	}
}

// entry returns the key with which a member joins or leaves, or a keyboard signs someone up.
func (sc *screen) entry() (entry action, offered bool) {
	s, e := sc.stage, sc.event
	service, own := s.Client.Events, e.SeedOf(s.Client.MemberID())
	join := func(name string) {
		sc.carryOut(ruling{rule: func(ctx context.Context) (string, error) { return service.Join(ctx, e.Name, name) }})
	}
	leave := ruling{rule: func(ctx context.Context) (string, error) { return service.Leave(ctx, e.Name, "") }}
	switch {
	case e.Over || !e.SignUp || e.Imported || e.Kind == events.Sprint || e.Withdrawn(own):
		return entry, false
	case s.Client.MemberID() == 0:
		return action{stage.Hint{Key: "s", Does: "sign up"}, func() { sc.pick("Who joins "+e.Name+"?", sc.outsiders(), join) }}, true
	case own == 0:
		return action{stage.Hint{Key: "s", Does: "sign up"}, func() { join("") }}, true
	case !e.Undrawn:
		leave.warning = "Leave " + e.Name + ", and forfeit the fixtures that you have left?"
	}
	return action{stage.Hint{Key: "x", Does: "leave"}, func() { sc.confirm(leave) }}, true
}

// outsiders returns the names of the people who are not in the event.
func (sc *screen) outsiders() []string {
	return app.Names(slices.DeleteFunc(sc.stage.Client.People(), func(person app.Person) bool { return sc.event.SeedOf(person.ID) != 0 }))
}

const someoneNew = "Someone new"

// pick asks for one of some names, or a new one.
func (sc *screen) pick(question string, names []string, picked func(name string)) {
	s := sc.stage
	s.Push(stage.NewPicker(s, question, append(names, someoneNew), "", func(i int) {
		if i < len(names) {
			picked(names[i])
			return
		}
		s.Push(&stage.Prompt{Stage: s, Title: sc.event.Name, Question: question, Accept: func(name string) error {
			person, err := s.Client.Admit(name)
			if err == nil {
				s.Pop()
				picked(person.Name)
			}
			return err
		}})
	}))
}

// countdownStep returns how soon the time left until a date reads differently.
func countdownStep(left time.Duration) time.Duration {
	if left < time.Hour {
		return time.Second
	}
	return time.Minute
}
