package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The kinds of failure that callers can tell apart with [errors.Is]. The error returned
// is a sentence that names the file or the player, the cause and what to do.
var (
	// ErrNotLedger is a file that is no SQLite database, or another application's.
	ErrNotLedger = errors.New("not a tmge ledger")
	// ErrDamaged is a ledger that SQLite cannot read whole.
	ErrDamaged = errors.New("damaged ledger")
	// ErrNewer is a ledger written by a later release.
	ErrNewer = errors.New("ledger from a newer tmge")
	// ErrLocked is a ledger whose lock another program holds.
	ErrLocked = errors.New("ledger locked")
	// ErrUnwritable is a read-only ledger, or a full or failing disk.
	ErrUnwritable = errors.New("ledger cannot be written")
	// ErrMoved is a ledger that was moved, deleted or replaced while it was open. It is an
	// [ErrUnwritable] that does not pass.
	ErrMoved = fmt.Errorf("ledger moved: %w", ErrUnwritable)
	// ErrNotFound is an unknown player or game ID.
	ErrNotFound = errors.New("not found")
	// ErrConflict is a game that another process has changed meanwhile.
	ErrConflict = errors.New("game changed elsewhere")
)

type kindError struct {
	kind     error
	sentence string
}

func (e *kindError) Error() string { return e.sentence }
func (e *kindError) Unwrap() error { return e.kind }

func failure(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Sprintf(format, args...)}
}

// advisedError is a failure with the command that helps, which a front end may put into its reader's form.
type advisedError struct {
	error
	// remedy follows the message, with %s for the command, which is the arguments of tmge.
	remedy, command string
}

func advise(cause error, remedy, command string) error { return advisedError{cause, remedy, command} }

func (e advisedError) Unwrap() error { return e.error }
func (e advisedError) Error() string {
	return e.error.Error() + fmt.Sprintf(e.remedy, "`tmge "+e.command+"`")
}

func (e advisedError) Advice() (cause, remedy, command string) {
	return e.error.Error(), e.remedy, e.command
}

func notDatabase(path string) error {
	return failure(ErrNotLedger, "%s is not a SQLite database, so it was left as it is; name another file with --db", path)
}

func notAFile(path string) error {
	return failure(ErrNotLedger, "%s is a folder or a device, not a ledger; name a file with --db", path)
}

func damaged(path, how string) error {
	return failure(ErrDamaged, "the ledger %s is damaged (%s) and was left as it is; "+
		"`tmge db restore FILE` puts a backup in its place", path, how)
}

func locked(path string) error {
	return failure(ErrLocked, "the ledger %s is locked by another program; finish or close its transaction", path)
}

func readOnly(path string) error {
	return failure(ErrUnwritable, "the ledger %s or its folder is read-only; make it writable", path)
}

func diskFull(path string) error {
	return failure(ErrUnwritable, "the disk that holds %s is full; free some space", path)
}

// isTemporary says that an error comes of a lock, a permission or a full disk, not of the file's content.
func isTemporary(err error) bool { return errors.Is(err, ErrLocked) || errors.Is(err, ErrUnwritable) }

// errBusy stands for SQLite's own error where its lock is taken without it.
var errBusy = errors.New("database is locked")

func isBusy(err error) bool { return sqliteCode(err) == sqlite3.SQLITE_BUSY }

// sqliteCode returns the primary result code of a driver error, or 0.
func sqliteCode(err error) int {
	if errors.Is(err, errBusy) {
		return sqlite3.SQLITE_BUSY
	}
	if driverErr, ok := errors.AsType[*sqlite.Error](err); ok {
		return driverErr.Code() & 0xff
	}
	return 0
}

// explain turns an error of the driver into a sentence about the file at path. Other
// errors pass unchanged.
func explain(path string, err error) error {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
		return locked(path)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return readOnly(path)
	case sqlite3.SQLITE_FULL:
		return diskFull(path)
	case sqlite3.SQLITE_IOERR:
		return failure(ErrUnwritable, "the disk that holds %s refused a read or write; check that it is not full", path)
	case sqlite3.SQLITE_CANTOPEN:
		return failure(ErrUnwritable, "%s cannot be opened; check its permissions and its folder's, and that the disk is not full", path)
	case sqlite3.SQLITE_NOTADB:
		return notDatabase(path)
	case sqlite3.SQLITE_CORRUPT:
		return damaged(path, "SQLite finds it malformed")
	case sqlite3.SQLITE_ERROR:
		if _, missing, ok := strings.Cut(err.Error(), "no such "); ok {
			missing, _, _ = strings.Cut(missing, " (")
			return damaged(path, "it lacks the "+strings.Replace(missing, ":", "", 1))
		}
	case sqlite3.SQLITE_CONSTRAINT:
		return fmt.Errorf("the ledger %s holds rows that contradict the change; run `tmge db check`", path)
	}
	return err
}

// explainFile does the same for an error of the file system while writing path.
func explainFile(path string, err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC):
		return diskFull(path)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return readOnly(path)
	}
	return failure(ErrUnwritable, "%s cannot be written: %v", path, err)
}
