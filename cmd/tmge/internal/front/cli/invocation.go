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

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// invocation is the state of one run: the flags that every command has, and the ledger once it is open.
type invocation struct {
	Env
	dbFlag  string
	process *app.Process
	// client is nil until a command needs one.
	client *app.Client
	// commands rewrites suggested commands into their ssh form. It is nil in a shell.
	commands phrase.Commands
}

func (inv *invocation) ledgerPath() string {
	return cmp.Or(inv.dbFlag, inv.getenv("TMGE_DB"), filepath.Join(xdg.DataHome, "tmge", "tmge.db"))
}

// openLedger opens the ledger for a command that may create it, and brings in rescued results.
// It stays open until the run ends. A member shares what the server has opened.
func (inv *invocation) openLedger(ctx context.Context) (*repo.Ledger, error) {
	if inv.process != nil {
		return inv.process.Ledger(), nil
	}
	ledger, err := inv.openWithSlowNotice(ctx)
	if err != nil {
		return nil, err
	}
	inv.process = app.Open(app.Config{Ledger: ledger, Clock: inv.Clock, SpareFolder: filepath.Join(xdg.StateHome, "tmge")})
	inv.showNotes()
	return ledger, nil
}

// existingLedger is openLedger for a command that only reads or changes existing data. It fails if --db names a missing file.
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

// openClient returns the run's one client. The ledger must be open.
func (inv *invocation) openClient(ctx context.Context) *app.Client {
	switch {
	case inv.client != nil:
	case inv.member != nil:
		inv.client = inv.process.SignIn(ctx, inv.member.Key)
	default:
		inv.client = inv.process.Keyboard(ctx)
	}
	return inv.client
}

func (inv *invocation) showNotes() {
	if inv.client != nil {
		for _, note := range inv.client.Notes() {
			inv.notef("%s", note.Text)
		}
	} else if inv.member == nil {
		for _, note := range inv.process.Notes() {
			inv.notef("%s", note)
		}
	}
}

// closeMemberClient closes a member's client, which frees their seat. It also runs after a panic.
func (inv *invocation) closeMemberClient() {
	if inv.member != nil && inv.client != nil {
		inv.client.Close()
		inv.showNotes()
	}
}

func (inv *invocation) closeLedger() error {
	if inv.member != nil || inv.process == nil {
		return nil
	}
	unsaved := inv.process.Close(inv.Stdout, inv.Stderr)
	inv.showNotes()
	return cmp.Or(unsaved, inv.process.Ledger().Close())
}
