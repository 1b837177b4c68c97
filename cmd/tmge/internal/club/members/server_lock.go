package members

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"tmge/cmd/tmge/internal/store/saving"
)

// A server locks one file beside the ledger, and lists who is connected in another. The system drops
// the lock however the server ends, so the list is believed only while the lock is held.
const (
	lockSuffix      = ".serve-lock"
	connectedSuffix = ".connected"
)

// ServerLock is the file lock that makes one process a ledger's only server.
type ServerLock struct {
	lock *flock.Flock
	// connectedPath is the file that lists who is connected.
	connectedPath string

	// writing is held while the list is written, and guards listed.
	writing sync.Mutex
	listed  []int64
}

// LockServer makes this process the ledger's one server.
func LockServer(ctx context.Context, ledger string) (*ServerLock, error) {
	// ConnectedTo holds the lock for a moment, so the first try may fail.
	timeout, stop := context.WithTimeout(ctx, 250*time.Millisecond)
	defer stop()
	c := &ServerLock{lock: flock.New(saving.SideFile(ledger, lockSuffix), flock.SetPermissions(0o666)), connectedPath: saving.SideFile(ledger, connectedSuffix)}
	_, err := c.lock.TryLockContext(timeout, 10*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another `tmge serve` is already running on the ledger %s; stop it first, or name another ledger with --db", ledger)
	} else if err != nil {
		return nil, fmt.Errorf("the server cannot lock its ledger: %w", err)
	}
	os.Remove(c.connectedPath) // left by a server that was killed
	return c, nil
}

// Publish lists the IDs of the members who are connected, for other processes. If it cannot, it lists nobody.
func (c *ServerLock) Publish(connected func() []int64) {
	c.writing.Lock()
	defer c.writing.Unlock()
	ids := slices.Compact(slices.Sorted(slices.Values(connected())))
	if slices.Equal(ids, c.listed) || !c.lock.Locked() {
		return
	}
	var text []byte
	for _, id := range ids {
		text = fmt.Appendln(text, id)
	}
	c.listed = ids
	if draft := c.connectedPath + ".new"; len(ids) == 0 || os.WriteFile(draft, text, 0o666) != nil || os.Rename(draft, c.connectedPath) != nil {
		c.listed = nil
		os.Remove(c.connectedPath)
	}
}

// Release lets another server have the ledger.
func (c *ServerLock) Release() {
	c.writing.Lock()
	defer c.writing.Unlock()
	os.Remove(c.connectedPath)
	c.lock.Unlock()
}

// ConnectedTo returns the IDs of the members who are connected to the ledger's server, if one runs.
func ConnectedTo(ledger string) map[int64]bool {
	list, err := os.ReadFile(saving.SideFile(ledger, connectedSuffix))
	if err != nil {
		return nil
	}
	lock := flock.New(saving.SideFile(ledger, lockSuffix), flock.SetFlag(os.O_RDONLY))
	defer lock.Unlock()
	if free, err := lock.TryRLock(); free || err != nil {
		return nil
	}
	connected := map[int64]bool{}
	for word := range strings.FieldsSeq(string(list)) {
		id, _ := strconv.ParseInt(word, 10, 64)
		connected[id] = true
	}
	return connected
}
