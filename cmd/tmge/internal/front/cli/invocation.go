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

// invocation is the state of one run: the flags that every command has, and the ledger once it is open.
type invocation struct {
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

func (inv *invocation) ledgerPath() string {
	return cmp.Or(inv.dbFlag, inv.getenv("TMGE_DB"), filepath.Join(xdg.DataHome, "tmge", "tmge.db"))
}

// openLedger opens the ledger for a command that may create it, and brings in rescued results.
// It stays open until the run ends. A member shares what the server has opened.
func (inv *invocation) openLedger(ctx context.Context) (*repo.Ledger, error) {
	if inv.member != nil {
		inv.hall, inv.coach = inv.member.house.organiser.hall, inv.member.house.organiser.coach
	}
	if inv.hall != nil {
		return inv.hall.Ledger(), nil
	}
	ledger, err := inv.openPatiently(ctx)
	if err != nil {
		return nil, err
	}
	ledger.SetClock(inv.Clock.Now)
	inv.hall = play.Open(play.Config{
		Ledger: ledger, Clock: inv.Clock, SpareFolder: filepath.Join(xdg.StateHome, "tmge"),
		Finished: func(record repo.Record) { inv.coach.Finished(record) },
	})
	inv.coach = coach.New(inv.hall)
	inv.showNotes()
	return ledger, nil
}

// existingLedger is openLedger for a command that has nothing to add to a new ledger. To it
// a missing file is an empty ledger, unless --db named the file.
func (inv *invocation) existingLedger(ctx context.Context) (*repo.Ledger, error) {
	ledger, err := inv.openLedger(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(ledger.Path()); inv.dbFlag != "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no ledger at %s; check the path given to --db", ledger.Path())
	}
	return ledger, nil
}

// openSession returns the run's one session. The ledger must be open.
func (inv *invocation) openSession(ctx context.Context) *play.Session {
	switch {
	case inv.session != nil:
	case inv.member != nil:
		inv.session = inv.hall.Connect(ctx, inv.member.Key.Player)
	default:
		inv.session = inv.hall.Keyboard(ctx)
	}
	return inv.session
}

// enterLobby counts a member among those who are here, until the run ends. It returns nil at a keyboard.
func (inv *invocation) enterLobby(ctx context.Context) *lobby.Visitor {
	if inv.member != nil && inv.visitor == nil {
		inv.visitor = inv.member.house.lobby.Enter(inv.openSession(ctx))
	}
	return inv.visitor
}

func (inv *invocation) showNotes() {
	if inv.session != nil {
		for _, note := range inv.session.Notes() {
			inv.notef("%s", note.Text)
		}
	} else if inv.member == nil {
		for _, note := range inv.hall.Notes() {
			inv.notef("%s", note)
		}
	}
}

// leaveHall frees a member's seat, also after a panic.
func (inv *invocation) leaveHall() {
	if inv.visitor != nil {
		inv.visitor.Leave()
	}
	if inv.member != nil && inv.session != nil {
		inv.session.Close()
		inv.showNotes()
	}
}

func (inv *invocation) closeLedger() error {
	if inv.member != nil || inv.hall == nil {
		return nil
	}
	inv.coach.Close()
	unsaved := inv.hall.Close(inv.Stdout, inv.Stderr)
	inv.showNotes()
	return cmp.Or(unsaved, inv.hall.Ledger().Close())
}
