// Package saving makes sure that nothing played is lost. One [Writer] serves a whole process:
// it commits the saves that are waiting together, and answers each by itself. What the ledger
// cannot take it syncs to a rescue file, and brings in as soon as it can.
package saving

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/store/archive"
	"tmge/repo"
)

const (
	// The first save to meet a lock waits this long. Later ones do not wait until the ledger is back.
	lockTimeout   = 300 * time.Millisecond
	retryInterval = 500 * time.Millisecond
)

var errClosed = errors.New("tmge is closing, so nothing more is saved")

// Writer is the one writer of games in a process. It is safe for concurrent use.
type Writer struct {
	ledger  *repo.Ledger
	rules   archive.Rules
	onNotes func()
	// maxWaiting is how many failed saves are kept in memory. Beyond that, they are only in rescue files.
	maxWaiting int
	jobs       chan *job
	closing    chan struct{}
	closed     chan struct{}

	// These belong to the writer's goroutine.
	own              ownRescueFiles
	lastReleasedFile string // the last rescue file that is left to other runs
	recent           recentSaves
	blockedBy        error // why the ledger took nothing at the last attempt
	notedOnce        map[string]bool

	// mu guards what others read. It is never held during I/O.
	mu            sync.Mutex
	waiting       []*job
	backlog       backlog
	rescuePending bool // another run's rescue file is not in the ledger yet
	failure       string
	notes         []string
}

// Start returns a writer for a ledger, after importing the rescue files of earlier runs. Rescue files go beside the
// ledger or, failing that, into spareFolder. Noted is called when [Writer.Notes] or [Writer.Failure] has news.
func Start(ledger *repo.Ledger, rules archive.Rules, spareFolder string, noted func()) *Writer {
	w := &Writer{
		ledger: ledger, rules: rules, onNotes: noted, maxWaiting: 2000, notedOnce: map[string]bool{},
		own:  ownRescueFiles{ledger: ledger, prefixes: prefixesOf(ledger.Path(), spareFolder)},
		jobs: make(chan *job), closing: make(chan struct{}), closed: make(chan struct{}),
	}
	w.importRescued(lockTimeout)
	go w.run()
	return w
}

// Save stores a game as far as it has come. It returns once receive has been told where the
// game is. If that is not the ledger, receive is told again when the ledger has it, unless a
// later save of the game has taken its place. Receive must not wait for another save.
func (w *Writer) Save(game Game, receive func(Receipt)) {
	w.submit(&job{game: &game, unchecked: game.Record, receive: receive})
}

// AddPerson is [Writer.Save] for a profile. One that exists is left as it is.
func (w *Writer) AddPerson(name string, receive func(Receipt)) {
	w.submit(&job{person: name, receive: receive})
}

// Do makes a short change in the next commit. It is not rescued, and may be run more than once.
func (w *Writer) Do(change func(*repo.Writer) error) (err error) {
	w.submit(&job{change: change, receive: func(receipt Receipt) { err = receipt.Refusal }})
	return err
}

func (w *Writer) submit(j *job) {
	j.answered = make(chan struct{})
	answered := j.answered
	select {
	case w.jobs <- j:
		<-answered
	case <-w.closing:
		j.answer(Receipt{Refusal: errClosed})
	}
}

func (w *Writer) run() {
	defer close(w.closed)
	var retry <-chan time.Time
	interval := retryInterval
	for {
		if retry == nil && w.needsTimer() {
			retry = time.After(interval) // real time, since a lock or a full disk does not follow the game's clock
		}
		select {
		case first := <-w.jobs:
			timeout := lockTimeout
			if w.blockedBy != nil || w.rescuePending {
				timeout = 0
			}
			w.saveBatch(w.gather(first), timeout)
		case <-retry:
			start := time.Now()
			if w.rescuePending && !isFinal(w.blockedBy) {
				w.importRescued(0)
			}
			w.saveBatch(nil, 0)
			// Attempts that are costly, and fail, must leave time for the saves.
			retry, interval = nil, max(retryInterval, 4*time.Since(start))
		case <-w.closing:
			return
		}
	}
}

// needsTimer reports whether there is something to try again, or recent saves to rescue should the ledger's file be moved.
func (w *Writer) needsTimer() bool {
	return len(w.waiting) > 0 || w.rescuePending || w.recent.order.Len() > 0
}

// gather returns the first job with all those that arrived during the last commit.
func (w *Writer) gather(first *job) []*job {
	for batch := []*job{first}; ; {
		select {
		case next := <-w.jobs:
			batch = append(batch, next)
		default:
			return batch
		}
	}
}

// Close makes a last attempt to save. If neither the ledger nor a rescue file has taken
// the results, it prints them to the first of lastResorts that works, and fails.
func (w *Writer) Close(lastResorts ...io.Writer) error {
	close(w.closing)
	<-w.closed
	w.saveBatch(nil, lockTimeout)
	if w.lastReleasedFile != "" && w.rescuePending && !isFinal(w.blockedBy) {
		w.importRescued(0)
	}
	w.releaseRescueFiles()
	if w.lastReleasedFile != "" && w.rescuePending {
		w.note(fmt.Sprintf("Results that are not in the ledger yet are safe in %s. "+
			"The next tmge that can write the ledger brings them in.", w.lastReleasedFile))
	}
	if len(w.waiting) == 0 {
		return nil
	}
	profiles, records := w.contents(w.waiting)
	for _, out := range lastResorts {
		if archive.Write(out, profiles, records) == nil {
			return errors.New("neither the ledger nor a rescue file could be written, so the results are printed above; " +
				"copy the lines that start with { into a file, and give it to `tmge db import`")
		}
	}
	return errors.New("the latest results could be neither saved nor printed, and are lost")
}

// WaitingPeople returns the names of new profiles that the ledger has yet to take.
func (w *Writer) WaitingPeople() (names []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, j := range w.waiting {
		if j.person != "" {
			names = append(names, j.person)
		}
	}
	return names
}

// RescuePending reports whether another run's rescued results have yet to reach the ledger.
func (w *Writer) RescuePending() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.rescuePending
}
