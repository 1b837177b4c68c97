package repo

import (
	"fmt"

	"tmge/repo/internal/errs"
)

// The kinds of failure that callers can tell apart with [errors.Is]. The error returned
// is a sentence that names the file or the player, the cause and what to do.
var (
	// ErrNotLedger is a file that is no SQLite database, or another application's.
	ErrNotLedger = errs.ErrNotLedger
	// ErrDamaged is a ledger that SQLite cannot read whole.
	ErrDamaged = errs.ErrDamaged
	// ErrNewer is a ledger written by a later release.
	ErrNewer = errs.ErrNewer
	// ErrLocked is a ledger whose lock another program holds.
	ErrLocked = errs.ErrLocked
	// ErrUnwritable is a read-only ledger, or a full or failing disk.
	ErrUnwritable = errs.ErrUnwritable
	// ErrMoved is a ledger that was moved, deleted or replaced while it was open. It is an
	// [ErrUnwritable] that does not pass.
	ErrMoved = errs.ErrMoved
	// ErrNotFound is an unknown player or game ID.
	ErrNotFound = errs.ErrNotFound
	// ErrConflict is a game that another process has changed meanwhile.
	ErrConflict = errs.ErrConflict
)

// failure returns an error of some kind that names no file.
func failure(kind error, format string, args ...any) error { return errs.Public(kind, format, args...) }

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
