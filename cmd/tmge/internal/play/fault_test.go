package play

import (
	"errors"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/kinds"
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

	p.kit.Face()
	h.pass(10 * time.Second) // the time-out is made on the table's own goroutine
	<-table.gone
	if ended := p.ann.Snapshot().Ended; !errors.Is(ended, errFault) {
		t.Errorf("the rival is told %v", ended)
	}
	if caught := <-logged; caught.Error() != "in /srv/secret" || !strings.Contains(caught.Stack, "meetDeadlines") {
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
