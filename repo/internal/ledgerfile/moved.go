package ledgerfile

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"strings"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
)

// Moved returns [errs.ErrMoved] if the file has been moved, deleted, replaced or overwritten
// since it was opened. Every transaction asks this by itself. From then on updates fail,
// whatever stands at the path is left as it is, and views show the ledger as it was.
func (f *File) Moved() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.detectMove()
	return f.moved
}

// displacement is what has happened to an open file, in the words of the message.
type displacement string

const (
	inPlace     displacement = ""
	movedAway   displacement = "was moved away"
	deleted     displacement = "was deleted"
	replaced    displacement = "was replaced by another file"
	overwritten displacement = "was overwritten"
	logTaken    displacement = "lost its -wal file"
)

func (f *File) detectMove() {
	c := f.current
	if c == nil || c.access != readWrite {
		return
	}
	c.watchLog()
	what := c.detector.displaced()
	if what == inPlace {
		return
	}
	sentence := fmt.Sprintf("the ledger %s %s while in use, so this run writes no more to it", f.path, what)
	var asItWas *connection
	if what != overwritten {
		var path string
		asItWas, path = f.copyDisplaced(c)
		if path != "" {
			sentence += "; all that it held is kept in " + path
		}
	}
	c.detector.discardLog()
	f.moved, f.movedFile = errs.Private(errs.ErrMoved, "%s", sentence), c.detector.file.Identity
	f.replace(asItWas)
}

// copyDisplaced copies a displaced ledger through the connection that is still open. The copy
// stays, and its path is returned, unless the file is whole under another name.
func (f *File) copyDisplaced(c *connection) (asItWas *connection, path string) {
	ctx := context.Background() // what was shown as saved is kept even after Ctrl-C
	info, err := c.detector.file.Stat()
	if err != nil {
		return nil, ""
	}
	if !disk.HasName(info) || c.detector.logSize() > 0 {
		// Every process that had the file open arrives at the same name, and one copy is enough.
		path = strings.TrimSuffix(f.path, ".db") + info.ModTime().UTC().Format(".as-of-20060102-150405.000.db")
		err := c.backUp(ctx, c.keepAlive, path, info, nil)
		if err != nil && !disk.Exists(path) {
			path = ""
		}
	}
	asItWas, err = c.privateCopy(ctx, func(*connection) error { return nil })
	if err != nil {
		return nil, path
	}
	asItWas.access = readCopyAfterMove
	return asItWas, path
}

// moveDetector notices that the ledger or its log was moved, deleted or overwritten, which SQLite does not. File.mu
// guards it.
type moveDetector struct {
	path, realPath string
	file           *disk.SharedFile
	log            *os.File // nil until the file has a write-ahead log
	logIdentity    fs.FileInfo

	changes uint32 // the header's counter at the last look
	// idleStamps and digest are from the last check at which the log was empty.
	idleStamps disk.Stamps
	digest     uint32
}

// watchLog starts to watch the log, once there is one.
func (c *connection) watchLog() {
	w := c.detector
	if w.log != nil || !w.file.Header().UsesLog() || !w.stillAtPath() {
		return
	}
	if err := c.openKeepAlive(); err != nil {
		return
	}
	log, err := os.OpenFile(w.realPath+disk.LogEnding, os.O_RDWR, 0)
	if err != nil {
		return
	}
	w.log = log
	w.logIdentity, _ = log.Stat()
	// SQLite gives side files the ledger's permissions, but the group of whoever came first.
	disk.CopyGroup(w.realPath+disk.LogEnding, w.file.Identity)
	disk.CopyGroup(w.realPath+disk.IndexEnding, w.file.Identity)
}

func (w *moveDetector) stillAtPath() bool {
	info, _ := os.Stat(w.path)
	return os.SameFile(info, w.file.Identity)
}

func (w *moveDetector) logSize() int64 {
	info, err := w.log.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func (w *moveDetector) displaced() displacement {
	file, err := os.Stat(w.path)
	if !os.SameFile(file, w.file.Identity) {
		switch open, _ := w.file.Stat(); {
		case err == nil:
			return replaced
		case !os.IsNotExist(err):
			return inPlace // a folder that cannot be searched hides the file, but harms nothing
		case open != nil && disk.HasName(open):
			return movedAway
		}
		return deleted
	}
	if w.log == nil {
		return inPlace // without a log, SQLite finds new content by itself
	}
	disk.MarkLog(w.log, w.file.Identity) // each time, since a connection that closes drops the mark
	log, _ := os.Stat(w.realPath + disk.LogEnding)
	if w.headerWentBack() || w.changedWhileIdle(disk.Stamps{File: file, Log: log}) {
		return overwritten
	}
	if !os.SameFile(log, w.logIdentity) {
		return logTaken
	}
	return inPlace
}

// headerWentBack detects that a backup or an older copy was written over the file. While a connection is open, SQLite
// neither leaves WAL mode nor lowers the change counter.
func (w *moveDetector) headerWentBack() bool {
	// A header that is being written may be read half old and half new, so it gets a second look.
	for range 2 {
		if header := w.file.Header(); header.UsesLog() && header.ChangeCount() >= w.changes {
			w.changes = header.ChangeCount()
			return false
		}
	}
	return true
}

// changedWhileIdle detects any other overwriting. SQLite changes the file only from the log, so never while the log
// stays empty.
func (w *moveDetector) changedWhileIdle(now disk.Stamps) bool {
	// Where times are in whole seconds, a log may be filled and emptied without a trace.
	if now.Log == nil || now.Log.Size() > 0 || now.Log.ModTime().Nanosecond() == 0 || now.Equal(w.idleStamps) {
		return false
	}
	// The first pages hold the root of every table, and the count of games.
	digest := crc32.NewIEEE()
	io.Copy(digest, io.NewSectionReader(w.file, 0, 256<<10))
	if log, _ := os.Stat(w.realPath + disk.LogEnding); !disk.SameStamp(log, now.Log) {
		return false
	}
	changed := disk.SameStamp(now.Log, w.idleStamps.Log) && digest.Sum32() != w.digest
	w.idleStamps, w.digest = now, digest.Sum32()
	return changed
}

// discardLog keeps the log of a displaced ledger from being applied to what is at its path now.
func (w *moveDetector) discardLog() {
	if w.log == nil {
		return
	}
	if log, _ := os.Stat(w.realPath + disk.LogEnding); os.SameFile(log, w.logIdentity) {
		disk.RemoveSideFiles(w.realPath)
	}
	// On closing, SQLite folds the log into a file that has kept its name, and only into that.
	if w.stillAtPath() {
		w.log.Truncate(0)
	}
}
