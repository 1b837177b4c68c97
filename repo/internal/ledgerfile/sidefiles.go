package ledgerfile

import (
	"os"
	"time"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
)

const (
	// checkpointDelay is how long after the last commit the log is emptied into the file.
	checkpointDelay = 100 * time.Millisecond
	// checkpointRetryDelay is the delay before a checkpoint that a reader blocked is tried again.
	checkpointRetryDelay = 500 * time.Millisecond
)

// committed schedules a checkpoint that empties the log. An idle ledger is then whole in its one file, whoever copies
// or moves it, and its log cannot harm a file put in its place.
func (f *File) committed(c *connection) {
	f.mu.Lock()
	defer f.mu.Unlock()
	c.lastLog, _ = c.detector.log.Stat()
	if c.wrote {
		c.emptyLogTimer.Reset(checkpointDelay)
	} else {
		c.wrote, c.emptyLogTimer = true, time.AfterFunc(checkpointDelay, f.emptyLog)
	}
}

// emptyLog empties the log, or tries again later if a reader is in the way.
func (f *File) emptyLog() {
	f.emptying.Lock()
	defer f.emptying.Unlock()
	c := f.acquireIfIdle()
	if c == nil {
		return
	}
	defer f.release(c)
	// Only the second step holds writers up, and it has nothing left to copy.
	emptied := c.checkpoint("PASSIVE") && f.Moved() == nil && c.checkpoint("TRUNCATE")
	f.mu.Lock()
	defer f.mu.Unlock()
	f.detectMove() // so that the next look has this state to compare with
	if !emptied && !c.retired {
		c.emptyLogTimer.Reset(checkpointRetryDelay)
	}
}

// acquireIfIdle returns nil, and looks again later, while any program keeps writing to the log.
func (f *File) acquireIfIdle() *connection {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.detectMove()
	c := f.current
	if c == nil || !c.wrote || c.detector.logSize() == 0 {
		return nil
	}
	if log, _ := c.detector.log.Stat(); !disk.SameStamp(log, c.lastLog) {
		c.lastLog = log
		c.emptyLogTimer.Reset(checkpointDelay)
		return nil
	}
	c.users++
	return c
}

// checkpoint copies the log into the file, and reports whether readers allowed all of it.
func (c *connection) checkpoint(mode string) bool {
	var busy, logged, copied int
	err := c.pool.QueryRow(`PRAGMA wal_checkpoint(`+mode+`)`).Scan(&busy, &logged, &copied)
	return err == nil && busy == 0 && copied == logged
}

// checkpointBeforeClosing leaves the file whole. SQLite does so by itself only when the last
// connection of any program closes.
func (c *connection) checkpointBeforeClosing() {
	for range 5 {
		if c.detector.displaced() != inPlace {
			return
		}
		if copiedAll := c.checkpoint("PASSIVE"); copiedAll {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// clearStraySideFiles takes away side files that SQLite would use although they belong to a
// file that stood here before, and empty ones that another account's reader left behind.
func (f *File) clearStraySideFiles(real string, file *disk.SharedFile) error {
	if !disk.Exists(real+disk.LogEnding) && !disk.Exists(real+disk.IndexEnding) {
		return nil
	}
	header := file.Header()
	if header.IsLedger() && !header.UsesLog() {
		f.setSideFilesAside(real)
		return nil
	}
	file.WithExclusiveLock(func() {
		stray := disk.IsLogOfAnother(real+disk.LogEnding, file.Identity)
		abandoned := unwritableSideFile(real) != "" && disk.Size(real+disk.LogEnding) == 0
		if header.IsLedger() && (stray || abandoned) {
			f.setSideFilesAside(real)
		}
	})
	if side := unwritableSideFile(real); side != "" {
		return errs.Private(errs.ErrUnwritable, "%s belongs to another account and is read-only, so the ledger cannot be written; "+
			"have that account close the ledger, and make its -wal and -shm files writable", side)
	}
	return nil
}

func unwritableSideFile(real string) string {
	for _, side := range []string{real + disk.LogEnding, real + disk.IndexEnding} {
		if !disk.Writable(side) && disk.Exists(side) {
			return side
		}
	}
	return ""
}

// setSideFilesAside keeps a log that has content, since it may hold commits of a ledger that was moved.
func (f *File) setSideFilesAside(real string) {
	if disk.Size(real+disk.LogEnding) > 0 {
		aside := disk.UnusedName(real+".stray", disk.LogEnding)
		if os.Rename(real+disk.LogEnding, aside) == nil {
			f.notef("The log beside the ledger belonged to a file that stood there before. It is set aside as %s.", aside)
		}
	}
	disk.RemoveSideFiles(real)
}
