package play

import (
	"slices"
	"sync"
)

// The order of all the locks, and what each guards, is under "Locks" in docs/architecture.md.

// PlayerLocks has a lock for each player. The zero value is ready for use.
type PlayerLocks struct{ byID sync.Map }

// Lock waits until it has the locks of all these people. A computer player needs none.
func (p *PlayerLocks) Lock(people ...Person) (unlock func()) {
	var ids []int64
	for _, person := range people {
		if !person.IsBot {
			ids = append(ids, person.ID)
		}
	}
	slices.Sort(ids)
	var held []*sync.Mutex
	for _, id := range slices.Compact(ids) {
		lock, _ := p.byID.LoadOrStore(id, new(sync.Mutex))
		held = append(held, lock.(*sync.Mutex))
		held[len(held)-1].Lock()
	}
	return func() {
		for _, lock := range held {
			lock.Unlock()
		}
	}
}
