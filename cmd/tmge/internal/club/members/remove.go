package members

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/repo"
)

// Remove takes a member's keys and codes, or only the key with this fingerprint, and says what it did. A removed key
// cannot join an open club again.
func (r Registry) Remove(ctx context.Context, name, fingerprint string) (done []phrase.Advice, err error) {
	if err := r.findPlayer(ctx, name); err != nil {
		return nil, err
	}
	err = r.update(ctx, RoleModerator, "remove someone by name", func(w *repo.Writer, by Authority) error {
		player, err := w.Player(name)
		if err != nil {
			return err
		}
		rivals, err := by.eventRivals(w.Reader)
		if err = cmp.Or(err, by.mayRemove(player, rivals)); err != nil {
			return err
		}
		keys, err := keysOf(w.Reader, player)
		if err != nil {
			return err
		}
		if fingerprint == "" {
			if done, err = removeMember(w, player, keys); err != nil {
				return err
			}
			return by.Log(w, r.Now(), "Removed "+player.Name+" from the club.")
		}
		key, err := findKey(keys, player, fingerprint)
		if err != nil {
			return err
		}
		done = describeRemoval(key, keys, "club remove "+phrase.ShellWord(player.Name))
		if len(keys) == 1 {
			err = w.SetModerator(player.ID, false)
		}
		return cmp.Or(err, removeAndBlock(w, key), by.Log(w, r.Now(), "Removed a key or device of "+player.Name+"."))
	})
	return done, err
}

// findPlayer comes before a change, so that a mistyped name creates no ledger.
func (r Registry) findPlayer(ctx context.Context, name string) error {
	return r.Ledger.View(ctx, func(reader *repo.Reader) error {
		_, err := reader.Player(name)
		return err
	})
}

// eventRivals returns the others in the events that a moderator has entered and that are not over, each with such an event's name.
func (a Authority) eventRivals(r *repo.Reader) (map[int64]string, error) {
	if a.Role != RoleModerator {
		return nil, nil
	}
	all, err := r.Events()
	rivals := map[int64]string{}
	for _, event := range all {
		if event.SeedOf(a.Player.ID) == 0 {
			continue
		}
		if playable, err := r.CountPlayable(event); err != nil {
			return nil, err
		} else if playable == 0 && event.Over(nil) { // Over(nil) is false while fixtures may still be added
			continue
		}
		for _, entrant := range event.Entrants {
			rivals[entrant.Player] = event.Name
		}
	}
	return rivals, err
}

func (a Authority) mayRemove(player players.Player, rivals map[int64]string) error {
	if player.ID == a.Player.ID {
		return Refusal("only the organiser can remove you from the club")
	}
	if event, rival := rivals[player.ID]; rival {
		return Refusal(fmt.Sprintf("you and %s are both in %s, so until it is over only the organiser can remove them", player.Name, event))
	}
	return cmp.Or(a.require(RoleModerator, "remove someone"), a.MayActOn(player))
}

// RemoveOwn removes one of the keys of the member who has the key holder, unless it is their last, and says what it
// did.
func (r Registry) RemoveOwn(ctx context.Context, holder, fingerprint string) (done []phrase.Advice, err error) {
	err = r.Ledger.Update(ctx, func(w *repo.Writer) error {
		own, err := knownKey(w.Reader, holder)
		if err != nil {
			return err
		}
		keys, err := keysOf(w.Reader, own.Player)
		if err != nil {
			return err
		}
		key, err := findKey(keys, own.Player, fingerprint)
		if err != nil {
			return err
		}
		if len(keys) == 1 {
			return ErrLastKey
		}
		done = describeRemoval(key, keys, "club remove")
		return w.RemoveClubKey(key.Fingerprint)
	})
	return done, err
}

// findKey finds a fingerprint as it was typed, with or without what stands before its colon.
func findKey(keys []repo.ClubKey, owner players.Player, typed string) (repo.ClubKey, error) {
	wanted := strings.TrimSpace(typed)
	for _, key := range keys {
		if key.Fingerprint == wanted || strings.HasSuffix(key.Fingerprint, ":"+wanted) {
			return key, nil
		}
	}
	cause := Refusal(fmt.Sprintf("%s has no key or device %.60q", owner.Name, typed))
	return repo.ClubKey{}, phrase.Advice{Cause: cause.Error(), Err: cause, Remedy: "; %s shows the fingerprints", Command: "club list"}
}

func removeAndBlock(w *repo.Writer, key repo.ClubKey) error {
	if err := w.RemoveClubKey(key.Fingerprint); err != nil {
		return err
	}
	return w.BlockClubKey(key.Fingerprint)
}

// describeRemoval also names the keys that came from the removed one, since a thief may have added them.
func describeRemoval(removed repo.ClubKey, keys []repo.ClubKey, command string) []phrase.Advice {
	done := []phrase.Advice{{Cause: fmt.Sprintf("Removed the %s of %s.", describeKey(removed), removed.Player.Name)}}
	for origins := []string{removed.Fingerprint}; len(origins) > 0; origins = origins[1:] {
		for _, key := range keys {
			if key.InviterFingerprint == origins[0] && key != removed {
				origins = append(origins, key.Fingerprint)
				done = append(done, phrase.Advise("The "+describeKey(key)+" came from it, and still signs in.", " %s removes it.", command+" --key "+key.Fingerprint))
			}
		}
	}
	return done
}

func describeKey(key repo.ClubKey) string {
	switch {
	case !key.IsDevice():
		return "key " + key.Fingerprint
	case key.Comment == "":
		return "device " + strings.TrimPrefix(key.Fingerprint, devicePrefix)
	}
	return fmt.Sprintf("device %q", key.Comment)
}

// countKeys words how many keys and devices there are, leaving out a kind of which there is none.
func countKeys(keys []repo.ClubKey) (counts []string) {
	plain := len(slices.DeleteFunc(slices.Clone(keys), repo.ClubKey.IsDevice))
	if plain > 0 {
		counts = append(counts, phrase.Count(plain, "key"))
	}
	if devices := len(keys) - plain; devices > 0 {
		counts = append(counts, phrase.Count(devices, "device"))
	}
	return counts
}

func removeMember(w *repo.Writer, player players.Player, keys []repo.ClubKey) ([]phrase.Advice, error) {
	codes, err := removeInvitations(w, func(invitation repo.Invitation) bool { return invitation.Player.ID == player.ID })
	if err != nil {
		return nil, err
	}
	if len(keys) == 0 && codes == 0 {
		return nil, phrase.Advise(player.Name+" has no key and no invitation", "; %s shows the members", "club list")
	}
	for _, key := range keys {
		if err := removeAndBlock(w, key); err != nil {
			return nil, err
		}
	}
	if err := w.SetModerator(player.ID, false); err != nil {
		return nil, err
	}
	if err := removeDestinations(w, player); err != nil {
		return nil, err
	}
	taken := cmp.Or(strings.Join(countKeys(keys), ", "), "0 keys") + " and " + phrase.Count(codes, "invitation")
	done := []phrase.Advice{{Cause: fmt.Sprintf("Removed %s from the club, with %s. Their games stay.", player.Name, taken)}}
	awaiting, err := w.EventsUnderWay(player.ID)
	for _, event := range awaiting {
		name := phrase.Sanitize(event.Name)
		withdraw := "event withdraw " + phrase.ShellWord(name) + " " + phrase.ShellWord(player.Name)
		done = append(done, phrase.Advise(name+" still waits for their games", "; %s lets it go on.", withdraw))
	}
	return done, err
}

func removeDestinations(w *repo.Writer, player players.Player) error {
	destinations, err := w.Destinations()
	for _, d := range destinations {
		if err == nil && d.Player.ID == player.ID {
			err = w.RemoveDestination(d.ID)
		}
	}
	return err
}
