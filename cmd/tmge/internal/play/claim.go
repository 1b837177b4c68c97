package play

import (
	"fmt"
	"os"

	"github.com/gofrs/flock"
)

// A claim is a lock on a file beside the ledger, held while a game is being played. The
// system drops it when its process dies. It only lets a second process be told early: what
// keeps a game whole is that a save is refused unless it extends the stored moves.

// claim says false if another process holds the game.
func (k *Keeper) claim(e *entry) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.tryClaim(e)
}

func (k *Keeper) claimIfInPlay(e *entry) {
	if e.claim == nil && !e.released && !e.record.Result.Over {
		k.tryClaim(e)
	}
}

func (k *Keeper) tryClaim(e *entry) bool {
	lock := flock.New(fmt.Sprintf("%s.game-%d.lock", k.rescue.ledgerPath, e.id), flock.SetPermissions(0o644))
	held, err := lock.TryLock()
	if held {
		e.claim = lock
	}
	return held || err != nil // in a read-only folder, play goes on without a claim
}

func (k *Keeper) release(e *entry) {
	k.mu.Lock()
	defer k.mu.Unlock()
	e.released = true
	if e.claim != nil {
		e.claim.Unlock()
		os.Remove(e.claim.Path())
		e.claim = nil
	}
}
