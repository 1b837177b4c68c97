package play

import (
	"errors"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/fault"
	"tmge/games"
	"tmge/repo"
)

func TestAPanicAtATableEndsOnlyThatTable(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("bejeweled")
	logged := make(chan *fault.Error, 1)
	p.hall.LogFaults(func(caught *fault.Error) { logged <- caught })
	table := p.kit.table
	broken := *table.kind
	broken.View = func(games.State, int, games.Event) kinds.View { panic("in /srv/secret") }
	table.moving.Lock()
	table.game.kind = &broken
	table.moving.Unlock()

	p.kit.StartClock()
	h.pass(10 * time.Second) // the time-out is made on the table's own goroutine
	<-table.released
	if ended := p.ann.Snapshot().Ended; !errors.Is(ended, errFault) {
		t.Errorf("the rival is told %v", ended)
	}
	if caught := <-logged; caught.Error() != "in /srv/secret" || !strings.Contains(caught.Stack, "runDueDeadlines") {
		t.Errorf("the log has %+v", *caught)
	}
	again, err := p.ann.session.Resume(1, 0)
	h.ok(err)
	h.play(again, bestSwap(again))
}

func TestAPanicInAChangeLeavesTheWriterWorking(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("candy")
	if err := p.hall.Change(func(*repo.Writer) error { panic("in a change") }); !errors.As(err, new(*fault.Error)) {
		t.Errorf("the change ended with %v", err)
	}
	if step := h.play(p.ann, bestSwap(p.ann)); !step.After.InLedger {
		t.Error("a later move is not saved")
	}
}

func TestAPanicWhileTheTotalsAreRefreshedLeavesTheWriterWorking(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("candy")
	err := p.hall.Change(func(w *repo.Writer) error {
		w.Reader = nil // the change itself succeeds, and the ledger's own last step panics
		return nil
	})
	if !errors.As(err, new(*fault.Error)) {
		t.Errorf("the change ended with %v", err)
	}
	if step := h.play(p.ann, bestSwap(p.ann)); !step.After.InLedger {
		t.Error("a later move is not saved")
	}
}

func TestAPanicWhileShowingARivalsMovesLeavesTheHallWorking(t *testing.T) {
	h := newHousehold(t)
	ann := h.sit("candy", against, "Ann", "Kit")
	table := ann.table
	broken := *table.kind
	broken.View = func(games.State, int, games.Event) kinds.View { panic("in a view") }
	table.moving.Lock()
	table.game.kind = &broken
	table.moving.Unlock()

	h.play(h.sit("candy", against, "Kit", "Ann"), "hint")
	table.hall.Recheck() // it would hang here with the table's lock left held
	<-table.released
	if ended := ann.Snapshot().Ended; ended == nil || !strings.Contains(ended.Error(), "in a view") {
		t.Errorf("the player is told %v", ended)
	}
}

func TestAWarningEndsWhenARivalsSaveBringsTheGameIn(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("candy")
	release := holdWriter(h.hall()) // of another process, which locks the ledger
	h.play(p.kit, "hint")
	if p.kit.session.SaveWarning() == "" {
		t.Error("no warning while the ledger is locked")
	}
	p.kit.Leave()
	h.play(p.ann, "hint")
	release()
	h.change(p.hall, func(*repo.Writer) error { return nil }) // which waits for the lock
	h.play(p.ann, "hint")
	if warning := p.kit.session.SaveWarning(); warning != "" || !p.ann.Snapshot().InLedger {
		t.Errorf("the game is saved, and the player who left is still told %q", warning)
	}
}

func TestAMoveThatComesTooLateToBeSavedIsRefused(t *testing.T) {
	h := newHousehold(t)
	hall, stop := h.start()
	session, options := hall.Keyboard(t.Context()), h.options(hall, "candy", Options{})
	stop()
	defer hall.Ledger().Close()
	seat, err := session.Sit(options)
	h.ok(err)
	defer seat.Leave()
	if err := seat.Play("hint"); err == nil || seat.Snapshot().Begun {
		t.Errorf("a move that nothing will save ended with %v, and is shown as played", err)
	}
}
