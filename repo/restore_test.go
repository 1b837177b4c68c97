//go:build unix

package repo

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"tmge/repo/internal/disk"
)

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
	if !restored.AllKeysLost || disk.Size(restored.Kept) != 10_000 {
		t.Errorf("over a damaged ledger: %+v", restored)
	}
}
