package event

import (
	"time"

	"tmge/cmd/tmge/internal/front/dialog"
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
		c.CentreWrap(y, eventview.ScoringRule(e)+" It needs no entry.", t.Muted)
	case e.Open():
		c.Centre(y, "Nobody has signed up yet.", t.Muted)
	}
}

// joinOrLeave returns the key with which a member joins or leaves, or a keyboard signs someone up.
func (sc *screen) joinOrLeave() (joinOrLeave action, offered bool) {
	s, e := sc.stage, sc.event
	d, offers := s.Dialogs(), s.Client.EntryOffers(e)
	join := d.OnPlayer(e, s.Client.Events.Join)
	leave := dialog.Change(func() (string, error) { return s.Client.Events.Leave(s.Context, e.Name, "") })
	signUpKey, leaveKey := stage.Hint{Key: "s", Label: "sign up"}, stage.Hint{Key: "x", Label: "leave"}
	switch {
	case !offers.Join && !offers.Leave:
		return joinOrLeave, false
	case s.Client.MemberID() == 0:
		return action{signUpKey, func() { sc.runDialog(d.PickPlayer("Who joins "+e.Name+"?", d.NonEntrants(e), join)) }}, true
	case offers.Join:
		return action{signUpKey, func() { sc.runDialog(join("")) }}, true
	case !offers.Forfeits:
		return action{leaveKey, func() { sc.runDialog(leave) }}, true
	}
	warning := "Leave " + e.Name + ", and forfeit the fixtures that you have left?"
	return action{leaveKey, func() { sc.runDialog(dialog.Confirmation{Text: warning, Yes: leave}) }}, true
}

// countdownStep returns how often a countdown must be redrawn.
func countdownStep(left time.Duration) time.Duration {
	if left < time.Hour {
		return time.Second
	}
	return time.Minute
}
