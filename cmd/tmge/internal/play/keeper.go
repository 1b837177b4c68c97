package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"tmge/cmd/tmge/internal/archive"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/repo"
)

const (
	// A save waits this long for a lock once. After that it only knocks, until the ledger is back.
	savePatience  = 300 * time.Millisecond
	retryInterval = 500 * time.Millisecond
)

// CaughtUp is the note that ends a [Keeper.Trouble].
const CaughtUp = "The ledger can be written again, and has caught up."

// Keeper makes sure that nothing played is lost. It commits to the ledger at once; what the
// ledger cannot take it syncs to a rescue file, and brings in as soon as it can.
// It is safe for concurrent use.
type Keeper struct {
	ledger  *repo.Ledger
	clock   Clock
	changed chan struct{}
	closing chan struct{}

	mu       sync.Mutex
	rescue   rescueFiles
	people   []string // waiting for the ledger, like games
	games    []*entry
	trouble  string
	leftover bool // an earlier run's rescue file is waiting
	retrying bool
	notes    []string
	told     map[string]bool
}

// entry is what the keeper knows of one match. The keeper's lock guards it.
type entry struct {
	record repo.Record
	id     int64
	// follows is the ID of the sitting's game before, or 0.
	follows  int64
	waiting  bool
	conflict error
	released bool
	claim    *flock.Flock
}

// NewKeeper returns a keeper for a ledger, after bringing in what earlier runs rescued.
// Rescue files go beside the ledger or, failing that, into spareFolder.
func NewKeeper(ledger *repo.Ledger, clock Clock, spareFolder string) *Keeper {
	k := &Keeper{
		ledger: ledger, clock: clock, changed: make(chan struct{}, 1), closing: make(chan struct{}),
		rescue: newRescueFiles(ledger.Path(), spareFolder), told: map[string]bool{},
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.bringIn(savePatience)
	k.keepTrying()
	return k
}

// Ledger returns the ledger, for reports and for changes to players.
func (k *Keeper) Ledger() *repo.Ledger { return k.ledger }

// Clock returns the clock that games are played by.
func (k *Keeper) Clock() Clock { return k.clock }

// Notes returns the sentences that the player has not been shown yet. Call it after every move.
func (k *Keeper) Notes() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.noteCreation()
	notes := k.notes
	k.notes = nil
	return notes
}

// Trouble is a short warning for as long as results are not in the ledger, and otherwise "".
func (k *Keeper) Trouble() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.trouble
}

// Behind says that an earlier run's rescued results have yet to reach the ledger.
func (k *Keeper) Behind() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.leftover
}

// Changed signals that Notes or Trouble may have changed while nobody was moving.
func (k *Keeper) Changed() <-chan struct{} { return k.changed }

// Close makes a last attempt to save. If neither the ledger nor a rescue file has taken
// the results, it prints them to the first of lastResorts that works, and fails.
func (k *Keeper) Close(lastResorts ...io.Writer) error {
	close(k.closing)
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.flush(savePatience) == nil {
		return nil
	}
	profiles, records := k.waiting()
	if path, err := k.rescue.write(profiles, records); err == nil {
		k.notes = append(k.notes, fmt.Sprintf("Results that are not in the ledger yet are safe in %s. "+
			"The next tmge that can write the ledger brings them in.", path))
		return nil
	}
	for _, w := range lastResorts {
		if archive.Write(w, profiles, records) == nil {
			return errors.New("neither the ledger nor a rescue file could be written, so the results are printed above; " +
				"copy the lines that start with { into a file, and give it to `tmge db import`")
		}
	}
	return errors.New("the latest results could be neither saved nor printed, and are lost")
}

// keep saves a game as far as it has come. It fails only with a conflict.
func (k *Keeper) keep(e *entry, record repo.Record) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if e.conflict != nil {
		return e.conflict
	}
	e.record = record
	if !e.waiting {
		e.waiting, k.games = true, append(k.games, e)
	}
	k.saveOrRescue()
	return e.conflict
}

func (k *Keeper) addPerson(name string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.people = append(k.people, name)
	k.saveOrRescue()
}

func (k *Keeper) status(e *entry) entry {
	k.mu.Lock()
	defer k.mu.Unlock()
	return *e
}

func (k *Keeper) waitingPeople() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.people)
}

func (k *Keeper) waiting() (profiles []repo.Profile, records []repo.Record) {
	for _, name := range k.people {
		profiles = append(profiles, repo.Profile{Name: name})
	}
	for _, e := range k.games {
		records = append(records, e.record)
	}
	return profiles, records
}

func (k *Keeper) saveOrRescue() {
	patience := savePatience
	if k.trouble != "" || k.leftover {
		patience = 0
	}
	cause := k.flush(patience)
	if cause == nil {
		return
	}
	trouble := "Not in the ledger yet; kept in a rescue file."
	path, err := k.rescue.write(k.waiting())
	remedy := "Play goes on: results are kept in " + path + " and go into the ledger as soon as it can be written."
	if err != nil {
		trouble = "Not saved! Results will be printed at exit."
		remedy = "No rescue file can be written either. Play goes on, and what cannot be saved by then is printed at exit."
	}
	if trouble != k.trouble {
		k.trouble = trouble
		k.notes = append(k.notes, "Not saved to the ledger: "+cause.Error()+".", remedy)
	}
	k.keepTrying()
}

// flush commits everything that is waiting, in one transaction.
func (k *Keeper) flush(patience time.Duration) error {
	if len(k.people)+len(k.games) == 0 {
		return nil
	}
	var added []string
	ids, conflicts := make([]int64, len(k.games)), make([]error, len(k.games))
	// Saving outlives Ctrl-C, so it has no context to end.
	err := k.ledger.UpdateWithin(context.Background(), patience, func(w *repo.Writer) (err error) {
		for _, name := range k.people {
			if _, err = w.Player(name); errors.Is(err, repo.ErrNotFound) {
				added = append(added, name)
				_, err = w.AddPlayer(name)
			}
			if err != nil {
				return err
			}
		}
		for i, e := range k.games {
			e.record.ID = e.id
			if e.id == 0 && e.follows != 0 {
				// A name may have passed to someone else since the sitting began.
				if earlier, err := w.Game(e.follows); err == nil {
					e.record.Players = earlier.Players
				}
			}
			if ids[i], err = w.Save(e.record); errors.Is(err, repo.ErrConflict) {
				conflicts[i] = err
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}

	k.noteCreation()
	for _, name := range added {
		k.notes = append(k.notes, "Added the new player "+name+".")
	}
	for i, e := range k.games {
		if e.waiting, e.conflict = false, conflicts[i]; e.conflict == nil {
			e.id = ids[i]
			k.claimIfInPlay(e)
		} else if e.released {
			k.notes = append(k.notes, phrase.Reason(e.conflict))
		}
	}
	if k.trouble != "" {
		k.notes = append(k.notes, CaughtUp)
		k.rescue.removeOwn()
	}
	k.people, k.games, k.trouble = nil, nil, ""
	return nil
}

// keepTrying saves in the background for as long as anything is waiting.
func (k *Keeper) keepTrying() {
	if k.retrying || k.trouble == "" && !k.leftover {
		return
	}
	k.retrying = true
	go func() {
		for again := true; again; {
			select {
			case <-k.closing:
				return
			case <-time.After(retryInterval): // the ledger's troubles pass in real time
				again = k.retry()
			}
		}
	}()
}

func (k *Keeper) retry() (again bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	select {
	case <-k.closing:
		return false
	default:
	}
	if k.flush(0) == nil && k.leftover {
		k.bringIn(0)
	}
	if k.retrying = k.trouble != "" || k.leftover; !k.retrying {
		select {
		case k.changed <- struct{}{}:
		default:
		}
	}
	return k.retrying
}

func (k *Keeper) note(text string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.notes = append(k.notes, text)
}

func (k *Keeper) noteOnce(text string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.tellOnce(text)
}

func (k *Keeper) tellOnce(text string) {
	if !k.told[text] {
		k.told[text], k.notes = true, append(k.notes, text)
	}
}

func (k *Keeper) noteCreation() {
	if k.ledger.Created() {
		k.tellOnce("Created the ledger at " + k.ledger.Path())
	}
	if backup := k.ledger.MigrationBackup(); backup != "" {
		k.tellOnce("Upgraded the ledger, after a backup to " + backup)
	}
}
