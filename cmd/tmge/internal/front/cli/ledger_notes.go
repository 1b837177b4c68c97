package cli

import (
	"context"
	"time"

	"tmge/repo"
)

// openPatiently opens the ledger, and tells a terminal why if that takes longer than any wait for
// a lock. What a script reads must not depend on how busy the machine is.
func (inv *invocation) openPatiently(ctx context.Context) (*repo.Ledger, error) {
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
