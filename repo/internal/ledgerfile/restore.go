package repo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"tmge/migrations"
)

// Restored says what [Restore] did.
type Restored struct {
	// Kept is where the ledger that stood at the path is now, or "" if there was none.
	Kept string
	// LostMembers names the members of the club whose keys and codes found no owner in the backup.
	LostMembers []string
	// AllKeysLost says that the ledger was too damaged to tell its keys and codes, so that none is left.
	AllKeysLost bool
}

// Restore puts a copy of a backup at the ledger's path, once check has accepted the copy.
// The backup stays as it is. The ledger is kept under another name, even a damaged one, and
// hands on its club's keys and codes. While any program has the ledger open, Restore returns
// [ErrLocked]. On any error nothing has changed.
func Restore(ctx context.Context, path, backup string, check func(*Ledger) error) (Restored, error) {
	present, err := newReadOnly(path)
	if err != nil {
		return Restored{}, err
	}
	real := realPath(present.path)
	if err := present.mayBeReplaced(ctx, backup); err != nil {
		return Restored{}, err
	}
	staged := real + partialEnding + rand.Text()[:8]
	defer os.Remove(staged)
	if err := stage(ctx, backup, staged, real); err != nil {
		return Restored{}, err
	}
	next, err := Open(ctx, staged)
	if err != nil {
		return Restored{}, err
	}
	var restored Restored
	var seen fileStamps
	err = check(next)
	if err == nil {
		seen = stampsOf(real)
		restored, err = present.copyClubTo(ctx, next)
	}
	if err := errors.Join(err, next.Close(), ctx.Err()); err != nil {
		return Restored{}, err
	}
	restored.Kept, err = present.swap(real, staged, seen)
	return restored, err
}

// newReadOnly returns a ledger that is read but never written.
func newReadOnly(path string) (*Ledger, error) {
	l, err := unopened(path, migrations.Files())
	if err == nil {
		l.neverWrite = true
	}
	return l, err
}

// mayBeReplaced refuses early what would be refused after the long check.
func (l *Ledger) mayBeReplaced(ctx context.Context, backup string) error {
	ledger, _ := os.Stat(l.path)
	switch source, err := os.Stat(backup); {
	case err != nil:
		return fmt.Errorf("the backup %s cannot be read: %w", backup, errors.Unwrap(err))
	case os.SameFile(source, ledger):
		return fmt.Errorf("%s is the ledger itself; name a backup", backup)
	case ledger == nil:
		return nil
	}
	err := l.connectToRead(ctx)
	l.Close()
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	real := realPath(l.path)
	if !writable(real) || !writable(filepath.Dir(real)) {
		return readOnly(l.path)
	}
	return l.whileUnused(real, func() error { return nil })
}

func (l *Ledger) whileUnused(real string, change func() error) error {
	file, err := hold(real)
	if err != nil {
		return explainFile(l.path, err)
	}
	if runtime.GOOS == "windows" { // which renames no file that is open, and so needs no lock
		file.release()
		return change()
	}
	defer file.release()
	err = inUse(l.path)
	file.withExclusiveLock(func() { err = change() })
	return err
}

func inUse(path string) error {
	return failure(ErrLocked, "the ledger %s is open in another program, so nothing was restored; "+
		"end every tmge and sqlite3 that uses it, and try again", path)
}

// stage copies a backup, upgraded if it is old, to a file with the ledger's owner and permissions.
func stage(ctx context.Context, backup, staged, real string) error {
	source, err := newReadOnly(backup)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := makeFolder(filepath.Dir(staged)); err != nil {
		return explainFile(real, err)
	}
	switch err := source.Backup(ctx, staged, nil); {
	case errors.Is(err, ErrNotFound), errors.Is(err, ErrNotLedger):
		return failure(ErrNotLedger, "%s is not a backup of a ledger, so nothing was restored; an export goes to `tmge db import`", backup)
	case errors.Is(err, ErrDamaged):
		return failure(ErrDamaged, "the backup %s is damaged, so nothing was restored; try another one", backup)
	case err != nil:
		return err
	}
	model, err := os.Stat(real)
	if err == nil {
		joinGroup(staged, model)
		giveToOwner(staged, model)
	} else if model, err = os.Stat(staged); err != nil {
		return err
	}
	os.Chmod(staged, model.Mode()|0o600) // some file systems have no permissions
	return nil
}

// copyClubTo gives next the club's keys and codes, since a backup must not let in whoever has
// been shut out since. Where there is no ledger, next keeps its own.
func (l *Ledger) copyClubTo(ctx context.Context, next *Ledger) (restored Restored, err error) {
	if fileSize(l.path) == 0 {
		return restored, nil
	}
	defer l.Close()
	err = l.View(ctx, func(present *Reader) error {
		return next.Update(ctx, func(w *Writer) (err error) {
			restored.LostMembers, err = copyClub(present, w)
			return err
		})
	})
	if !errors.Is(err, ErrDamaged) {
		return restored, err
	}
	return Restored{AllKeysLost: true}, next.Update(ctx, func(w *Writer) error {
		_, err := copyClub(nil, w)
		return err
	})
}

// swap puts the staged file in the ledger's place, if that is still as it was seen.
func (l *Ledger) swap(real, staged string, seen fileStamps) (kept string, err error) {
	defer syncFolder(filepath.Dir(real))
	if seen.file == nil {
		if exists(real) {
			return "", inUse(l.path)
		}
		l.setSideFilesAside(real)
		return "", os.Rename(staged, real)
	}
	kept = unusedName(strings.TrimSuffix(real, ".db")+".before-restore", ".db")
	return kept, l.whileUnused(real, func() error {
		if !stampsOf(real).equal(seen) {
			return inUse(l.path)
		}
		// With a link there is no moment without a ledger. Some file systems have none.
		if os.Link(real, kept) != nil {
			if err := os.Rename(real, kept); err != nil {
				return explainFile(l.path, err)
			}
		}
		// After a crash, the log or journal is part of the ledger.
		err := renameSideFiles(real, kept)
		if err == nil {
			err = os.Rename(staged, real)
		}
		if err == nil {
			return nil
		}
		renameSideFiles(kept, real)
		if !exists(real) {
			os.Rename(kept, real)
		} else {
			os.Remove(kept)
		}
		return explainFile(l.path, err)
	})
}

func renameSideFiles(from, to string) error {
	for _, ending := range []string{logEnding, indexEnding, journalEnding} {
		if err := os.Rename(from+ending, to+ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
