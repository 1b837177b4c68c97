package ledgerfile

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
)

// Restore puts a copy of a backup in the place of a [ReadOnly] file, and returns where that is kept.
// The copy is first given to check, and then to carryOver, which may read the file. If the file
// changes once carryOver has begun, or on any other error, nothing is replaced.
func (f *File) Restore(ctx context.Context, backup string, check, carryOver func(staged *File) error) (kept string, err error) {
	real := disk.RealPath(f.path)
	if err := f.mayBeReplaced(ctx, backup); err != nil {
		return "", err
	}
	staged := real + partialEnding + rand.Text()[:8]
	defer os.Remove(staged)
	if err := f.stage(ctx, backup, staged, real); err != nil {
		return "", err
	}
	next, err := Open(ctx, staged, f.options)
	if err != nil {
		return "", err
	}
	var seen disk.Stamps
	if err = check(next); err == nil {
		seen = disk.StampsOf(real)
		err = carryOver(next)
	}
	if err := errors.Join(err, next.Close(), ctx.Err()); err != nil {
		return "", err
	}
	return f.swap(real, staged, seen)
}

// mayBeReplaced refuses early what would be refused after the long check.
func (f *File) mayBeReplaced(ctx context.Context, backup string) error {
	ledger, _ := os.Stat(f.path)
	switch source, err := os.Stat(backup); {
	case err != nil:
		return errs.Private(errors.Unwrap(err), "the backup %s cannot be read: %v", backup, errors.Unwrap(err))
	case os.SameFile(source, ledger):
		return errs.Private(nil, "%s is the ledger itself; name a backup", backup)
	case ledger == nil:
		return nil
	}
	err := f.connectToRead(ctx)
	f.Close()
	if err != nil && !errors.Is(err, errs.ErrDamaged) {
		return err
	}
	real := disk.RealPath(f.path)
	if !disk.Writable(real) || !disk.Writable(filepath.Dir(real)) {
		return errs.ReadOnly(f.path)
	}
	return f.whileUnused(real, func() error { return nil })
}

func (f *File) whileUnused(real string, change func() error) error {
	file, err := disk.OpenShared(real)
	if err != nil {
		return errs.ExplainFile(f.path, err)
	}
	if runtime.GOOS == "windows" { // which renames no file that is open, and so needs no lock
		file.Release()
		return change()
	}
	defer file.Release()
	err = inUse(f.path)
	file.WithExclusiveLock(func() { err = change() })
	return err
}

func inUse(path string) error {
	return errs.Private(errs.ErrLocked, "the ledger %s is open in another program, so nothing was restored; "+
		"end every tmge and sqlite3 that uses it, and try again", path)
}

// stage copies a backup, upgraded if it is old, to a file with the ledger's owner and permissions.
func (f *File) stage(ctx context.Context, backup, staged, real string) error {
	source, err := ReadOnly(backup, f.options)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := disk.MakeFolder(filepath.Dir(staged)); err != nil {
		return errs.ExplainFile(real, err)
	}
	switch err := source.Backup(ctx, staged, nil); {
	case errors.Is(err, errs.ErrNotFound), errors.Is(err, errs.ErrNotLedger):
		return errs.Private(errs.ErrNotLedger, "%s is not a backup of a ledger, so nothing was restored; an export goes to `tmge db import`", backup)
	case errors.Is(err, errs.ErrDamaged):
		return errs.Private(errs.ErrDamaged, "the backup %s is damaged, so nothing was restored; try another one", backup)
	case err != nil:
		return err
	}
	model, err := os.Stat(real)
	if err == nil {
		disk.CopyGroup(staged, model)
		disk.CopyOwner(staged, model)
	} else if model, err = os.Stat(staged); err != nil {
		return err
	}
	os.Chmod(staged, model.Mode()|0o600) // some file systems have no permissions
	return nil
}

// swap puts the staged file in the ledger's place, if that is still as it was seen.
func (f *File) swap(real, staged string, seen disk.Stamps) (kept string, err error) {
	defer disk.SyncFolder(filepath.Dir(real))
	if seen.File == nil {
		if disk.Exists(real) {
			return "", inUse(f.path)
		}
		f.setSideFilesAside(real)
		return "", os.Rename(staged, real)
	}
	kept = disk.UnusedName(strings.TrimSuffix(real, ".db")+".before-restore", ".db")
	return kept, f.whileUnused(real, func() error {
		if !disk.StampsOf(real).Equal(seen) {
			return inUse(f.path)
		}
		// With a link there is no moment without a ledger. Some file systems have none.
		if os.Link(real, kept) != nil {
			if err := os.Rename(real, kept); err != nil {
				return errs.ExplainFile(f.path, err)
			}
		}
		// After a crash, the log or journal is part of the ledger.
		err := disk.RenameSideFiles(real, kept)
		if err == nil {
			err = os.Rename(staged, real)
		}
		if err == nil {
			return nil
		}
		disk.RenameSideFiles(kept, real)
		if !disk.Exists(real) {
			os.Rename(kept, real)
		} else {
			os.Remove(kept)
		}
		return errs.ExplainFile(f.path, err)
	})
}
