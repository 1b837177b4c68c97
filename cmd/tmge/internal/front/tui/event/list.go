package event

import (
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// list is the screen of all events.
type list struct {
	stage  *stage.Stage
	events []reports.Event
	cursor stage.List
}

// List returns the screen of all events, from which the organiser starts a new one.
func List(s *stage.Stage) stage.Screen {
	l := &list{stage: s}
	l.Refresh()
	return l
}

func (l *list) Refresh() {
	l.stage.Client.Events.RunDue(l.stage.Context) // on failure, the events are shown without what is due
	all, err := l.stage.Reports.AllEvents(l.stage.Context, reports.Filter{})
	l.stage.ShowError(err)
	l.events = all
	l.cursor.At = max(min(l.cursor.At, len(l.events)-1), 0)
}

func (l *list) Key(key stage.Key) {
	s := l.stage
	switch {
	case key.Leaves():
		s.Pop()
	case key.Confirms() && len(l.events) > 0:
		s.Push(newScreen(s, l.events[l.cursor.At]))
	case (key.Is("n") || key.Confirms()) && s.Client.Events.MayRule():
		l.cursor.At = 0
		s.Push(newForm(s))
	default:
		l.cursor.Move(key, len(l.events))
	}
}

func (l *list) Draw(f *stage.Frame) {
	f.Title, f.Subtitle = "Events", "Leagues, knock-outs and sprints"
	invitation := "The organiser or a moderator starts them."
	if len(l.events) > 0 {
		f.Keys = stage.Hints("↑↓ move", "Enter open")
	}
	if l.stage.Client.Events.MayRule() {
		f.Keys, invitation = append(f.Keys, stage.Hints("n new event")...), "Press n to start one."
	}
	f.Keys = append(f.Keys, stage.Hints("q back")...)
	if len(l.events) == 0 {
		c := f.Middle(56, 6)
		c.CentreWrap(c.CentreWrap(0, "No events yet. "+invitation, f.Strong)+1,
			"In a knock-out the winners play on until one is left. In a league everyone meets everyone, in any order. In a sprint all play the same boards.", f.Muted)
		return
	}
	c := f.Middle(110, max(len(l.events), 6)).Sub(1, 0, min(f.W, 110)-2, min(len(l.events), f.H))
	nameWidth := 0
	for _, e := range l.events {
		nameWidth = min(max(nameWidth, canvas.Width(e.Name)), c.W/3)
	}
	l.cursor.DrawRows(c, f.Theme, len(l.events), func(row canvas.Canvas, i int) {
		e, style := l.events[i], f.Plain
		if e.Over {
			style = f.Muted
		}
		style = cursorRow(row, f.Theme, style, i == l.cursor.At, true)
		what, outlook := l.stage.Reports.Title(e.Game)+" "+eventview.Kind(e.Kind)+": ", eventview.StateWithDate(e, l.stage.Client.Now())
		if nameWidth+4+canvas.Width(what+outlook) > row.W {
			what = phrase.Capital(eventview.Kind(e.Kind)) + ": "
		}
		row.Text(2, 0, eventview.Shorten(e.Name, nameWidth, row.ASCII), style.Strong())
		row.Text(nameWidth+4, 0, what+outlook, style)
	}, func() { l.Key(stage.Key{Name: "enter"}) })
}
