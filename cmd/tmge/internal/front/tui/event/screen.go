// Package event has the screens of events: their list, the sign-up, the bracket and the
// tables, the form for a new one, and the winner's ceremony.
package event

import (
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/reports"
)

// pollInterval is how often a local screen polls for results from other processes. A member's screen is woken instead.
const pollInterval = 2 * time.Second

// pane is the sign-up, the bracket or a table, with a cursor on one of the fixtures.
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
	// shownAt is when the pane was last given the event.
	shownAt time.Time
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
	sc := &screen{stage: s}
	sc.show(event)
	return sc
}

func paneFor(s *stage.Stage, event reports.Event) pane {
	switch {
	case event.Undrawn:
		return &signUp{stage: s}
	case event.Kind == events.Knockout:
		return &bracket{}
	case event.Kind == events.Sprint:
		return &sprint{stage: s}
	}
	return &league{stage: s}
}

func (sc *screen) show(event reports.Event) {
	fresh := sc.pane == nil || sc.event.Undrawn != event.Undrawn
	if fresh {
		sc.pane = paneFor(sc.stage, event)
	}
	sc.event, sc.shownAt = event, sc.stage.Now
	sc.pane.show(event)
	if fresh {
		sc.goToNext()
	}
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
	case sc.event.Kind != events.Knockout || sc.event.Undrawn:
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
	next := stage.NoTick
	within := func(delay time.Duration) {
		if next == stage.NoTick || delay != stage.NoTick && delay < next {
			next = delay
		}
	}
	if table, isSprint := sc.pane.(*sprint); isSprint && sc.stage.Top() == sc {
		if len(table.runs) > 0 && sc.stage.Now.Sub(sc.shownAt) >= livePollInterval { // a move within a level changes no edition
			sc.show(sc.event)
		}
		within(table.tick())
	}
	if date := sc.nextDate(); !date.IsZero() {
		within(countdownStep(date.Sub(sc.stage.Client.Now())))
	}
	if sc.stage.Client.MemberID() == 0 && !sc.event.Over {
		within(pollInterval)
	}
	return next
}

// nextDate returns the date that the screen counts down to, or zero.
func (sc *screen) nextDate() time.Time {
	switch f, _ := sc.pane.fixture(); {
	case sc.event.Over:
	case sc.event.Undrawn:
		return sc.event.StartsAt
	case sc.event.Kind == events.Sprint:
		return sc.event.EndsAt
	case f.Status.Playable():
		return f.DueAt
	}
	return time.Time{}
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
		actions = append(actions, action{stage.Hint{Key: "c", Label: "ceremony"}, func() { s.Push(&ceremony{s, sc.event, s.Now}) }})
	}
	if entry, offered := sc.joinOrLeave(); offered && !(sc.event.Undrawn && entry.Key == "s") { // before the draw, Enter signs up
		actions = append(actions, entry)
	}
	if s.Client.Events.MayRuleIn(sc.event.Event) {
		actions = append(actions, action{stage.Hint{Key: "m", Label: "manage"}, sc.manage})
	}
	return actions
}

func (sc *screen) manage() {
	fixture, _ := sc.pane.fixture()
	sc.runDialog(sc.stage.Dialogs().Manage(sc.event, fixture))
}

// runDialog shows a dialog, and then the event as that has left it.
func (sc *screen) runDialog(step dialog.Step) {
	s := sc.stage
	s.RunDialog(sc.event.Name, step, func(done string, err error) {
		if s.Top() == sc {
			sc.Tick()
		}
		if s.Top() == sc || len(sc.event.Champions) == 0 { // no note over the winner's ceremony
			s.ShowResult(done, err)
		}
	})
}

func (sc *screen) Draw(f *stage.Frame) {
	e, now := sc.event, sc.stage.Client.Now()
	f.Title, f.Keys = e.Name, stage.Hints("←↑↓→ move")
	if e.Undrawn || e.Kind == events.Sprint {
		f.Keys = stage.Hints("↑↓ move")
	}
	if aside := eventview.Format(e.Event, sc.stage.Reports.Title(e.Game)); canvas.Width(e.Name+aside)+5 <= f.W {
		f.Subtitle = aside
	}
	if enter, offered := sc.onEnter(); offered {
		f.Keys = append(f.Keys, enter.Hint)
	}
	for _, a := range sc.actions() {
		f.Keys = append(f.Keys, a.Hint)
	}
	f.Keys = append(f.Keys, stage.Hints("q back")...)

	if len(e.Champions) > 0 {
		f.Centre(0, "★ "+eventview.WinnerText(e)+" ★", f.Gold.Strong())
	} else {
		f.Centre(0, phrase.Capital(eventview.StateWithDate(e, now)), f.Muted)
	}
	caption := f.H - 2
	if e.Kind != events.Sprint && !e.StartsAt.IsZero() {
		caption-- // for the deadline
	}
	top := 1
	if passedOver := eventview.IneligibleNote(e); passedOver != "" && e.Kind != events.League { // a league's table has it in its rule
		top = f.CentreWrap(top, passedOver, f.Muted)
	}
	sc.pane.draw(f.Sub(1, top, f.W-2, caption-top), f.Theme, sc.activate)
	if table, isSprint := sc.pane.(*sprint); isSprint {
		e = table.event
	}
	fixture, ok := sc.pane.fixture()
	if !ok {
		return
	}
	f.Centre(caption, eventview.Describe(e, fixture), f.Strong)
	if deadline := strings.TrimPrefix(eventview.Deadline(e.Event, fixture, now), "; "); e.Kind != events.Sprint {
		if left := fixture.DueAt.Sub(now); fixture.Status.Playable() && left > 0 {
			deadline += "; " + dates.Left(left) + " left"
		}
		f.Centre(caption+1, phrase.Capital(deadline), urgency(f.Theme, fixture, now))
	}
}

// urgency returns the style of a fixture's deadline.
func urgency(t stage.Theme, f events.Fixture, now time.Time) canvas.Style {
	if !f.DueAt.IsZero() && now.After(f.LastCallAt) {
		return t.Bad.Strong()
	}
	return t.Gold
}
