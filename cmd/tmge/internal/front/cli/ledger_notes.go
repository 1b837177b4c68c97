package cli

import (
	"context"
	"log/slog"
	"time"

	"tmge/cmd/tmge/internal/play"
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

// logLedgerNotes tells the organiser what members are not told: which file is in trouble, and why.
func logLedgerNotes(ctx context.Context, hall *play.Hall, log *slog.Logger) {
	for last := ""; ; {
		select {
		case <-ctx.Done():
			return
		case <-hall.Noted():
		}
		for _, note := range hall.Notes() {
			log.Warn("ledger", "note", note)
		}
		trouble := hall.Trouble()
		switch {
		case trouble == last:
		case trouble == "":
			log.Info("the ledger has caught up")
		default:
			log.Warn("results are not reaching the ledger", "cause", trouble)
		}
		last = trouble
	}
}
