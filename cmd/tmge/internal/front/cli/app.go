package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/play/coach"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// app is the state of one run: the flags that every command has, and the ledger once it is open.
type app struct {
	Env
	dbFlag string
	hall   *play.Hall
	coach  *coach.Coach
	// session is nil until a command needs screens.
	session *play.Session
	// visitor is set once a member has screens.
	visitor *lobby.Visitor
	// commands is set for a member.
	commands phrase.Commands
}

func (a *app) ledgerPath() string {
	return cmp.Or(a.dbFlag, a.getenv("TMGE_DB"), filepath.Join(xdg.DataHome, "tmge", "tmge.db"))
}

// openLedger opens the ledger for a command that may create it, and brings in rescued results.
// It stays open until the run ends. A member shares what the server has opened.
func (a *app) openLedger(ctx context.Context) (*repo.Ledger, error) {
	if a.member != nil {
		a.hall, a.coach = a.member.house.organiser.hall, a.member.house.organiser.coach
	}
	if a.hall != nil {
		return a.hall.Ledger(), nil
	}
	ledger, err := a.openPatiently(ctx)
	if err != nil {
		return nil, err
	}
	ledger.SetClock(a.Clock.Now)
	a.hall = play.Open(play.Config{
		Ledger: ledger, Clock: a.Clock, SpareFolder: filepath.Join(xdg.StateHome, "tmge"),
		Finished: func(record repo.Record) { a.coach.Finished(record) },
	})
	a.coach = coach.New(a.hall)
	a.showNotes()
	return ledger, nil
}

// existingLedger is openLedger for a command that has nothing to add to a new ledger. To it
// a missing file is an empty ledger, unless --db named the file.
func (a *app) existingLedger(ctx context.Context) (*repo.Ledger, error) {
	ledger, err := a.openLedger(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(ledger.Path()); a.dbFlag != "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no ledger at %s; check the path given to --db", ledger.Path())
	}
	return ledger, nil
}

// openSession returns the run's one session. The ledger must be open.
func (a *app) openSession(ctx context.Context) *play.Session {
	switch {
	case a.session != nil:
	case a.member != nil:
		a.session = a.hall.Connect(ctx, a.member.Key.Player)
	default:
		a.session = a.hall.Keyboard(ctx)
	}
	return a.session
}

// enterLobby counts a member among those who are here, until the run ends. It returns nil at a keyboard.
func (a *app) enterLobby(ctx context.Context) *lobby.Visitor {
	if a.member != nil && a.visitor == nil {
		a.visitor = a.member.house.lobby.Enter(a.openSession(ctx))
	}
	return a.visitor
}

func (a *app) showNotes() {
	if a.session != nil {
		for _, note := range a.session.Notes() {
			a.notef("%s", note.Text)
		}
	} else if a.member == nil {
		for _, note := range a.hall.Notes() {
			a.notef("%s", note)
		}
	}
}

// leaveHall frees a member's seat, also after a panic.
func (a *app) leaveHall() {
	if a.visitor != nil {
		a.visitor.Leave()
	}
	if a.member != nil && a.session != nil {
		a.session.Close()
		a.showNotes()
	}
}

func (a *app) closeLedger() error {
	if a.member != nil || a.hall == nil {
		return nil
	}
	a.coach.Close()
	unsaved := a.hall.Close(a.Stdout, a.Stderr)
	a.showNotes()
	return cmp.Or(unsaved, a.hall.Ledger().Close())
}
