// Package play is the only driver of games. It knows them through their [kinds.Kind] alone.
//
// A process has one [Hall]. Each keyboard or connection is a [Session] in it. A table is one
// sitting's live game: it owns the clocks, the computer's moves and saving. A screen reaches it
// through a [Seat], which takes moves and gives a [Snapshot] of what that seat may see.
package play

import (
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/store/saving"
	"tmge/repo"
)

// Config is what a hall works with.
type Config struct {
	Ledger *repo.Ledger
	Clock  Clock
	// SpareFolder takes the rescue files that cannot lie beside the ledger.
	SpareFolder string
	// Finished, if set, is told of each game that ends here, once the ledger has it. It must
	// return at once, and may be told of a race twice.
	Finished func(repo.Record)
}

// Hall holds the live games of one process on one ledger. It is safe for concurrent use.
type Hall struct {
	config       Config
	writer       *saving.Writer
	notesChanged chan struct{}
	seatsChanged chan struct{}
	// seatingLocks lets one session at a time find or create a player's table. oddsLocks does the same for storing their
	// odds.
	seatingLocks, oddsLocks PlayerLocks
	// unsavedOdds has, by [oddsKey], the declined odds that the ledger could not take. They override the stored ones.
	unsavedOdds sync.Map
	logFault    atomic.Pointer[func(*fault.Error)]

	mu       sync.Mutex
	sessions []*Session
	tables   []*table
	// warned has, for each game that waits for the ledger, the sessions that were told so.
	warned map[saveKey][]*Session
}

// Open returns a hall, after importing the rescue files of earlier runs.
func Open(config Config) *Hall {
	h := &Hall{config: config, notesChanged: make(chan struct{}, 1), seatsChanged: make(chan struct{}, 1), warned: map[saveKey][]*Session{}}
	h.writer = saving.Start(config.Ledger, kinds.Rerun, config.SpareFolder, func() {
		signal(h.notesChanged)
		for _, session := range h.Sessions() {
			if session.member == nil {
				session.Wake()
			}
		}
	})
	return h
}

// Ledger is for commands and services. Screens are not given the hall.
func (h *Hall) Ledger() *repo.Ledger { return h.config.Ledger }

// Clock returns the clock that games are played by.
func (h *Hall) Clock() Clock { return h.config.Clock }

// Change makes a short change in the same commits as the games. It may be run more than once.
func (h *Hall) Change(change func(*repo.Writer) error) error { return h.writer.Do(change) }

// Notes returns new messages about the ledger's files, such as an upgrade. Each is returned once.
func (h *Hall) Notes() []string { return h.writer.Notes() }

// SaveFailure says why results are waiting for the ledger, or is "". It may name a path.
func (h *Hall) SaveFailure() string { return h.writer.Failure() }

// NotesChanged signals that [Hall.Notes] or [Hall.SaveFailure] has changed. A server listens to it.
func (h *Hall) NotesChanged() <-chan struct{} { return h.notesChanged }

// SeatsChanged signals that a seat was taken or left, or that a level or a game has ended. Other moves send nothing.
func (h *Hall) SeatsChanged() <-chan struct{} { return h.seatsChanged }

// signal sends without blocking. Signals that nobody has received yet are merged into one.
func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

// LogFaults sends a table's panic to log. Its players then get only a general message, since a panic may name a path.
func (h *Hall) LogFaults(log func(*fault.Error)) { h.logFault.Store(&log) }

// RescuePending reports whether an earlier run's rescued results have yet to reach the ledger.
func (h *Hall) RescuePending() bool { return h.writer.RescuePending() }

// Idle reports whether no game is being played.
func (h *Hall) Idle() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.tables) == 0
}

// Sessions returns those that are open, the oldest first.
func (h *Hall) Sessions() []*Session {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.sessions)
}

// Close stops every clock and makes a last attempt to save. If no file has taken the results,
// it prints them to the first of lastResorts that works, and fails.
func (h *Hall) Close(lastResorts ...io.Writer) error {
	var tables sync.WaitGroup
	for _, t := range h.liveTables() {
		tables.Go(func() { t.catchFault(t.shutDown) }) // together, so that their saves share a commit
	}
	tables.Wait()
	return h.writer.Close(lastResorts...)
}

func (h *Hall) liveTables() []*table {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.tables)
}

// findTable returns the first live table that fits, or nil. Fits runs with the table's lock held.
func (h *Hall) findTable(fits func(*table) bool) *table {
	for _, t := range h.liveTables() {
		t.mu.Lock()
		found := t.ended == nil && fits(t)
		t.mu.Unlock()
		if found {
			return t
		}
	}
	return nil
}

func (h *Hall) addTable(t *table) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tables = append(h.tables, t)
	signal(h.seatsChanged)
}

func (h *Hall) removeTable(t *table) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.tables = slices.DeleteFunc(h.tables, func(other *table) bool { return other == t })
}

func (h *Hall) finished(record repo.Record) {
	if h.config.Finished != nil && record.Result.Over {
		h.config.Finished(record)
	}
}
