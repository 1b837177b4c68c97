package repo

import (
	"context"
	"errors"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/ledgerfile"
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
	file, err := ledgerfile.ReadOnly(path, options())
	if err != nil {
		return Restored{}, err
	}
	var restored Restored
	kept, err := file.Restore(ctx, backup,
		func(staged *ledgerfile.File) error { return check(&Ledger{file: staged}) },
		func(staged *ledgerfile.File) (err error) {
			restored, err = (&Ledger{file: file}).copyClubTo(ctx, &Ledger{file: staged})
			return err
		})
	if err != nil {
		return Restored{}, err
	}
	restored.Kept = kept
	return restored, nil
}

// copyClubTo gives next the club's keys and codes, since a backup must not let in whoever has
// been shut out since. Where there is no ledger, next keeps its own.
func (l *Ledger) copyClubTo(ctx context.Context, next *Ledger) (restored Restored, err error) {
	if disk.Size(l.Path()) == 0 {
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
