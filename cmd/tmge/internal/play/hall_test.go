package play

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"tmge/repo"
)

func TestTwoHundredSessionsPlayAtOnce(t *testing.T) {
	const sessions, rounds = 200, 3
	h := newHousehold(t)
	hall := h.hall()
	candy, throws := h.options(hall, "candy", Options{}).Kind, h.options(hall, "prs", Options{}).Kind
	hall.Notes()
	play := func(session *Session, name string) error {
		person, err := session.LookupOrAdd(name)
		if err != nil {
			return err
		}
		lineup := Lineup{People: []Person{person}}
		seat, err := session.Sit(Options{Kind: candy, Lineup: lineup})
		if err == nil {
			err = seat.Play(bestSwap(seat))
		}
		for i := 0; i < rounds && err == nil; i++ {
			seat, err = session.Sit(Options{Kind: throws, Lineup: lineup})
			if err == nil {
				err = seat.Play("rock")
				seat.Next()
				if step, _ := seat.Next(); err == nil && (!step.After.InLedger || step.After.Record.Players[0] != name) {
					err = fmt.Errorf("a round ended as %+v", step.After)
				}
			}
		}
		return err
	}
	var all sync.WaitGroup
	for i := range sessions {
		all.Go(func() {
			session, name := hall.Keyboard(t.Context()), fmt.Sprint("Player ", i)
			defer session.Close()
			if err := play(session, name); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			if notes := texts(session.Notes()); !slices.Equal(notes, []string{"Added the new player " + name + "."}) || session.SaveWarning() != "" {
				t.Errorf("%s is told %q", name, notes)
			}
		})
	}
	all.Wait()
	h.ok(hall.view(func(r facts) error {
		count, err := r.CountGames()
		if count != sessions*(1+rounds) || len(hall.liveTables())+len(hall.Sessions()) != 0 {
			t.Errorf("%d games, with %d tables left", count, len(hall.liveTables()))
		}
		return err
	}))
}

// holdWriter keeps a commit from ending until release is called.
func holdWriter(hall *Hall) (release func()) {
	entered, released := make(chan struct{}), make(chan struct{})
	enter := sync.OnceFunc(func() { close(entered) })
	hold := func(*repo.Writer) error {
		enter()
		<-released
		return nil
	}
	go func() {
		for err := repo.ErrLocked; errors.Is(err, repo.ErrLocked); { // on a busy machine, another hall's commit may last
			err = hall.Change(hold)
		}
	}()
	<-entered
	return func() { close(released) }
}

// redraw is all that a screen asks of the driver for a frame.
func redraw(seat *Seat) Snapshot {
	seat.Next()
	seat.StartClock()
	seat.session.Notes()
	seat.session.SaveWarning()
	return seat.Snapshot()
}

func TestARedrawNeitherWaitsForACommitNorShowsItsMove(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("candy")
	release := holdWriter(p.hall)
	saved := make(chan error)
	go func() { saved <- p.kit.Play("resign") }()
	for p.kit.table.moving.TryLock() { // until Kit's move is on its way to the writer
		p.kit.table.moving.Unlock()
	}
	if game := redraw(p.ann); !game.Rival().MayMove { // it would hang here if it waited
		t.Error("the move is shown before it is saved")
	}
	release()
	h.ok(<-saved)
	if redraw(p.ann).Rival().MayMove {
		t.Error("the move is not shown once it is saved")
	}
}

// BenchmarkRedrawDuringACommit compares a redraw's calls on the driver while a commit is stuck with those while none runs.
func BenchmarkRedrawDuringACommit(b *testing.B) {
	h := newHousehold(b)
	p := h.pair("candy")
	thousand := func() time.Duration {
		start := time.Now()
		for range 1000 {
			redraw(p.ann)
		}
		return time.Since(start)
	}
	var idle, busy time.Duration
	for b.Loop() {
		idle += thousand()
		release := holdWriter(p.hall)
		busy += thousand()
		release()
	}
	b.ReportMetric(float64(busy)/float64(idle), "x-idle")
}
