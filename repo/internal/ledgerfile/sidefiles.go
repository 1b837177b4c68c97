package repo

import (
	"os"
	"time"
)

// quietTime is how long after the last commit the log is emptied into the file.
const quietTime = 100 * time.Millisecond

// committed sees to it that the log is soon emptied. A ledger at rest is then whole in its
// one file, whoever copies or moves it, and its log cannot harm a file put in its place.
func (l *Ledger) committed(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c.lastLog, _ = c.watch.log.Stat()
	if c.wrote {
		c.emptyLogTimer.Reset(quietTime)
	} else {
		c.wrote, c.emptyLogTimer = true, time.AfterFunc(quietTime, l.emptyLog)
	}
}

// emptyLog empties the log, as far as readers allow.
func (l *Ledger) emptyLog() {
	l.emptying.Lock()
	defer l.emptying.Unlock()
	c := l.useIfQuiet()
	if c == nil {
		return
	}
	defer l.done(c)
	// Only the second step holds writers up, and it has nothing left to copy.
	copiedAll := c.checkpoint()
	if copiedAll && l.Moved() == nil {
		c.pool.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	l.Moved() // so that the next look has this state to compare with
}

// useIfQuiet returns nil, and looks again later, while any program keeps writing to the log.
func (l *Ledger) useIfQuiet() *connection {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noticeMove()
	c := l.current
	if c == nil || !c.wrote || c.watch.logSize() == 0 {
		return nil
	}
	if log, _ := c.watch.log.Stat(); !sameStamp(log, c.lastLog) {
		c.lastLog = log
		c.emptyLogTimer.Reset(quietTime)
		return nil
	}
	c.users++
	return c
}

// checkpoint copies the log into the file, and says whether readers allowed all of it.
func (c *connection) checkpoint() bool {
	var busy, logged, copied int
	err := c.pool.QueryRow(`PRAGMA wal_checkpoint(PASSIVE)`).Scan(&busy, &logged, &copied)
	return err == nil && busy == 0 && copied == logged
}

// checkpointBeforeClosing leaves the file whole. SQLite does so by itself only when the last
// connection of any program closes.
func (c *connection) checkpointBeforeClosing() {
	for range 5 {
		if c.watch.displaced() != inPlace {
			return
		}
		if copiedAll := c.checkpoint(); copiedAll {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// clearStraySideFiles takes away side files that SQLite would use although they belong to a
// file that stood here before, and empty ones that another account's reader left behind.
func (l *Ledger) clearStraySideFiles(real string, file *heldFile) error {
	if !exists(real+logEnding) && !exists(real+indexEnding) {
		return nil
	}
	header := file.header()
	if header.isLedger() && !header.logged() {
		l.setSideFilesAside(real)
		return nil
	}
	file.withExclusiveLock(func() {
		stray := isLogOfAnother(real+logEnding, file.identity)
		abandoned := unwritableSideFile(real) != "" && fileSize(real+logEnding) == 0
		if header.isLedger() && (stray || abandoned) {
			l.setSideFilesAside(real)
		}
	})
	if side := unwritableSideFile(real); side != "" {
		return failure(ErrUnwritable, "%s belongs to another account and is read-only, so the ledger cannot be written; "+
			"have that account close the ledger, and make its -wal and -shm files writable", side)
	}
	return nil
}

func unwritableSideFile(real string) string {
	for _, side := range []string{real + logEnding, real + indexEnding} {
		if !writable(side) && exists(side) {
			return side
		}
	}
	return ""
}

// setSideFilesAside keeps a log that has content, since it may hold commits of a ledger that was moved.
func (l *Ledger) setSideFilesAside(real string) {
	if fileSize(real+logEnding) > 0 {
		aside := unusedName(real+".stray", logEnding)
		if os.Rename(real+logEnding, aside) == nil {
			l.notef("The log beside the ledger belonged to a file that stood there before. It is set aside as %s.", aside)
		}
	}
	removeSideFiles(real)
}

func removeSideFiles(real string) {
	os.Remove(real + logEnding)
	os.Remove(real + indexEnding)
}
