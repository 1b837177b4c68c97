package play

import (
	"fmt"
	"os"

	"github.com/gofrs/flock"

	"tmge/cmd/tmge/internal/store/saving"
)

// gameLocks are file locks beside the ledger, held while a game or a run of a race is being played. The system drops
// them when their process dies. They only give a second process an early error: what protects a game is that a save
// must extend the stored moves.
type gameLocks struct {
	ledgerPath string
	// held has the whole game's lock, and then each run's.
	held [3]*flock.Flock
}

// take locks one run of a race or, with run 0, the whole game. It returns false if another process has the lock.
func (c *gameLocks) take(id int64, run int) bool {
	if c.held[run] != nil {
		return true
	}
	path := saving.SideFile(c.ledgerPath, fmt.Sprint(".game-", id))
	if run != 0 {
		path += fmt.Sprint("-", run)
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o666))
	taken, err := lock.TryLock()
	if taken {
		c.held[run] = lock
	}
	return taken || err != nil // in a read-only folder, play goes on without the lock
}

func (c *gameLocks) release(run int) {
	if lock := c.held[run]; lock != nil {
		lock.Unlock()
		os.Remove(lock.Path())
		c.held[run] = nil
	}
}

func (c *gameLocks) releaseAll() {
	for run := range c.held {
		c.release(run)
	}
}

// lockIndex returns which lock a seat needs: its own run's in a race, and otherwise 0 for the whole game.
func (t *table) lockIndex(seat int) int {
	if t.format == Race {
		return seat
	}
	return 0
}

// lockHeldSeats takes the file locks of the occupied seats, once the game has an ID. The caller holds table.moving.
func (t *table) lockHeldSeats() {
	t.mu.Lock()
	id, held := t.game.saved.id, [2]bool{t.occupant(1) != nil, t.occupant(2) != nil}
	t.mu.Unlock()
	if t.game.record.Result.Over {
		t.fileLocks.releaseAll()
		return
	}
	for i := range held {
		if id != 0 && held[i] && (t.format != Race || t.game.contest.MayMove(i+1)) {
			t.fileLocks.take(id, t.lockIndex(i+1))
		}
	}
}
