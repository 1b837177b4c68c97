// Package roster changes the saved players for the commands and the menus, and words what it did.
package roster

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/repo"
)

// Add creates a profile.
func Add(ctx context.Context, ledger *repo.Ledger, name string) (done string, err error) {
	if _, err := players.CleanName(name); err != nil {
		return "", err
	}
	err = ledger.Update(ctx, func(w *repo.Writer) error {
		player, err := w.AddPlayer(name)
		done = "Added " + player.Name + "."
		return err
	})
	return done, err
}

// Rename gives a player a new name.
func Rename(ctx context.Context, ledger *repo.Ledger, old, name string, now time.Time) (done string, err error) {
	before, _, err := find(ctx, ledger, old)
	if err != nil {
		return "", err
	}
	holder, _, err := find(ctx, ledger, name)
	if err == nil && !holder.IsBot && holder.ID != before.ID && players.Key(holder.Name) == players.Key(name) {
		return "", fmt.Errorf("there is already a player called %s; if the two are one person, run `%s`",
			holder.Name, phrase.MergeCommand(before.Name, holder.Name))
	}
	err = ledger.Update(ctx, func(w *repo.Writer) error {
		player, err := w.RenamePlayer(old, name, now)
		done = fmt.Sprintf("Renamed %s to %s.", before.Name, player.Name)
		return err
	})
	return done, err
}

// LookAlikeNote points out another saved person for whom the player with this name could be
// mistaken, or is empty. It is for a name that was just added or given.
func LookAlikeNote(ctx context.Context, ledger *repo.Ledger, name string) (note string) {
	// The change is made by now, and a failure to read would only cost the note.
	ledger.View(ctx, func(r *repo.Reader) error {
		player, err := r.Player(name)
		if err != nil {
			return err
		}
		everyone, err := r.Players()
		var people []string
		for _, other := range everyone {
			if !other.IsBot {
				people = append(people, other.Name)
			}
		}
		if saved, ok := players.LookAlike(player.Name, people); ok {
			note = phrase.LookAlike(player.Name, saved)
		}
		return err
	})
	return note
}

// Merge makes two profiles one.
func Merge(ctx context.Context, ledger *repo.Ledger, from, into string, now time.Time) (done string, err error) {
	leaving, games, err := find(ctx, ledger, from)
	if err != nil {
		return "", err
	}
	staying, _, err := find(ctx, ledger, into)
	if err != nil {
		return "", err
	}
	err = ledger.Update(ctx, func(w *repo.Writer) error {
		keysBefore, errBefore := w.ClubKeys()
		voided, err := w.MergePlayers(from, into, now)
		keysAfter, errAfter := w.ClubKeys()
		done = fmt.Sprintf("Merged %s into %s, with %s.", leaving.Name, staying.Name, phrase.Count(games, "game"))
		if voided > 0 {
			done += fmt.Sprintf(" Void for good: %s that they played against each other.", phrase.Count(voided, "game"))
		}
		if len(keysAfter) < len(keysBefore) {
			done += fmt.Sprintf(" The keys and devices of %s are signed out, since %s has others. `tmge club invite` adds them again.", leaving.Name, staying.Name)
		}
		return cmp.Or(err, errBefore, errAfter)
	})
	return done, err
}

// Remove deletes a profile. With withGames it deletes the player's games too, after a backup.
func Remove(ctx context.Context, ledger *repo.Ledger, name string, withGames bool) (done string, err error) {
	player, games, err := find(ctx, ledger, name)
	if err != nil {
		return "", err
	}
	done, withGames = "Removed "+player.Name+".", withGames && games > 0 && !player.IsBot
	if withGames {
		backup := ledger.BackupName("remove")
		if err := ledger.Backup(ctx, backup, nil); err != nil {
			return "", err
		}
		done = fmt.Sprintf("Removed %s and %s, after a backup to %s", player.Name, phrase.Count(games, "game"), backup)
	}
	return done, ledger.Update(ctx, func(w *repo.Writer) error { return w.RemovePlayer(name, withGames) })
}

// find looks before anything is written, so that a mistyped name creates no ledger.
func find(ctx context.Context, ledger *repo.Ledger, name string) (player players.Player, games int, err error) {
	err = ledger.View(ctx, func(r *repo.Reader) error {
		player, err = r.Player(name)
		if err == nil {
			games, err = r.CountGamesOf(player)
		}
		return err
	})
	return player, games, err
}
