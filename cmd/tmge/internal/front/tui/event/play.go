package event

import (
	"cmp"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/players/events"
)

// PushEventOf pushes the screen of the event that a seat's game belongs to, if any, so that leaving the game returns to it.
func PushEventOf(s *stage.Stage, seat *app.Seat) {
	game := seat.Snapshot().Record
	event, found := s.Client.Events.EventFor(s.Context, game)
	if !found {
		return
	}
	sc := newScreen(s, event)
	pair, _ := event.PairIn(game.Fixture)
	own := cmp.Or(event.SeedOf(seat.Options().People[0].ID), pair[0])
	if i := slices.IndexFunc(event.Fixtures, func(f events.Fixture) bool { return f.Has(own) && (f.Pair() == pair || event.Kind == events.Sprint) }); i >= 0 {
		sc.pane.goTo(event.Fixtures[i], own)
	}
	s.Push(sc)
}

// onEnter returns what Enter does with the fixture under the cursor.
func (sc *screen) onEnter() (enter action, offered bool) {
	f, ok := sc.pane.fixture()
	hint := func(does string) stage.Hint { return stage.Hint{Key: "Enter", Label: does} }
	switch own := sc.event.SeedOf(sc.stage.Client.MemberID()); {
	case sc.mayAttempt():
		return action{hint("play your attempt"), sc.attempt}, true
	case sc.event.Open() && own == 0:
		if entry, offered := sc.joinOrLeave(); offered {
			return action{hint(entry.Label), entry.run}, true
		}
	case !ok:
	case sc.event.Kind == events.Sprint && f.Status == events.Ready:
	case f.Status.Playable() && f.Has(own):
		return action{hint("play"), func() { sc.sit(f, own) }}, true
	case f.Status.Playable() && sc.stage.Client.MemberID() == 0:
		return action{hint("play"), func() { sc.askWhoPlays(f) }}, true
	case f.Status.Playable(): // a duel in progress still has the status ready
		return action{hint("watch"), func() { sc.watch(f) }}, true
	case f.Status == events.Played:
		return action{hint("replay"), func() { sc.replay(f) }}, true
	}
	return enter, false
}

func (sc *screen) activate() {
	if enter, offered := sc.onEnter(); offered {
		enter.run()
	}
}

func (sc *screen) sit(f events.Fixture, seed int) {
	seat, err := sc.stage.Client.Events.Sit(sc.stage.Context, app.Turn{Event: sc.event.Event, Fixture: f, Seed: seed})
	launch.Open(sc.stage, seat, err)
}

// mayAttempt reports whether Enter is for playing in a sprint: a member has their attempt to make, or someone at a keyboard may.
func (sc *screen) mayAttempt() bool {
	e, member := sc.event, sc.stage.Client.MemberID()
	switch own := e.SeedOf(member); {
	case e.Kind != events.Sprint || e.Undrawn || e.Over:
		return false
	case own != 0:
		return e.Fixtures[own-1].Status.Playable()
	}
	return member == 0 || e.SignUp
}

// attempt begins or resumes a member's attempt in a sprint. A keyboard is asked whose it is.
func (sc *screen) attempt() {
	s, e := sc.stage, sc.event
	play := func(name string) {
		turns, err := s.Client.Events.Turns(s.Context, e.Name, name, "")
		var seat *app.Seat
		if err == nil {
			seat, err = s.Client.Events.Sit(s.Context, turns[0])
			sc.pane.(*sprint).chosen = name
		}
		launch.Open(s, seat, err)
	}
	if member, isMember := s.Client.Member(); isMember {
		play(member.Name)
		return
	}
	var names []string
	for _, f := range eventview.Playable(e) {
		names = append(names, e.Entrant(f.Seeds[0]).Name)
	}
	if e.SignUp {
		d := sc.stage.Dialogs()
		sc.runDialog(d.PickPlayer("Whose attempt is it now?", append(names, d.NonEntrants(sc.event)...), func(name string) dialog.Step {
			play(name)
			return nil
		}))
	} else {
		s.Push(stage.NewPicker(s, "Whose attempt is it now?", names, "", func(i int) { play(names[i]) }))
	}
}

// askWhoPlays seats both sides of a match or a duel. Of a race it asks whose run it is, while both are open.
func (sc *screen) askWhoPlays(f events.Fixture) {
	s := sc.stage
	var seeds []int
	var names []string
	for _, seed := range f.Seeds {
		name, opponent := sc.event.Entrant(seed).Name, sc.event.Entrant(f.Opponent(seed)).Name
		if _, err := s.Client.Events.Turns(s.Context, sc.event.Name, name, opponent); err == nil {
			seeds, names = append(seeds, seed), append(names, eventview.Name(sc.event.Event, seed))
		}
	}
	if len(seeds) == 0 {
		sc.sit(f, f.Seeds[0]) // this fails, and shows the reason
		return
	}
	if len(seeds) == 1 || !(app.Turn{Event: sc.event.Event}).IsRace() {
		sc.sit(f, seeds[0])
		return
	}
	s.Push(stage.NewPicker(s, "Whose run is it now?", names, "", func(i int) { sc.sit(f, seeds[i]) }))
}

// watch joins whichever side is playing this fixture just now.
func (sc *screen) watch(f events.Fixture) {
	if player, found := sc.stage.Client.Events.PlayersAtFixtures(sc.event.Event, f)[f.Pair()]; found {
		launch.Watch(sc.stage, player)
	} else {
		sc.stage.Note("Nobody is playing it just now.")
	}
}

func (sc *screen) replay(f events.Fixture) {
	s := sc.stage
	ids, err := s.Client.Events.Games(s.Context, sc.event.Event, f)
	if sc.event.Kind == events.Sprint {
		ids = []int64{f.Game}
	}
	recordings := make([]kinds.Recording, len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		recordings[i], err = s.Client.Recording(ids[i])
	}
	if err != nil {
		s.ShowError(err)
	} else if len(recordings) > 0 {
		s.Push(launch.Replay(s, recordings...))
	}
}
