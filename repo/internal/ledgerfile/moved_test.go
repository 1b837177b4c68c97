//go:build unix

package ledgerfile

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jmoiron/sqlx"

	"tmge/repo/internal/disk"
	"tmge/repo/internal/errs"
)

func TestAFileThatChangesUnderTheLedgerIsLeftAlone(t *testing.T) {
	// Each of these holds one player, and has been closed.
	backup, olderCopy, stranger := filepath.Join(t.TempDir(), "b.db"), newLedger(t), newLedger(t)
	addPlayer(t, olderCopy)
	ok(t, olderCopy.Backup(t.Context(), backup, nil))
	ok(t, olderCopy.Close())
	for range 9 {
		addPlayer(t, stranger)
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
		"log deleted":              {change: func(t *testing.T, path string) { disk.RemoveSideFiles(path) }, says: "-wal"},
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
				addPlayer(t, ledger)
				ledger.emptyLog()
				addPlayer(t, ledger)
				ledger.current.emptyLogTimer.Stop()
				if idle {
					ledger.emptyLog()
				}
				c.change(t, path)
				standing, _ := os.ReadFile(path)

				err := ledger.Update(t.Context(), UpdateTimeout, func(*sqlx.Conn) error { panic("it writes") })
				wantError(t, err, errs.ErrMoved, c.says)
				if c.says != "overwritten" {
					wantColumn(t, ledger, countPlayers, "3")
					whole := path + ".moved"
					if _, kept, ok := strings.Cut(err.Error(), "kept in "); ok {
						whole = kept
					} else if c.says == "-wal" {
						whole = path
					}
					defer func() { wantColumn(t, openAt(t, whole), countPlayers, "3") }()
				}
				ok(t, ledger.Close())
				if after, _ := os.ReadFile(path); !bytes.Equal(standing, after) || disk.Exists(path+disk.LogEnding) {
					t.Error("what stands at the path was changed, or has the old log beside it")
				}
			})
		}
	}
}

func TestClosingNoticesAMoveToo(t *testing.T) {
	ledger := newLedger(t)
	addPlayer(t, ledger)
	ledger.current.emptyLogTimer.Stop()
	ok(t, os.Remove(ledger.Path()))
	wantError(t, ledger.Close(), errs.ErrMoved, "all that it held is kept in")
}

func TestWhatOtherProgramsRightlyDoIsNoMove(t *testing.T) {
	ledger := newLedger(t)
	for _, statements := range []string{
		`VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`, `CREATE TABLE mine (x); PRAGMA wal_checkpoint(PASSIVE)`,
		`DROP TABLE mine; VACUUM; PRAGMA wal_checkpoint(RESTART)`, `ANALYZE`, `PRAGMA wal_checkpoint(TRUNCATE)`,
	} {
		addPlayer(t, ledger)
		ledger.emptyLog()
		execOutside(t, ledger.Path(), statements)
		ok(t, ledger.Moved())
		ok(t, os.Chtimes(ledger.Path(), time.Unix(1e9, 0), time.Unix(1e9, 0)))
		ok(t, ledger.Moved())
	}
}

func TestTheLogOfACrashDoesNotHarmABackupPutInPlace(t *testing.T) {
	crashed, path := newLedger(t), filepath.Join(t.TempDir(), "tmge.db")
	addPlayer(t, crashed)
	ok(t, crashed.Backup(t.Context(), path, nil))
	crashed.current.emptyLogTimer.Stop()
	execOutside(t, crashed.Path(), `UPDATE players SET is_bot = 1`)
	copyFile(t, crashed.Path()+disk.LogEnding, path+disk.LogEnding)

	ledger := openAt(t, path)
	wantColumn(t, ledger, countPlayers, "1")
	wantColumn(t, ledger, `PRAGMA integrity_check`, "ok")
	ok(t, ledger.Close())
	wantFiles(t, filepath.Dir(path), "tmge.db tmge.db.stray-wal")
}

func TestClosingWhileTheLogIsEmptiedLeavesOneFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	ledger := openAt(t, filepath.Join(folder, "tmge.db"))
	addPlayer(t, ledger)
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

func TestALogThatAReaderHeldIsEmptiedOnceTheyHaveLeft(t *testing.T) {
	// A reader of an old snapshot stops the copying, and one of the newest only the emptying.
	for _, commitsUnderReader := range []int{1, 0} {
		synctest.Test(t, func(t *testing.T) {
			ledger := newLedger(t)
			logSize := func() int64 {
				time.Sleep(2 * checkpointRetryDelay) // on the test's own clock
				synctest.Wait()
				return disk.Size(ledger.Path() + disk.LogEnding)
			}
			addPlayer(t, ledger)
			reader := outside(t, ledger.Path())
			_, err := reader.Exec(`BEGIN; ` + countPlayers)
			ok(t, err)
			for range commitsUnderReader {
				addPlayer(t, ledger)
			}
			if logSize() == 0 {
				t.Fatal("the reader does not hold the log")
			}
			ok(t, reader.Close())
			if size := logSize(); size != 0 {
				t.Errorf("the log still has %d bytes", size)
			}
		})
	}
}
