//go:build unix

package repo

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"
)

func wantMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	ok(t, err)
	if info.Mode().Perm() != want {
		t.Errorf("%s has the mode %o, want %o", path, info.Mode().Perm(), want)
	}
}

func TestFilesFollowTheUmaskAndTheLedger(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "shared")
	defer syscall.Umask(syscall.Umask(0o002))
	ledger := openAt(t, filepath.Join(folder, "tmge.db"))
	saveRounds(t, ledger, "Ann", 1, 1)
	wantMode(t, folder, 0o775)
	wantMode(t, ledger.Path(), 0o664)
	for _, mode := range []fs.FileMode{0o664, 0o600, 0o440} {
		ok(t, os.Chmod(ledger.Path(), mode))
		backup := ledger.BackupName("test")
		ok(t, ledger.Backup(t.Context(), backup, nil))
		wantMode(t, backup, mode)
		file, err := ledger.CreateFile(backup + ".jsonl")
		ok(t, err)
		ok(t, file.Close())
		wantMode(t, file.Name(), mode)
	}
}

func TestAReaderWithoutLocksIsToldWhenTheFileChanges(t *testing.T) {
	owner := newLedger(t)
	saveRounds(t, owner, "Ann", 1, 1)
	ok(t, owner.Close())
	reader, err := newReadOnly(owner.Path())
	ok(t, err)
	defer reader.Close()
	minute := 1
	readWhileTheOwnerPlays := func() error {
		return reader.View(t.Context(), func(r *Reader) error {
			before, _ := r.CountGames()
			minute++
			saveRounds(t, owner, "Ann", minute, minute)
			ok(t, owner.Close())
			ok(t, os.Chtimes(owner.Path(), noon(), noon().Add(time.Duration(minute)*time.Minute)))
			if before != minute-1 {
				t.Errorf("the reader sees %d games, want %d", before, minute-1)
			}
			return nil
		})
	}
	ok(t, readWhileTheOwnerPlays())
	ok(t, readWhileTheOwnerPlays())
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing")) // so that it cannot read a copy
	wantError(t, readWhileTheOwnerPlays(), ErrLocked, "changed while it was being read")
	wantFiles(t, filepath.Dir(owner.Path()), "tmge.db")
}

func TestACommitWaitsForReadersOfAFileWithoutALog(t *testing.T) {
	source, path := newLedger(t), filepath.Join(t.TempDir(), "backup.db")
	saveRounds(t, source, "Ann", 1, 1)
	ok(t, source.Backup(t.Context(), path, nil))
	shell, latecomer := outside(t, path), outside(t, path)
	_, err := latecomer.Exec(`PRAGMA busy_timeout = 0`)
	ok(t, err)
	_, err = shell.Exec(`BEGIN; SELECT count(*) FROM games`)
	ok(t, err)
	var reading sync.WaitGroup
	defer reading.Wait()
	update(t, openAt(t, path), func(w *Writer) error {
		reading.Go(func() {
			// A commit that waits shuts new readers out.
			for err := error(nil); err == nil; {
				_, err = latecomer.Exec(countGames)
			}
			time.Sleep(50 * time.Millisecond) // longer than SQLite's own wait; any delay passes
			shell.Exec(`COMMIT`)
		})
		_, err := w.AddPlayer("Ben")
		return err
	})
}

func TestViewsWaitNeitherForACommitNorForLongReads(t *testing.T) {
	ledger := newLedger(t)
	saveRounds(t, ledger, "Ann", 1, 1)
	const longViews = 16 // more than there are turns for short reads
	var begun, all sync.WaitGroup
	finish := make(chan struct{})
	begun.Add(longViews)
	for range longViews {
		all.Go(func() {
			ledger.View(t.Context(), func(*Reader) error {
				begun.Done()
				<-finish
				return nil
			})
		})
	}
	begun.Wait()
	before, err := ledger.Edition(t.Context())
	ok(t, err)
	update(t, ledger, func(w *Writer) error {
		_, err := w.Save(round(t, 2, "Ann", "rock", "Computer", "paper"))
		var sessions sync.WaitGroup
		for range 200 {
			sessions.Go(func() { wantColumn(t, ledger, countGames, "1") })
		}
		sessions.Wait()
		return err
	})
	close(finish)
	all.Wait()
	if after, _ := ledger.Edition(t.Context()); after == before {
		t.Error("the version is the same after a commit")
	}
}

func TestWritersOfOneProcessAreAQueueEvenWithoutPatience(t *testing.T) {
	ledger := newLedger(t)
	var writers sync.WaitGroup
	for minute := range 8 {
		record := round(t, minute, "Ann", "rock", "Computer", "paper")
		writers.Go(func() {
			err := ledger.UpdateWithin(t.Context(), 0, func(w *Writer) error {
				_, err := w.Save(record)
				return err
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
}
