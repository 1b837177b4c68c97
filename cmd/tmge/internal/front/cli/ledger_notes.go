package cli

import (
	"context"
	"time"

	"tmge/repo"
)

// openWithSlowNotice opens the ledger, and prints a notice if that takes over three seconds. Only a terminal gets the notice, so
// that a script's output does not depend on how busy the machine is.
func (inv *invocation) openWithSlowNotice(ctx context.Context) (*repo.Ledger, error) {
	if !isTerminal(inv.Stderr) {
		return repo.Open(ctx, inv.ledgerPath())
	}
	said := make(chan struct{})
	slow := time.AfterFunc(3*time.Second, func() {
		inv.notef("Still opening the ledger. The upgrade of a large one takes a while, once; Ctrl-C leaves it as it was.")
		close(said)
	})
	ledger, err := repo.Open(ctx, inv.ledgerPath())
	if !slow.Stop() {
		<-said
	}
	return ledger, err
}
