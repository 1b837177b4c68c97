// Package errs has the ledger's kinds of failure, and explains those of SQLite and of the file system.
package errs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"sync"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The kinds of failure, which package repo exports and describes.
var (
	ErrNotLedger  = errors.New("not a tmge ledger")
	ErrDamaged    = errors.New("damaged ledger")
	ErrNewer      = errors.New("ledger from a newer tmge")
	ErrLocked     = errors.New("ledger locked")
	ErrUnwritable = errors.New("ledger cannot be written")
	ErrMoved      = fmt.Errorf("ledger moved: %w", ErrUnwritable)
	ErrNotFound   = errors.New("not found")
	ErrConflict   = errors.New("game changed elsewhere")
)

// sentenceError is a failure of some kind, in words for the user.
type sentenceError struct {
	kind     error // may be nil
	sentence string
	private  bool
}

func (e *sentenceError) Error() string { return e.sentence }
func (e *sentenceError) Unwrap() error { return e.kind }

// Public returns a failure that anyone may read.
func Public(kind error, format string, args ...any) error {
	return &sentenceError{kind: kind, sentence: fmt.Sprintf(format, args...)}
}

// Private returns a failure that names a file, and so is not for the members of a served ledger.
func Private(kind error, format string, args ...any) error {
	return &sentenceError{kind: kind, sentence: fmt.Sprintf(format, args...), private: true}
}

// IsPrivate reports whether an error is, or wraps, a private failure or an error of the file system.
func IsPrivate(err error) bool {
	switch err := err.(type) {
	case *sentenceError:
		return err.private
	case *fs.PathError, *os.LinkError:
		return true
	case interface{ Unwrap() []error }:
		return slices.ContainsFunc(err.Unwrap(), IsPrivate)
	}
	return err != nil && IsPrivate(errors.Unwrap(err))
}

func NotDatabase(path string) error {
	return Private(ErrNotLedger, "%s is not a SQLite database, so it was left as it is; name another file with --db", path)
}

func NotAFile(path string) error {
	return Private(ErrNotLedger, "%s is a folder or a device, not a ledger; name a file with --db", path)
}

func Damaged(path, how string) error {
	return Private(ErrDamaged, "the ledger %s is damaged (%s) and was left as it is; "+
		"`tmge db restore FILE` puts a backup in its place", path, how)
}

func Locked(path string) error {
	return Private(ErrLocked, "the ledger %s is locked by another program; finish or close its transaction", path)
}

func ReadOnly(path string) error {
	return Private(ErrUnwritable, "the ledger %s or its folder is read-only; make it writable", path)
}

func DiskFull(path string) error {
	return Private(ErrUnwritable, "the disk that holds %s is full; free some space", path)
}

// IsTemporary reports whether an error comes of a lock, a permission or a full disk, not of the file's content.
func IsTemporary(err error) bool { return errors.Is(err, ErrLocked) || errors.Is(err, ErrUnwritable) }

// ErrBusy is treated as SQLITE_BUSY. It is returned by code that takes SQLite's file lock directly.
var ErrBusy = errors.New("database is locked")

func IsBusy(err error) bool { return SQLiteCode(err) == sqlite3.SQLITE_BUSY }

// SQLiteCode returns the primary result code of a driver error, or 0.
func SQLiteCode(err error) int {
	if errors.Is(err, ErrBusy) {
		return sqlite3.SQLITE_BUSY
	}
	if driverErr, ok := errors.AsType[*sqlite.Error](err); ok {
		return driverErr.Code() & 0xff
	}
	return 0
}

// Explain turns an error of the driver into a sentence about the file at path. Other
// errors pass unchanged.
func Explain(path string, err error) error {
	switch SQLiteCode(err) {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
		return Locked(path)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return ReadOnly(path)
	case sqlite3.SQLITE_FULL:
		return DiskFull(path)
	case sqlite3.SQLITE_IOERR:
		return Private(ErrUnwritable, "the disk that holds %s refused a read or write; check that it is not full", path)
	case sqlite3.SQLITE_CANTOPEN:
		return Private(ErrUnwritable, "%s cannot be opened; check its permissions and its folder's, and that the disk is not full", path)
	case sqlite3.SQLITE_NOTADB:
		return NotDatabase(path)
	case sqlite3.SQLITE_CORRUPT:
		return Damaged(path, "SQLite finds it malformed")
	case sqlite3.SQLITE_ERROR:
		if missing := missingObject().FindStringSubmatch(err.Error()); missing != nil {
			return Damaged(path, "it lacks the "+missing[1]+" "+missing[2])
		}
		return Private(nil, "the ledger %s cannot do this (%v); if you have added a trigger, an index or a column "+
			"to one of tmge's tables, drop or mend it in the sqlite3 shell", path, err)
	case sqlite3.SQLITE_CONSTRAINT:
		return Private(nil, "the ledger %s holds rows or rules that contradict the change (%v); run `tmge db check`, "+
			"and look at any trigger or foreign key that you have added", path, err)
	}
	return err
}

// missingObject matches what one of tmge's own statements misses. What a trigger misses has "main.",
// "new." or "old." in front, where tmge's aliases are shorter.
var missingObject = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`no such (table|index|column): ((?:\w\w?\.)?\w+) \(`)
})

// ExplainFile does the same for an error of the file system while writing path.
func ExplainFile(path string, err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC):
		return DiskFull(path)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return ReadOnly(path)
	}
	return Private(ErrUnwritable, "%s cannot be written: %v", path, err)
}
