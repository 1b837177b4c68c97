package repo

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

func TestARestoredBackupGetsThePresentKeys(t *testing.T) {
	present, path := newLedger(t), filepath.Join(t.TempDir(), "backup.db")
	join := func(names ...string) {
		for _, name := range names {
			update(t, present, func(w *Writer) error {
				player, err := w.AddPlayer(name)
				ok(t, err)
				return w.SaveClubKey(ClubKey{Fingerprint: fmt.Sprint(name, player.ID), Player: player})
			})
		}
	}
	join("Ann", "Bob", "Sam")
	ok(t, present.Backup(t.Context(), path, nil))
	update(t, present, func(w *Writer) error {
		ann, err := w.RenamePlayer("Ann", "Anna", noon())
		ok(t, err)
		ok(t, w.AddInvitation(Invitation{CodeHash: "hash", Player: ann, MadeWith: "Ann4", ExpiresAt: noon()}))
		ok(t, w.RemoveClubKey("Bob5"))
		ok(t, w.BlockClubKey("Bob5"))
		ok(t, w.SetClubSetting("address", "example.org:22"))
		return w.RemovePlayer("Sam", false)
	})
	join("Sam", "Ann", "Cy") // another Sam, and another Ann

	restored := openAt(t, path)
	ok(t, present.View(t.Context(), func(r *Reader) error {
		update(t, restored, func(w *Writer) error {
			lost, err := copyClub(r, w)
			ok(t, err)
			keys, _ := w.ClubKeys()
			invitations, _ := w.Invitations()
			address, _ := w.ClubSetting("address")
			if blocked, _ := w.ClubKeyBlocked("Bob5"); !blocked {
				t.Error("the restore lets a blocked key in again")
			}
			got := append(lost, address)
			for _, key := range keys {
				got = append(got, key.Fingerprint+" opens "+key.Player.Name)
			}
			for _, invitation := range invitations {
				got = append(got, "a code opens "+invitation.Player.Name)
			}
			if want := []string{"Sam", "Ann", "example.org:22", "Ann4 opens Ann", "Cy9 opens Cy", "a code opens Ann"}; !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
			return nil
		})
		return nil
	}))
}
