// Package event has the screens of leagues and knock-outs: their list, the bracket and the
// table, the form for a new one, and the winner's ceremony.
package event

import (
	"slices"
	"time"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/reports"
)

// lookAgain is how often a keyboard's screen looks for results from other processes. A member's is woken.
const lookAgain = 2 * time.Second

// pane is the bracket or the table, with a cursor on one of the fixtures.
type pane interface {
	show(reports.Event)
	fixture() (events.Fixture, bool)
	// goTo puts the cursor on a fixture, as one of its sides sees it.
	goTo(f events.Fixture, seed int)
	key(stage.Key)
	// draw calls activate for a click on the fixture under the cursor.
	draw(c canvas.Canvas, t stage.Theme, activate func())
}

// screen shows one event, and keeps up with it.
type screen struct {
	stage   *stage.Stage
	event   reports.Event
	edition int64
	pane    pane
}

// Open returns the screen of the event with this name.
func Open(s *stage.Stage, name string) (stage.Screen, error) {
	event, err := s.Client.Events.Event(s.Context, name)
	if err != nil {
		return nil, err
	}
	return newScreen(s, event), nil
}

func newScreen(s *stage.Stage, event reports.Event) *screen {
	sc := &screen{stage: s, pane: &league{}}
	if event.Kind == events.Knockout {
		sc.pane = &bracket{}
	}
	sc.show(event)
	sc.goToNext()
	return sc
}

func (sc *screen) show(event reports.Event) {
	sc.event = event
	sc.pane.show(event)
	if !event.Over {
		sc.stage.Client.Events.Follow(event.Event)
	}
}

// goToNext puts the cursor on a member's own fixture, or else in a knock-out on the next one or the final.
func (sc *screen) goToNext() {
	own, playable := sc.event.SeedOf(sc.stage.Client.MemberID()), eventview.Playable(sc.event)
	switch mine := slices.IndexFunc(playable, func(f events.Fixture) bool { return f.Has(own) }); {
	case mine >= 0:
		sc.pane.goTo(playable[mine], own)
	case sc.event.Kind == events.League:
	case len(playable) > 0:
		sc.pane.goTo(playable[0], 0)
	default:
		sc.pane.goTo(sc.event.Fixtures[len(sc.event.Fixtures)-1], 0)
	}
}

// Tick reads the event again if it has changed.
func (sc *screen) Tick() time.Duration {
	if edition := sc.stage.Client.Events.Edition(sc.stage.Context, sc.event.Event); edition != sc.edition {
		sc.edition = edition
		sc.reload()
	}
	if sc.stage.Client.Events.MayRule() && !sc.event.Over {
		return lookAgain
	}
	return stage.Still
}

func (sc *screen) reload() {
	s := sc.stage
	event, err := s.Client.Events.Event(s.Context, sc.event.Name)
	if err != nil || event.Key != sc.event.Key {
		s.Pop()
		s.Note(sc.event.Name + " can no longer be read; it may have been removed.")
		return
	}
	before, _ := sc.pane.fixture()
	sc.show(event)
	if now, _ := sc.pane.fixture(); before.Status.Playable() && now.Status.Decided() {
		sc.goToNext()
	}
	Celebrate(s)
}

// Celebrate holds the ceremony of an event that was won since the session last saw it.
func Celebrate(s *stage.Stage) {
	if event, won := s.Client.Events.JustWon(s.Context); won {
		s.Push(&ceremony{s, event, s.Now})
	}
}

func (sc *screen) Key(key stage.Key) {
	actions := sc.actions()
	chosen := slices.IndexFunc(actions, func(a action) bool { return key.Is(a.Key) })
	switch {
	case key.Leaves():
		sc.stage.Pop()
	case key.Confirms():
		sc.activate()
	case chosen >= 0:
		actions[chosen].run()
	default:
		sc.pane.key(key)
	}
}

// action is a key with what it does.
type action struct {
	stage.Hint
	run func()
}

func (sc *screen) actions() (actions []action) {
	s := sc.stage
	if len(sc.event.Champions) > 0 {
		actions = append(actions, action{stage.Hint{Key: "c", Does: "ceremony"}, func() { s.Push(&ceremony{s, sc.event, s.Now}) }})
	}
	if s.Client.Events.MayRule() {
		actions = append(actions, action{stage.Hint{Key: "m", Does: "manage"}, sc.organise})
	}
	return actions
}

func (sc *screen) Draw(f *stage.Frame) {
	e := sc.event
	f.Title, f.Keys = e.Name, stage.Hints("←↑↓→ move")
	if aside := eventview.Form(e.Event, sc.stage.Reports.Title(e.Game)); canvas.Width(e.Name+aside)+5 <= f.W {
		f.Aside = aside
	}
	if enter, offered := sc.onEnter(); offered {
		f.Keys = append(f.Keys, enter.Hint)
	}
	for _, a := range sc.actions() {
		f.Keys = append(f.Keys, a.Hint)
	}
	f.Keys = append(f.Keys, stage.Hints("q back")...)

	if len(e.Champions) > 0 {
		f.Centre(0, "★ "+eventview.Verdict(e)+" ★", f.Gold.Strong())
	} else {
		f.Centre(0, phrase.Capital(eventview.State(e)), f.Muted)
	}
	sc.pane.draw(f.Sub(1, 1, f.W-2, f.H-3), f.Theme, sc.activate)
	if fixture, ok := sc.pane.fixture(); ok {
		f.Centre(f.H-2, eventview.Describe(e, fixture), f.Strong)
	}
}
