package soak

import (
	"context"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players"
	"tmge/repo"
)

// screen is one connection of a member.
type screen struct {
	*app.Client
	name   string
	key    repo.ClubKey
	link   context.Context
	cancel func()
	seat   *app.Seat
	wait   *app.Wait
	// puzzle is the number of the one on show, or 0.
	puzzle int
}

func playerActions() []action {
	return []action{
		{"connect", 30, (*world).connect},
		{"hang up", 8, onScreen(anyScreen, func(w *world, s *screen) { w.hangUp(s, w.oneIn(2)) })},
		{"start", 45, onScreen(isFree, (*world).start)},
		{"start the same elsewhere", 12, (*world).startTheSame},
		{"answer", 80, (*world).answer},
		{"decline or withdraw", 3, onScreen(anyScreen, (*world).dropChallenge)},
		{"resume", 12, onScreen(isFree, (*world).resume)},
		{"return", 6, onScreen(isFree, func(w *world, s *screen) { w.sit(s, s.Return(), nil) })},
		{"watch", 8, onScreen(isFree, (*world).watch)},
		{"replay", 8, onScreen(anyScreen, (*world).replay)},
		{"puzzle", 6, onScreen(isFree, (*world).tryPuzzle)},
		{"move", 500, onScreen(mayMove, (*world).move)},
		{"again", 25, onScreen(mayGoAgain, func(w *world, s *screen) { wait, err := s.Again(s.seat); w.await(s, wait, err) })},
		{"leave", 25, onScreen(func(s *screen) bool { return !isFree(s) || s.wait != nil }, (*world).leave)},
	}
}

func anyScreen(*screen) bool { return true }

func isFree(s *screen) bool {
	if s.seat == nil {
		return true
	}
	game := s.seat.Snapshot()
	return game.Over || game.Ended != nil || game.Seat == 0 || game.Record.Setup.Race && !game.Own().MayMove
}

func mayMove(s *screen) bool { return !isFree(s) && s.seat.Snapshot().Own().MayMove }

// mayGoAgain reports whether a screen can play again: after a game, or to decline the duel's odds that it shows.
func mayGoAgain(s *screen) bool {
	return s.seat != nil && (s.seat.Snapshot().Over || oddsOnShow(s.seat.Snapshot()) != "")
}

// onScreen returns an action that runs act on a random screen for which fits is true.
func onScreen(fits func(*screen) bool, act func(*world, *screen)) func(*world) bool {
	return func(w *world) bool {
		s, found := pick(w, slices.DeleteFunc(slices.Clone(w.screens), func(s *screen) bool { return !fits(s) }))
		if found {
			w.notef("%s", s.name)
			act(w, s)
		}
		return found
	}
}

func (w *world) keys() (keys []repo.ClubKey) {
	w.view(func(r *repo.Reader) (err error) {
		keys, err = r.ClubKeys()
		return err
	})
	return keys
}

func (w *world) connect() bool {
	key, found := pick(w, w.keys())
	theirs := slices.DeleteFunc(slices.Clone(w.screens), func(s *screen) bool { return s.key.Player.ID != key.Player.ID })
	if !found || len(theirs) >= screensEach {
		return false
	}
	s := &screen{name: fmt.Sprint(key.Player.Name, "/", len(w.log)), key: key}
	s.link, s.cancel = context.WithCancel(context.Background())
	s.Client = w.server.SignIn(s.link, key)
	w.server.WatchKey(s.link, key, s.cancel)
	if s.Enter(); w.oneIn(2) {
		s.BeginVisit()
	}
	w.notef("%s", s.name)
	w.screens = append(w.screens, s)
	return true
}

func (w *world) hangUp(s *screen, dropped bool) {
	if dropped {
		s.cancel()
	}
	s.Close()
	s.cancel()
	w.screens = slices.DeleteFunc(w.screens, func(other *screen) bool { return other == s })
}

func (w *world) leave(s *screen) {
	if s.Leave(); s.wait != nil {
		s.wait.Close()
	}
	s.seat, s.wait = nil, nil
}

func (w *world) sit(s *screen, seat *app.Seat, err error) {
	if w.tried(err) && seat != nil {
		s.seat = seat
		game := seat.Snapshot()
		w.notef("[%s sits at %s %d of %.12q, game %d, fixture %q]", s.name, game.Kind.ID, game.Record.Number, game.Record.Sitting[9:], game.Record.ID, game.Record.Fixture)
	}
}

func (w *world) await(s *screen, wait *app.Wait, err error) {
	if w.tried(err) {
		s.wait = wait
	}
}

// start draws options until some go together, so that it reaches every game in every way.
func (w *world) start(s *screen) {
	me, _ := s.Member()
	for {
		options := app.Options{Kind: oneOf(w, kinds.All()...), Lineup: app.Lineup{People: []app.Person{me}}, Relaxed: w.oneIn(10)}
		if kind, err := kinds.Find(*favourite); err == nil && !w.oneIn(10) {
			options.Kind, options.Daily = kind, kind.Newest().Daily
		}
		switch rival, found := pick(w, s.Lobby.Members()); w.random.IntN(6) {
		case 0:
			options.Daily = true
		case 1:
			options.Bot = oneOf(w, players.Easy, players.Easy, players.Medium)
		case 2:
			options.Wins = 2
		case 3, 4:
			if options.Against = true; found && !w.oneIn(5) {
				options.People = append(options.People, rival.Person)
			}
		}
		if options.Check() == nil {
			w.startWith(s, options)
			return
		}
	}
}

func (w *world) startWith(s *screen, options app.Options) {
	w.leave(s)
	w.notef("%s %v daily %t, against %t", options.Kind.ID, options.Seats(), options.Daily, options.Against)
	wait, err := s.Start(options)
	w.await(s, wait, err)
}

// startTheSame has a member begin on another screen what they are playing on one, as someone would who looks for a way around a rule.
func (w *world) startTheSame() bool {
	playing, found := pick(w, slices.DeleteFunc(slices.Clone(w.screens), isFree))
	sameMember := func(s *screen) bool { return s != playing && s.key.Player == playing.key.Player }
	if !found || playing.seat.Options().Fixture != "" {
		return false
	}
	return onScreen(sameMember, func(w *world, s *screen) { w.startWith(s, playing.seat.Options()) })(w)
}

func (w *world) answer() bool {
	s, found := pick(w, w.screens)
	if !found {
		return false
	}
	me, _ := s.Member()
	tasks := s.ReadAgenda(w.Context(), me).Tasks()
	task, found := pick(w, tasks)
	if found && tasks[0].Challenge.AtTable {
		task = tasks[0]
	} else if !found || !isFree(s) {
		return false
	}
	w.notef("%s %q", s.name, task.Text)
	w.leave(s)
	wait, err := s.OpenTask(w.Context(), task)
	w.await(s, wait, err)
	return true
}

func (w *world) dropChallenge(s *screen) {
	if received, found := pick(w, s.Lobby.Received()); found && w.oneIn(2) {
		w.tried(s.Lobby.Decline(received))
	} else if sent, found := pick(w, s.Lobby.Sent()); found {
		w.tried(s.Lobby.Withdraw(sent))
	}
}

func (w *world) resume(s *screen) {
	open, found := pick(w, s.Unfinished())
	if w.leave(s); !found {
		return
	}
	if w.oneIn(4) {
		w.notef("discards %d", open.Record.ID)
		_, err := s.Discard(open)
		w.tried(err)
		return
	}
	seat, err := s.Resume(open.Record.ID, open.Run)
	w.sit(s, seat, err)
}

func (w *world) watch(s *screen) {
	if other, found := pick(w, w.screens); found {
		w.leave(s)
		seat, err := s.Watch(other.key.Player)
		w.sit(s, seat, err)
	}
}

func (w *world) move(s *screen) {
	s.seat.StartClock()
	game := s.seat.Snapshot()
	text, found := pick(w, app.LegalMoves(game))
	if game.Can.Resumable && w.oneIn(10) || !found {
		text = kinds.Resign
	}
	w.notef("%s %q", game.Kind.ID, text)
	whyMoveCannotCount := w.whyMoveCannotCount(s, game)
	if w.tried(s.seat.Play(text)) {
		w.checkMoveMayCount(s, game, whyMoveCannotCount)
	}
}

// tryPuzzle checks that a puzzle changes a rating once, on however many screens it is tried.
func (w *world) tryPuzzle(s *screen) {
	me, _ := s.Member()
	if s.puzzle == 0 {
		puzzle, err := s.Tutor.Puzzle(w.Context(), me)
		if w.tried(err) {
			s.puzzle = puzzle.Number
		}
		return
	}
	number := s.puzzle
	s.puzzle = 0
	result, err := s.Tutor.GiveUpPuzzle(w.Context(), me, number)
	if w.notef("gives up %d", number); !w.tried(err) || result.Change == 0 || result.SaveError != nil {
		return
	} else if number <= w.ratedPuzzles[me.ID] {
		w.Fatalf("puzzle %d has changed the rating after puzzle %d did", number, w.ratedPuzzles[me.ID])
	}
	w.ratedPuzzles[me.ID] = number
}

// draw is what a front end does whenever something may have changed.
func (w *world) draw(s *screen) {
	if s.link.Err() != nil {
		defer w.hangUp(s, true)
	}
	if s.wait != nil {
		if seat, err := s.wait.Seat(); seat != nil || err != nil {
			s.wait = nil
			w.sit(s, seat, err)
		}
	}
	if s.seat != nil {
		for step, ok := s.seat.Next(); ok; step, ok = s.seat.Next() {
			w.witnessStep(s, step)
		}
		w.checkNothingHidden(s, s.seat.Snapshot())
	}
	for _, note := range s.Notes() {
		w.notef("[%s is told %q]", s.name, note.Text)
	}
	s.TakeNews()
}
