//go:build unix

package repo

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const countGames = `SELECT count(*) FROM games`

func saveRounds(t *testing.T, ledger *Ledger, player string, first, last int) {
	t.Helper()
	for minute := first; minute <= last; minute++ {
		save(t, ledger, round(t, minute, player, "rock", "Computer", "paper"))
	}
}

func TestAFileThatChangesUnderTheLedgerIsLeftAlone(t *testing.T) {
	// Each of these holds one game, and has been closed.
	backup, olderCopy, stranger := filepath.Join(t.TempDir(), "b.db"), newLedger(t), newLedger(t)
	saveRounds(t, olderCopy, "Ann", 1, 1)
	ok(t, olderCopy.Backup(t.Context(), backup, nil))
	ok(t, olderCopy.Close())
	for range 9 {
		saveRounds(t, stranger, "Zed", 1, 1)
		ok(t, stranger.Close())
	}
	overwriteWith := func(source string) func(*testing.T, string) {
		return func(t *testing.T, path string) { copyFile(t, source, path) }
	}
	for name, c := range map[string]struct {
		change   func(t *testing.T, path string)
		says     string
		onlyIdle bool
	}{
		"moved":   {change: func(t *testing.T, path string) { ok(t, os.Rename(path, path+".moved")) }, says: "moved away"},
		"deleted": {change: func(t *testing.T, path string) { ok(t, os.Remove(path)) }, says: "deleted"},
		"replaced": {change: func(t *testing.T, path string) {
			copyFile(t, backup, path+".new")
			ok(t, os.Rename(path+".new", path))
		}, says: "replaced"},
		"log deleted":              {change: func(t *testing.T, path string) { removeSideFiles(path) }, says: "-wal"},
		"overwritten by a backup":  {change: overwriteWith(backup), says: "overwritten"},
		"overwritten by a copy":    {change: overwriteWith(olderCopy.Path()), says: "overwritten"},
		"overwritten by any other": {change: overwriteWith(stranger.Path()), says: "overwritten", onlyIdle: true},
	} {
		for _, idle := range []bool{true, false} {
			if c.onlyIdle && !idle {
				continue
			}
			t.Run(name, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "tmge.db")
				copyFile(t, olderCopy.Path(), path)
				ledger := openAt(t, path)
				saveRounds(t, ledger, "Ann", 2, 2)
				ledger.emptyLog()
				saveRounds(t, ledger, "Ann", 3, 3)
				ledger.current.emptyLogTimer.Stop()
				if idle {
					ledger.emptyLog()
				}
				c.change(t, path)
				standing, _ := os.ReadFile(path)

				err := ledger.Update(t.Context(), func(*Writer) error { panic("it writes") })
				wantError(t, err, ErrMoved, c.says)
				if c.says != "overwritten" {
					wantColumn(t, ledger, countGames, "3")
					whole := path + ".moved"
					if _, kept, ok := strings.Cut(err.Error(), "kept in "); ok {
						whole = kept
					} else if c.says == "-wal" {
						whole = path
					}
					defer func() { wantColumn(t, openAt(t, whole), countGames, "3") }()
				}
				ok(t, ledger.Close())
				if after, _ := os.ReadFile(path); !bytes.Equal(standing, after) || exists(path+logEnding) {
					t.Error("what stands at the path was changed, or has the old log beside it")
				}
			})
		}
	}
}

func TestClosingNoticesAMoveToo(t *testing.T) {
	ledger := newLedger(t)
	saveRounds(t, ledger, "Ann", 1, 1)
	ledger.current.emptyLogTimer.Stop()
	ok(t, os.Remove(ledger.Path()))
	wantError(t, ledger.Close(), ErrMoved, "all that it held is kept in")
}

func TestWhatOtherProgramsRightlyDoIsNoMove(t *testing.T) {
	ledger := newLedger(t)
	for minute, statements := range []string{
		`VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`, `CREATE TABLE mine (x); PRAGMA wal_checkpoint(PASSIVE)`,
		`DROP TABLE mine; VACUUM; PRAGMA wal_checkpoint(RESTART)`, `ANALYZE`, `PRAGMA wal_checkpoint(TRUNCATE)`,
	} {
		saveRounds(t, ledger, "Ann", minute, minute)
		ledger.emptyLog()
		execOutside(t, ledger.Path(), statements)
		ok(t, ledger.Moved())
		ok(t, os.Chtimes(ledger.Path(), noon(), noon()))
		ok(t, ledger.Moved())
	}
}

func TestTheLogOfACrashDoesNotHarmABackupPutInPlace(t *testing.T) {
	crashed, path := newLedger(t), filepath.Join(t.TempDir(), "tmge.db")
	saveRounds(t, crashed, "Ann", 1, 1)
	ok(t, crashed.Backup(t.Context(), path, nil))
	crashed.current.emptyLogTimer.Stop()
	execOutside(t, crashed.Path(), `UPDATE games SET void = 1`)
	copyFile(t, crashed.Path()+logEnding, path+logEnding)

	ledger := openAt(t, path)
	wantColumn(t, ledger, `SELECT void FROM games`, "0")
	wantSound(t, ledger)
	ok(t, ledger.Close())
	wantFiles(t, filepath.Dir(path), "tmge.db tmge.db.stray-wal")
}

func TestRestoreKeepsTheLedgerAndItsKeys(t *testing.T) {
	ledger := newLedger(t)
	path, backup := ledger.Path(), filepath.Join(t.TempDir(), "backup.db")
	setKey := func(fingerprint string) {
		update(t, ledger, func(w *Writer) error {
			ann, err := w.Player("Ann")
			ok(t, err)
			ok(t, w.exec(`DELETE FROM club_keys`))
			return w.SaveClubKey(ClubKey{Fingerprint: fingerprint, Player: ann, AddedAt: noon()})
		})
	}
	saveRounds(t, ledger, "Ann", 1, 1)
	setKey("stolen")
	ok(t, ledger.Backup(t.Context(), backup, nil))
	saveRounds(t, ledger, "Ann", 2, 2)
	setKey("new")
	ok(t, os.Chmod(path, 0o640))
	accept := func(*Ledger) error { return nil }

	_, err := Restore(t.Context(), path, backup, accept)
	wantError(t, err, ErrLocked, "open in another program")
	ok(t, ledger.Close())
	_, err = Restore(t.Context(), path, backup, func(*Ledger) error { return os.ErrInvalid })
	wantError(t, err, os.ErrInvalid, "")
	wantFiles(t, filepath.Dir(path), "tmge.db")

	before := content(t, backup)
	restored, err := Restore(t.Context(), path, backup, accept)
	ok(t, err)
	wantFiles(t, filepath.Dir(path), "tmge.before-restore.db tmge.db")
	wantMode(t, path, 0o640)
	wantColumn(t, ledger, countGames+` UNION ALL SELECT fingerprint FROM club_keys`, "1; new")
	wantColumn(t, openAt(t, restored.Kept), countGames, "2")
	if !bytes.Equal(before, content(t, backup)) {
		t.Error("the backup was changed")
	}

	ok(t, ledger.Close())
	ok(t, os.Truncate(path, 10_000))
	restored, err = Restore(t.Context(), path, backup, accept)
	ok(t, err)
	wantColumn(t, ledger, countGames+` UNION ALL SELECT fingerprint FROM club_keys`, "1")
	if !restored.AllKeysLost || fileSize(restored.Kept) != 10_000 {
		t.Errorf("over a damaged ledger: %+v", restored)
	}
}

func TestClosingWhileTheLogIsEmptiedLeavesOneFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	ledger := openAt(t, filepath.Join(folder, "tmge.db"))
	saveRounds(t, ledger, "Ann", 1, 3)
	ledger.current.emptyLogTimer.Stop()
	emptied := make(chan struct{})
	go func() {
		defer close(emptied)
		ledger.emptyLog()
	}()
	hasBegun := func() bool {
		ledger.mu.Lock()
		defer ledger.mu.Unlock()
		select {
		case <-emptied:
			return true
		default:
			return ledger.current.users > 0
		}
	}
	for !hasBegun() {
		runtime.Gosched()
	}
	ok(t, ledger.Close())
	wantFiles(t, folder, "tmge.db")
	<-emptied
}
